//! Inputs from a user's generator, with answers from a reference.
//!
//! No input is ever edited: that would break counts, trees and permutations. A smaller one comes
//! from another seed, or from the same generator with smaller random draws. `lean` chooses the draws of
//! a search, so that it also meets the smallest and the largest inputs.

mod answers;
mod calibration;
mod history;
mod lean;
mod recording;
mod repeats;
mod replaying;
pub mod runs;
mod seed_as_size;
pub mod strategy;
mod written;

use super::input::{FailingInput, Input};
use super::input_source::InputSource;
use super::smallest::Shrinker;
use crate::error::{Result, fail};
use crate::judging::check::Check;
use crate::judging::values::Caveat;
use crate::parallel::{cores, lock};
use crate::runner::run::Runner;
use crate::terminal::plural;
use history::Seeded;
use lean::Lean;
use runs::{Generator, TRIAL_TIME};

/// So many turns hold each of the largest inputs, and enough small ones to find the usual faults.
const LEAST_LEANED_TURNS: u64 = 3 * lean::FIRST_ROUND;
const SEEDS_FOR_DOUBTS: u64 = 200;

impl InputSource for Generator<'_> {
    type Form = Seeded;

    fn workers(&self) -> usize {
        cores()
    }

    fn least_turns(&self) -> u64 {
        if self.leaning.is_some() { LEAST_LEANED_TURNS } else { 0 }
    }

    fn draw(&self, turn: u64, runner: &mut Runner) -> Result<Option<Input<Seeded>>> {
        let seed = self.first_seed.wrapping_add(turn);
        let mut lean: Option<Lean> = None;
        if let Some(leaning) = &self.leaning {
            if let Some(first) = lock(&leaning.first_input).take_if(|_| turn == 0) {
                return Ok(Some(first));
            }
            let exact = |lean: Lean| {
                if leaning.has_raw_draws { self.with_exact_tops(runner, seed, lean) } else { lean }
            };
            lean = Lean::of_turn(turn, seed, leaning.is_large).map(exact);
        }
        self.for_seed(runner, seed, lean).map_err(|error| self.with_hint_on_size(error))
    }

    fn is_output_judged(&self, input: &Input<Seeded>) -> bool {
        input.case.answer.is_some() || self.programs.reference.is_none()
    }

    fn answer(&self, runner: &mut Runner, input: &mut Input<Seeded>) -> Result<()> {
        let answered = self.answer_input(runner, input, false);
        let remark = format!("That input is empty: {} printed nothing.", self.helper.title);
        answered.map_err(
            |error| if input.case.input.is_blank() { error.with_line(&remark) } else { error },
        )
    }

    fn trusts_answer(&self, input: &Input<Seeded>) -> bool {
        self.is_answer_sound(input)
    }

    fn doubt(&self, input: &Input<Seeded>) -> Option<Caveat> {
        self.is_in_doubt(input).then_some(Caveat::RepeatedValues)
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
        // The last word of a long text may be cut down to its sign.
        let is_all_numbers =
            text.trim_end_matches('-').split_whitespace().all(|word| word.parse::<f64>().is_ok());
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
        let mut remarks = self.history().remarks(advice, !has_failure);
        if self.leaning.is_some()
            && !has_failure
            && self.history().largest_runs < lean::LARGEST.len()
        {
            remarks.push("There was no time for some of the largest inputs. Give more --seconds to try them.".into());
        }
        remarks
    }
}

impl Generator<'_> {
    /// Tries further turns while every input so far was empty, or every answer the same.
    fn dispel_doubts(&self, runner: &mut Runner) -> Result<()> {
        let is_in_doubt = || {
            !self.history().has_printed
                || self.programs.reference.as_ref().is_some_and(|r| !r.has_varied())
        };
        let (end, tried) = (runner.time_used() + TRIAL_TIME, self.history().seeds as u64);
        for turn in tried..SEEDS_FOR_DOUBTS {
            if !is_in_doubt() || runner.time_used() > end {
                break;
            }
            if let Ok(Some(mut input)) = self.draw(turn, runner) {
                let _ = self.answer(runner, &mut input);
            }
        }
        if !self.history().has_printed {
            let title = &self.helper.title;
            return fail(format!(
                "{title} gave an empty input for every seed. It must print the input, or write it to one file"
            ));
        }
        Ok(())
    }
}
