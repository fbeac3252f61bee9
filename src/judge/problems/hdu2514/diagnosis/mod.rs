//! Finds out more about an attempt that has failed, by running it on further boards.
//!
//! Each stage has its own budget. It is told the inputs that are known to fail, and gives back
//! what it found, with the inputs that it saw fail.

mod examples;
mod kinds;
mod models;
mod smallest;
mod trials;

use super::board::Board;
use super::cases;
use super::show::wrong_line;
use crate::error::Result;
use crate::judging::problem::Explainer;
use crate::judging::run::Attempt;
use crate::judging::values::{Failure, Hint, Origin, Verdict, WrongPart};
use kinds::Survey;
use trials::{Failing, FailingBoards, Trials};

pub struct Boards;

impl Explainer for Boards {
    fn wrong_part(&self, failure: &Failure) -> Option<WrongPart> {
        wrong_line::wrong_board(&cases::boards_of(failure.case), failure.outcome.output.head())
    }

    fn hints(&self, attempt: &Attempt, failure: &Failure, so_far: &[Hint]) -> Result<Vec<Hint>> {
        if failure.outcome.verdict == Verdict::PresentationError
            || so_far.iter().any(Hint::is_conclusive)
        {
            return Ok(Vec::new());
        }
        let boards = cases::boards_of(failure.case);
        let failed_cases: Failing =
            failure.cases().map(|case| Ok(cases::boards_of(&case?))).collect::<Result<_>>()?;
        let mut trials = Trials::new(attempt, failed_cases)?;
        let causes = match failure.outcome.verdict {
            Verdict::WrongAnswer => models::diagnose(&boards, &mut |boards| trials.output(boards)),
            _ => Vec::new(),
        };
        let (mut hints, failing) = match causes[..] {
            [] => observe(attempt, failure, &boards, trials.into_failing())?,
            _ => (examples::hints(&causes, self.wrong_part(failure)), trials.into_failing()),
        };
        hints.extend(kinds::hdu_may_accept(attempt, failing)?);
        Ok(hints)
    }
}

/// Where no cause can be named, this finds the smallest failing input and the kinds of board that
/// fail.
fn observe(
    attempt: &Attempt,
    failure: &Failure,
    boards: &[Board],
    failing: Failing,
) -> Result<(Vec<Hint>, Failing)> {
    let mut trials = Trials::new(attempt, failing)?;
    let is_shrunk = matches!(failure.origin, Origin::Stress { .. });
    let mut least = FailingBoards { boards: boards.to_vec(), outcome: failure.outcome.clone() };
    if !is_shrunk {
        least = trials.shrink(least, boards);
    }
    let is_unfinished = trials.is_spent();
    let wrong = wrong_line::first_wrong_line(boards, failure.outcome.output.head());
    let wrong =
        wrong.filter(|_| failure.outcome.verdict == Verdict::WrongAnswer).map(|line| line.board);
    let survey = Survey::take(&mut trials, wrong);
    if let Some(board) = survey.fails_alone.filter(|_| !is_shrunk && least.boards.len() > 1) {
        least = trials.shrink(least, &[board]);
    }
    let neighbour = smallest::passing_neighbour(&least.boards, &mut trials, survey.any_passed());
    let shown = smallest::hint(&least, least.boards != boards, is_unfinished);
    let hints = [(!is_shrunk).then_some(shown), neighbour, survey.hint()];
    Ok((hints.into_iter().flatten().collect(), trials.into_failing()))
}
