//! A case that failed, and where it came from.

use super::case::{Case, Cases};
use super::outcome::Outcome;
use crate::error::Result;

/// This is what can be said of a failure with no further run.
#[derive(Default)]
pub struct FailureDetails {
    pub wrong_part: Option<WrongPart>,
    /// This says what to change in the output, or names the flags that would accept it.
    pub advice: Option<String>,
    /// These lines show more of the output than its first wrong line.
    pub output: Vec<String>,
    pub stderr: String,
}

pub struct WrongPart {
    /// The place reads like "case 2" or "line 7".
    pub place: String,
    pub details: String,
}

pub struct Failure<'a> {
    pub case: &'a Case,
    pub outcome: &'a Outcome,
    pub origin: Origin<'a>,
}

pub enum Origin<'a> {
    Suite {
        cases: &'a dyn Cases,
        later_failures: &'a [usize],
        printed_elsewhere: bool,
    },
    /// The user asked for this one case, and has been shown its input.
    Alone,
    /// The case has been shrunk.
    Stress {
        others_passed: bool,
    },
}

impl Failure<'_> {
    /// Gives every case that failed, starting with this one.
    pub fn cases(&self) -> impl Iterator<Item = Result<Case>> {
        let later = match self.origin {
            Origin::Suite { cases, later_failures, .. } => {
                Some(later_failures.iter().map(|&index| cases.load(index)))
            }
            Origin::Alone | Origin::Stress { .. } => None,
        };
        std::iter::once(Ok(self.case.clone())).chain(later.into_iter().flatten())
    }
}
