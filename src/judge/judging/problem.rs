//! What a problem gives the judge besides its cases.

use super::cases::{Case, Cases};
use super::tester::{Outcome, Tester};
use crate::error::Result;
use crate::runner::limits::{Limits, MIB};
use std::time::Duration;

pub struct Problem {
    pub limits: Limits,
    /// Its judge wants a Java class named `Main`.
    pub needs_main_class: bool,
    pub explainer: Option<&'static dyn Explainer>,
}

/// A folder or a generator: a problem of which the judge knows nothing.
pub const ANY_PROBLEM: Problem = Problem {
    limits: Limits::new(Duration::from_secs(2), 256 * MIB),
    needs_main_class: false,
    explainer: None,
};

/// Adds what the judge knows of one problem to the report of a failure.
pub trait Explainer {
    /// Stands in for the first wrong line.
    fn wrong_part(&self, _failure: &Failure) -> Option<WrongPart> {
        None
    }

    /// Prints what more can be said. It may run the attempt again.
    fn explain(&self, tester: &mut Tester, failure: &Failure) -> Result<()>;
}

pub struct WrongPart {
    /// Such as "case 2".
    pub place: String,
    pub details: String,
}

pub struct Failure<'a> {
    pub case: Case,
    pub outcome: Outcome,
    pub origin: Origin<'a>,
}

pub enum Origin<'a> {
    Suite {
        cases: &'a dyn Cases,
        later_failures: Vec<usize>,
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
    /// Every case that failed, this one first.
    pub fn cases(&self) -> Box<dyn Iterator<Item = Result<Case>> + '_> {
        let first = std::iter::once(Ok(self.case.clone()));
        match &self.origin {
            Origin::Suite { cases, later_failures, .. } => {
                Box::new(first.chain(later_failures.iter().map(|&index| cases.load(index))))
            }
            Origin::Alone | Origin::Stress { .. } => Box::new(first),
        }
    }
}
