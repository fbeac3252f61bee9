//! What a problem gives the judge besides its cases.

use super::check::{Check, Comparison, Spacing};
use super::run::Attempt;
use super::values::{Detail, Failure, Hint, WrongPart};
use crate::error::Result;
use crate::runner::limits::{Limits, MIB};
use crate::text::spool::Spool;
use std::time::Duration;

pub struct Problem {
    pub limits: Limits,
    /// The problem's online judge wants a Java class named `Main`.
    pub needs_main_class: bool,
    /// The statement fixes the output, so every space counts, and no flag that loosens the
    /// comparison is suggested.
    pub wants_exact_output: bool,
    pub explainer: Option<&'static dyn Explainer>,
}

impl Problem {
    /// An explainer's knowledge holds only if the output is compared exactly, line by line.
    pub fn explainer_for(
        &self,
        attempt: &Attempt,
        failure: &Failure,
    ) -> Option<&'static dyn Explainer> {
        let has_output = !matches!(failure.outcome.detail, Detail::NoOutputFile(_));
        let ignores_lines =
            matches!(*attempt.check, Check::Compare(Comparison { spacing: Spacing::Ignore, .. }));
        let has_other_lines = failure.outcome.has_wrong_output()
            && failure.case.answer.as_ref().map(line_count)
                != Some(line_count(&failure.outcome.output));
        let applies =
            attempt.check.wants_exact_words() && has_output && !(ignores_lines && has_other_lines);
        self.explainer.filter(|_| applies)
    }
}

fn line_count(text: &Spool) -> usize {
    text.head().split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).count()
}

/// A folder or a generator is a problem of which the judge knows nothing.
pub const ANY_PROBLEM: Problem = Problem {
    limits: Limits::new(Duration::from_secs(2), 256 * MIB),
    needs_main_class: false,
    wants_exact_output: false,
    explainer: None,
};

/// Adds what the judge knows of one problem to the report of a failure.
pub trait Explainer {
    /// Finds a part of the output to show in place of its first wrong line.
    fn wrong_part(&self, _failure: &Failure) -> Option<WrongPart> {
        None
    }

    /// Finds the problem's own hints, and may run the attempt again to do so. `so_far` holds the
    /// hints that any problem would get.
    fn hints(&self, attempt: &Attempt, failure: &Failure, so_far: &[Hint]) -> Result<Vec<Hint>>;
}
