//! Further runs of an attempt that has failed, to explain the failure or to make it smaller.
//!
//! Their budget is the programs' own time, so that a busy machine gives the same report.

use super::attempt::Attempt;
use super::tester::Tester;
use crate::error::Result;
use crate::judging::values::{Case, Outcome, Verdict};
use crate::runner::limits::Limits;
use crate::runner::run::Runner;
use std::time::Duration;

/// Python or Java spends this much more on a small case, and should get as many runs.
const SLOW_START_FACTOR: u32 = 8;

pub struct Reruns {
    tester: Tester,
    budget: Duration,
    /// A run that times out is charged this many times over.
    timeout_factor: u32,
}

impl Reruns {
    pub fn new(attempt: &Attempt, budget: Duration) -> Result<Reruns> {
        let tester = Tester { attempt: attempt.clone(), runner: Runner::screening()? };
        Ok(Reruns { tester, budget, timeout_factor: 1 })
    }

    /// A program that starts slowly gets a larger budget for its many small cases, but not for
    /// timeouts.
    pub fn of_small_cases(attempt: &Attempt, budget: Duration) -> Result<Reruns> {
        let factor = if attempt.program.starts_slowly() { SLOW_START_FACTOR } else { 1 };
        Ok(Reruns { timeout_factor: factor, ..Reruns::new(attempt, budget * factor)? })
    }

    /// The time of helpers that run on this runner is charged to the budget too.
    pub fn runner(&mut self) -> &mut Runner {
        &mut self.tester.runner
    }

    pub fn time_used(&self) -> Duration {
        self.tester.runner.time_used()
    }

    pub fn is_spent(&self) -> bool {
        self.time_used() >= self.budget
    }

    /// Gives `None` once the budget is spent, or if the run could not be judged.
    pub fn run(&mut self, case: &Case) -> Option<Outcome> {
        self.run_within(self.tester.attempt.limits, case)
    }

    /// Gives the outcome if it has the same verdict. A limit must be exceeded by far, so that the
    /// failure repeats.
    pub fn fails_clearly(&mut self, like: &Outcome, case: &Case) -> Option<Outcome> {
        let usual = self.tester.attempt.limits;
        let limits = match like.verdict {
            Verdict::TimeLimit => {
                Limits::new(usual.cpu * 3 / 2 + Duration::from_millis(50), usual.memory)
            }
            Verdict::MemoryLimit => Limits::new(usual.cpu, usual.memory * 5 / 4),
            _ => usual,
        };
        let mut outcome =
            self.run_within(limits, case).filter(|outcome| outcome.verdict == like.verdict)?;
        outcome.run.limits = like.run.limits;
        Some(outcome)
    }

    fn run_within(&mut self, limits: Limits, case: &Case) -> Option<Outcome> {
        if self.is_spent() {
            return None;
        }
        let outcome = self.tester.test_within(limits, case).ok()?;
        if outcome.run.is_late() {
            let surcharge = outcome.run.measured.own_time() * (self.timeout_factor - 1);
            self.budget = self.budget.saturating_sub(surcharge);
        }
        Some(outcome)
    }
}
