//! Makes the largest inputs reach their exact limits under `l + rand() % n`, whose n we are not told.
//!
//! If a raw value v prints d more than 0 does, then n divides v - d. So v - d - 1 gives n - 1.

use super::recording;
use super::replaying::leading_numbers;
use super::runs::{Draws, Generator, Seeded, TRIAL_TIME};
use crate::judging::stress::input::Input;
use crate::judging::stress::lean::{Lean, Rule};
use crate::judging::stress::plan::Turn;
use crate::runner::run::Runner;

impl Generator<'_> {
    /// A range may depend on the draws before it, so this is found out anew for each turn.
    pub(super) fn with_exact_tops(&self, runner: &mut Runner, turn: &Turn) -> Turn {
        let mut turn = turn.clone();
        let Some(lean) = turn.lean.as_mut().filter(|_| turn.is_largest) else { return turn };
        for (index, place) in self.shape.places.iter().enumerate() {
            let is_limit = place.size_step.is_some() || !place.is_looped;
            if place.bound != 0 || !is_limit || !lean.rules[index].is_at_its_top() {
                continue;
            }
            let mut run = |rule: Rule| {
                let mut trial: Lean = self.shape.lean(|_, _| Rule::at(0), |_| Rule::PLAIN);
                trial.rules[..index].copy_from_slice(&lean.rules[..index]);
                trial.rules[index] = rule.on_first_draw();
                self.generate(runner, turn.seed, Draws::Leaned(&trial, TRIAL_TIME)).ok()?
            };
            if let Some(top) = run(Rule::at(0)).zip(run(Rule::TOP)).and_then(exact_top) {
                lean.rules[index] = lean.rules[index].up_to(top);
            }
        }
        turn
    }
}

fn exact_top((low, high): (Input<Seeded>, Input<Seeded>)) -> Option<u64> {
    let mut draws = recording::draws_in(&low.form.draws).zip(recording::draws_in(&high.form.draws));
    let (_, raw) = draws.find(|(low, high)| low != high)?;
    let mut numbers = leading_numbers(&low).into_iter().zip(leading_numbers(&high));
    let distance =
        numbers.find(|(low, high)| low != high).map_or(0, |(low, high)| low.abs_diff(high));
    // If the raw value is printed whole, its range is at least as wide as the draw's own.
    raw.value.checked_sub(distance + 1)
}
