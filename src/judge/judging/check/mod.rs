//! Turns input, output and answer into a result: by comparing, or by asking a checker.

mod checker;
mod compare;
mod locate;
mod number;
mod scan;
mod trailing;
mod trials;
mod wording;
mod wrong_outputs;

use super::values::{Case, Caveat, CheckResult, Detail, Difference, Verdict};
use crate::error::Result;
use crate::runner::run::Runner;
use crate::text::spool::Spool;
pub use checker::Checker;
pub use compare::{Comparison, Spacing};
pub use locate::{Excerpt, excerpts, last_common_line};
pub use number::Tolerance;
pub use scan::common_length;

pub enum Check {
    Compare(Comparison),
    Checker(Checker),
}

impl Check {
    pub fn check(&self, runner: &mut Runner, case: &Case, output: &Spool) -> Result<CheckResult> {
        let difference = match (self, &case.answer) {
            (Check::Checker(checker), _) => return checker.ask(runner, case, output),
            (Check::Compare(comparison), Some(answer)) => comparison.difference(answer, output)?,
            (Check::Compare(_), None) => None,
        };
        let verdict = match difference {
            None => Verdict::Accepted,
            Some(Difference { only_spacing: true, .. }) => Verdict::PresentationError,
            Some(_) => Verdict::WrongAnswer,
        };
        Ok(CheckResult { verdict, detail: difference.map_or(Detail::None, Detail::Differs) })
    }

    /// Says whether an accepted output passed only because spaces at the ends of lines are ignored.
    pub fn has_forgiven_spaces(&self, case: &Case, output: &Spool) -> Result<bool> {
        match (self, &case.answer) {
            (Check::Compare(Comparison { spacing: Spacing::IgnoreTrailing, .. }), Some(answer)) => {
                trailing::has_extra_spaces(answer, output)
            }
            _ => Ok(false),
        }
    }

    /// Says whether only the answer's exact words are right.
    pub fn wants_exact_words(&self) -> bool {
        matches!(self, Check::Compare(Comparison { ignore_case: false, tolerance: None, .. }))
    }

    /// Says whether there is a checker that has not yet been shown enough wrong outputs.
    pub fn has_untested_checker(&self) -> bool {
        matches!(self, Check::Checker(checker) if checker.is_untested())
    }

    /// Fails if the outputs that were accepted so far are no ground for an AC.
    pub fn validate(&self) -> Result<Option<Caveat>> {
        match self {
            Check::Checker(checker) => checker.validate(),
            Check::Compare(_) => Ok(None),
        }
    }
}
