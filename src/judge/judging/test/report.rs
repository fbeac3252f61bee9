//! Explains and prints what `judge test` found.

use crate::error::Result;
use crate::judging::explain::luck::{self, Passed};
use crate::judging::explain::{self, faults, hints};
use crate::judging::print;
use crate::judging::problem::Problem;
use crate::judging::run::Attempt;
use crate::judging::values::{Cases, Failure, Hint};

/// The failure reaches the screen first, since its hints may take further runs.
pub fn failure(attempt: &Attempt, problem: &Problem, failure: &Failure) -> Result<Vec<Hint>> {
    print::lines(&print::failure::lines(failure, &explain::details(attempt, problem, failure)?))?;
    let hints = hints::of_failure(attempt, problem, failure)?;
    print::hints(&hints).map(|()| hints)
}

/// Adds the faults on the cases that passed to the hints `so_far`, unless those name a fault already.
pub fn luck(
    attempt: &Attempt,
    cases: &dyn Cases,
    passed: Vec<Passed>,
    jobs: usize,
    mut so_far: Vec<Hint>,
) -> Result<Vec<Hint>> {
    if !passed.is_empty() && !faults::is_settled(&so_far) {
        let hints = luck::hints(attempt, cases, passed, jobs)?;
        print::hints(&hints)?;
        so_far.extend(hints);
    }
    Ok(so_far)
}
