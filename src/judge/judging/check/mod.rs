//! Turns input, output and answer into a result: by comparing, or by asking a checker.

mod checker;
mod compare;
mod locate;
mod number;
mod scan;

pub use compare::{Comparison, Difference, Spacing};
pub use locate::{Excerpt, excerpts, last_common_line};
pub use number::Tolerance;

use super::cases::Case;
use super::helper::Helper;
use super::verdict::Verdict;
use crate::error::Result;
use crate::runner::run::Runner;
use crate::text::spool::Spool;

pub enum Check {
    Compare(Comparison),
    Checker(Helper),
}

pub enum Mismatch {
    Differs(Difference),
    /// With the checker's message.
    Rejected(Verdict, String),
}

impl Mismatch {
    pub fn verdict(&self) -> Verdict {
        match self {
            Mismatch::Differs(difference) if difference.only_spacing => Verdict::PresentationError,
            Mismatch::Differs(_) => Verdict::WrongAnswer,
            Mismatch::Rejected(verdict, _) => *verdict,
        }
    }
}

impl Check {
    pub fn check(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &Spool,
    ) -> Result<Option<Mismatch>> {
        match (self, &case.answer) {
            (Check::Compare(rules), Some(answer)) => {
                Ok(rules.difference(answer, output)?.map(Mismatch::Differs))
            }
            (Check::Compare(_), None) => Ok(None),
            (Check::Checker(checker), _) => {
                let rejection = checker::ask(checker, runner, case, output)?;
                Ok(rejection
                    .map(|rejection| Mismatch::Rejected(rejection.verdict, rejection.message)))
            }
        }
    }

    /// Whether only the answer's very words are right.
    pub fn wants_exact_words(&self) -> bool {
        matches!(self, Check::Compare(Comparison { ignore_case: false, tolerance: None, .. }))
    }
}
