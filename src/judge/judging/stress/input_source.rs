//! What a search needs from whatever makes its inputs.

use super::input::{FailingInput, Input};
use super::smallest::Shrinker;
use crate::error::Result;
use crate::judging::values::Caveat;
use crate::runner::run::Runner;

pub trait InputSource: Sync {
    /// The source needs this to make smaller inputs from one that it drew.
    type Form: Send;

    /// Says how many threads may draw at once.
    fn workers(&self) -> usize;

    /// A search that is given no time goes on for longer, to take this many turns.
    fn least_turns(&self) -> u64 {
        0
    }

    /// Turns count from 0. Some give no input.
    fn draw(&self, turn: u64, runner: &mut Runner) -> Result<Option<Input<Self::Form>>>;

    /// An input that is too large to get an answer is judged on all but its output.
    fn is_output_judged(&self, _input: &Input<Self::Form>) -> bool {
        true
    }

    /// Gives a drawn input its answer, if it came without one and is not too large for that.
    fn answer(&self, _runner: &mut Runner, _input: &mut Input<Self::Form>) -> Result<()> {
        Ok(())
    }

    /// This is asked when the attempt's output differs from the answer.
    fn trusts_answer(&self, _input: &Input<Self::Form>) -> bool {
        true
    }

    /// Says why the input may not be one that the problem allows.
    fn doubt(&self, _input: &Input<Self::Form>) -> Option<Caveat> {
        None
    }

    /// Fails if the inputs so far, or the answer to a failing one, are no ground for a verdict.
    fn validate(
        &self,
        _runner: &mut Runner,
        _failing: Option<&FailingInput<Self::Form>>,
    ) -> Result<()> {
        Ok(())
    }

    fn shrink(&self, shrinker: &mut Shrinker<Self::Form>);

    /// Says whether the input was made from a larger one, and not simply drawn.
    fn is_shrunk(&self, _input: &Input<Self::Form>) -> bool {
        true
    }

    /// Gives the input's size in words, such as "1 board with 2 givens".
    fn describe(&self, input: &Input<Self::Form>) -> String;

    /// Gives the words that follow the count of inputs that passed. `total_size` is the sum of
    /// their `size[0]`.
    fn tally(&self, _total_size: u64) -> String {
        String::new()
    }

    fn caveats(&self, _has_failure: bool) -> Vec<Caveat> {
        Vec::new()
    }

    /// Gives what the user should know about the inputs, a line each.
    fn remarks(&self, _has_failure: bool) -> Vec<String> {
        Vec::new()
    }
}
