//! Inputs from a user's generator, with answers from a reference.
//!
//! No input is ever edited: that would break counts, trees and permutations. A smaller one comes
//! from another seed, or from the same generator with smaller random draws.

mod history;
mod recording;
mod replaying;
pub mod runs;
mod seed_as_size;
pub mod strategy;
mod written;

use super::input::{FailingInput, Input};
use super::input_source::InputSource;
use super::smallest::Shrinker;
use crate::error::Result;
use crate::judging::check::Check;
use crate::judging::values::{Case, Caveat};
use crate::parallel::cores;
use crate::runner::run::Runner;
use crate::terminal::plural;
use history::Seeded;
use runs::Generator;

impl InputSource for Generator<'_> {
    type Form = Seeded;

    fn workers(&self) -> usize {
        cores()
    }

    fn draw(&self, turn: u64, runner: &mut Runner) -> Result<Input<Seeded>> {
        self.for_seed(runner, self.first_seed.wrapping_add(turn))
            .map_err(|error| self.with_hint_on_size(error))
    }

    fn answer(&self, runner: &mut Runner, case: &mut Case) -> Result<()> {
        let answered = self.programs.answer(runner, case);
        let remark = format!("That input is empty: {} printed nothing.", self.helper.title);
        answered
            .map_err(|error| if case.input.is_blank() { error.with_line(&remark) } else { error })
    }

    fn validate(&self, runner: &mut Runner, failing: Option<&FailingInput<Seeded>>) -> Result<()> {
        self.dispel_doubts(runner)?;
        self.look_for_seed_as_size();
        let blamed = failing.filter(|failing| failing.outcome.has_wrong_output());
        self.programs.validate_reference(runner, blamed.map(|failing| &failing.input.case))
    }

    fn shrink(&self, shrinker: &mut Shrinker<Seeded>) {
        self.shrink_input(shrinker);
    }

    fn is_shrunk(&self, input: &Input<Seeded>) -> bool {
        input.form.is_replayed
    }

    fn describe(&self, input: &Input<Seeded>) -> String {
        let [words, bytes] = input.size;
        let text = String::from_utf8_lossy(input.case.input.head());
        let is_all_numbers = text.split_whitespace().all(|word| word.parse::<f64>().is_ok());
        format!(
            "an input of {}",
            if is_all_numbers { plural(words, "number") } else { plural(bytes, "byte") }
        )
    }

    fn caveats(&self, has_failure: bool) -> Vec<Caveat> {
        let has_checker = matches!(*self.programs.attempt.check, Check::Checker(_));
        let unanswered = if has_checker { Caveat::CheckerAlone } else { Caveat::NotCompared };
        let unanswered = (!has_failure && self.programs.reference.is_none()).then_some(unanswered);
        unanswered
            .into_iter()
            .chain(self.history().is_constant().then_some(Caveat::ConstantInput))
            .collect()
    }

    fn remarks(&self, has_failure: bool) -> Vec<String> {
        let advice =
            "If it takes its seed from the clock, or has none, seed it from its last argument";
        let advice = match self.helper.program.built() {
            Some(built) => {
                built.seeding_advice().map(|example| format!("{advice}, as in:\n  {example}"))
            }
            None => Some(format!("{advice}.")),
        };
        self.history().remarks(advice, !has_failure)
    }
}
