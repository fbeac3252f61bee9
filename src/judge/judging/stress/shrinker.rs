//! Keeps the smallest of the inputs that are offered and that fail as the first one did.

use super::input::{Found, Input};
use super::trial::test_unanswered;
use crate::error::Result;
use crate::judging::run::reference::{Answer, Distrust};
use crate::judging::run::sanitized::{FaultIdentity, RUN_TIME, Search};
use crate::judging::run::{Programs, Reruns};
use crate::judging::values::{Outcome, Verdict};
use std::time::Duration;

/// Shrinking may take this much of the programs' own time.
const SHRINK_TIME: Duration = Duration::from_secs(20);
/// A slow input that is a little smaller teaches nothing, and neither does a fault's, whose line is known.
const BRIEF_TIME: Duration = Duration::from_secs(4);

pub struct Best<Form> {
    pub smallest: Found<Form>,
    /// This is the smallest that the problem is certain to allow.
    pub certain: Option<Found<Form>>,
}

pub struct Shrinker<'a, Form> {
    programs: &'a Programs,
    pub reruns: Reruns,
    reference_time: Option<Duration>,
    /// A smaller input must show this fault. Without one, it must earn the same verdict.
    fault: Option<FaultIdentity>,
    pub best: Best<Form>,
    /// The input only just exceeds a limit, so any input that exceeds it by far is better.
    pub is_borderline: bool,
    /// The source sets this if the input is large, and it can make no much smaller one.
    pub is_size_fixed: bool,
    on_smaller: &'a dyn Fn(&Best<Form>),
}

impl<'a, Form: Clone> Shrinker<'a, Form> {
    /// `on_smaller` sees the first input, and each that replaces it.
    pub fn new(
        programs: &'a Programs,
        first: Found<Form>,
        fault: Option<FaultIdentity>,
        reference_time: Option<Duration>,
        on_smaller: &'a dyn Fn(&Best<Form>),
    ) -> Result<Self> {
        let is_brief = fault.is_some() || first.outcome.verdict == Verdict::TimeLimit;
        let attempt = &programs.attempt;
        let judged = if first.outcome.has_wrong_output() {
            attempt.clone()
        } else {
            attempt.with_any_output()
        };
        let reruns = Reruns::new(&judged, if is_brief { BRIEF_TIME } else { SHRINK_TIME })?;
        let best = Best { certain: first.input.is_certain.then(|| first.clone()), smallest: first };
        on_smaller(&best);
        let mut shrinker = Shrinker {
            programs,
            reruns,
            reference_time,
            fault,
            best,
            is_borderline: false,
            is_size_fixed: false,
            on_smaller,
        };
        let Found { input, outcome, .. } = &shrinker.best.smallest;
        if matches!(outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            shrinker.is_borderline = shrinker.reruns.fails_clearly(outcome, &input.case).is_none();
        }
        Ok(shrinker)
    }

    /// Says whether the input would be kept if it failed.
    pub fn wants(&self, input: &Input<Form>) -> bool {
        let is_smaller_than = |found: &Found<Form>| input.size < found.input.size;
        self.is_borderline
            || is_smaller_than(&self.best.smallest)
            || (input.is_certain && self.best.certain.as_ref().is_none_or(is_smaller_than))
    }

    /// Says whether the input fails alike. Once the budget is spent, none does.
    pub fn fails(&mut self, input: Input<Form>) -> bool {
        let Some(found) = self.try_input(input) else { return false };
        let was_borderline = std::mem::take(&mut self.is_borderline);
        let replaces = |old: &Found<Form>| was_borderline || found.input.size <= old.input.size;
        if found.input.is_certain && self.best.certain.as_ref().is_none_or(replaces) {
            self.best.certain = Some(found.clone());
        }
        if replaces(&self.best.smallest) {
            self.best.smallest = found;
        }
        (self.on_smaller)(&self.best);
        true
    }

    /// An input that gets no trustworthy answer is skipped: there is a true failure to report already.
    fn try_input(&mut self, mut input: Input<Form>) -> Option<Found<Form>> {
        let like = &self.best.smallest.outcome;
        let reference = self.programs.reference.as_ref();
        if self.reruns.is_spent() {
            return None;
        } else if let Some(fault) = &self.fault {
            let (attempt, runner) = (&self.programs.attempt, self.reruns.runner());
            let search =
                attempt.search_for_faults(runner, &input.case, Verdict::Accepted, RUN_TIME);
            matches!(search, Search::Faults(faults) if faults.iter().any(|other| other.identity() == *fault)).then_some(())?;
            let outcome =
                test_unanswered(attempt, runner, &input.case).ok().filter(Outcome::passed)?;
            return Some(Found {
                input,
                outcome: Outcome { verdict: like.verdict, ..outcome },
                is_verified: false,
            });
        }
        let Some(reference) = reference.filter(|_| like.has_wrong_output()) else {
            let outcome = self.reruns.fails_clearly(like, &input.case)?;
            return Some(Found { input, outcome, is_verified: false });
        };
        input.case.answer =
            Some(reference.output(self.reruns.runner(), &input.case, self.reference_time).ok()?);
        let outcome = self.reruns.fails_clearly(like, &input.case)?;
        let is_verified = match reference.verify(self.reruns.runner(), &input.case).ok()? {
            Answer::Verified(_) => true,
            Answer::Unverified(Distrust::NotSanitized(_)) if !self.best.smallest.is_verified => {
                false
            }
            Answer::Unverified(_) | Answer::Missing(_) => return None,
        };
        Some(Found { input, outcome, is_verified })
    }
}
