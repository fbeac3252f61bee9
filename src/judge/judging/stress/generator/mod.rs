//! Inputs from a user's generator.
//!
//! No input is ever edited: that would break counts, trees and permutations. A smaller one comes
//! from another seed, or from the same generator with smaller random draws.

mod exact_tops;
mod measure;
mod recording;
mod repeats;
mod replaying;
mod review;
pub mod runs;
mod strategy;
mod survey;
mod written;

use super::input::Input;
use super::input_source::{Drawn, InputSource, Review};
use super::plan::{Plan, Turn};
use super::shrinker::Shrinker;
use super::tally::Tally;
use crate::error::Result;
use crate::parallel::cores;
use crate::runner::run::Runner;
use runs::{Generator, Seeded};

impl InputSource for Generator<'_> {
    type Form = Seeded;

    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn workers(&self) -> usize {
        cores()
    }

    fn draw(&self, turn: &Turn, runner: &mut Runner) -> Result<Drawn<Seeded>> {
        let turn = self.with_exact_tops(runner, turn);
        self.with_hint_on_size(self.take_turn(runner, &turn), &turn)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Seeded>) {
        self.shrink_input(shrinker);
    }

    fn describe(&self, input: &Input<Seeded>) -> String {
        measure::describe(&input.case.input, input.size)
    }

    fn review(&self, tally: &Tally<Seeded>, has_failure: bool) -> Result<Review> {
        self.review_inputs(tally, has_failure)
    }
}
