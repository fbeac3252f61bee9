//! What a search needs from whatever makes its inputs.

use super::input::Input;
use super::plan::{Plan, Turn};
use super::shrinker::Shrinker;
use super::tally::Tally;
use crate::error::{Error, Result};
use crate::judging::values::Caveat;
use crate::runner::run::Runner;

pub enum Drawn<Form> {
    Input(Box<Input<Form>>),
    Dropped(Dropped),
}

/// This says why a turn gave no input.
pub enum Dropped {
    /// The input grew past the size that its turn was meant for.
    Cut,
    /// The generator exceeded one of its own limits.
    TooLarge(Error),
    /// The generator failed on leaned draws, which is nobody's fault.
    Failed(Error),
}

/// This is what the user should know about the inputs.
#[derive(Default)]
pub struct Review {
    pub remarks: Vec<String>,
    pub caveats: Vec<Caveat>,
    /// Every seed gave the same input.
    pub is_constant: bool,
}

pub trait InputSource: Sync {
    /// The source needs this to make smaller inputs from one that it drew.
    type Form: Send + Sync + Clone;

    fn plan(&self) -> &Plan;

    /// Says how many threads may draw at once.
    fn workers(&self) -> usize;

    /// The same turn must give the same input.
    fn draw(&self, turn: &Turn, runner: &mut Runner) -> Result<Drawn<Self::Form>>;

    fn shrink(&self, shrinker: &mut Shrinker<Self::Form>);

    /// Gives the input's size in words, such as "1 board with 2 givens".
    fn describe(&self, input: &Input<Self::Form>) -> String;

    /// Gives the words that follow the count of inputs that passed. `total_size` is the sum of
    /// their `size[0]`.
    fn total(&self, _total_size: u64) -> String {
        String::new()
    }

    /// Fails if the inputs so far are no ground for a verdict.
    fn review(&self, _tally: &Tally<Self::Form>, _has_failure: bool) -> Result<Review> {
        Ok(Review::default())
    }
}
