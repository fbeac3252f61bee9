//! Explains and prints the first failure of `judge test`.

use crate::error::Result;
use crate::judging::explain::{self, hints};
use crate::judging::print;
use crate::judging::problem::Problem;
use crate::judging::run::Attempt;
use crate::judging::values::Failure;

/// The failure reaches the screen first, since its hints may take further runs.
pub fn failure(attempt: &Attempt, problem: &Problem, failure: &Failure) -> Result<()> {
    print::lines(&print::failure::lines(failure, &explain::details(attempt, problem, failure)?))?;
    print::hints(&hints::of_failure(attempt, problem, failure)?)
}
