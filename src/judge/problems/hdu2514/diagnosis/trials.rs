//! Further runs of an attempt that has failed, within a budget, and what they showed.

use crate::error::Result;
use crate::judging::problem::Failure;
use crate::judging::reruns::Budget;
use crate::judging::tester::{Outcome, Tester};
use crate::problems::hdu2514::board::Board;
use crate::problems::hdu2514::cases;
use std::collections::BTreeMap;
use std::time::Duration;

pub struct Trials<'a, 'b> {
    tester: &'a mut Tester<'b>,
    budget: Budget,
    /// Whether each input that was tried passed. One failure outweighs any pass.
    passed: BTreeMap<Vec<Board>, bool>,
}

impl<'a, 'b> Trials<'a, 'b> {
    pub fn new(tester: &'a mut Tester<'b>, failure: &Failure, time: Duration) -> Result<Self> {
        let failed = failure.cases().map(|case| Ok((cases::boards_of(&case?), false)));
        Ok(Trials {
            passed: failed.collect::<Result<_>>()?,
            budget: Budget::new(time, tester.program),
            tester,
        })
    }

    pub fn allow(&mut self, time: Duration) {
        self.budget = Budget::new(time, self.tester.program);
    }

    /// `None` when time is out, or the run could not be made; the verdict stands either way.
    pub fn run(&mut self, boards: &[Board]) -> Option<Outcome> {
        if self.budget.is_spent() {
            return None;
        }
        let outcome = self.tester.test(&cases::of_boards("", boards)).ok()?;
        self.budget.spend(&outcome);
        *self.passed.entry(boards.to_vec()).or_insert(true) &= outcome.passed();
        Some(outcome)
    }

    pub fn passes(&mut self, boards: &[Board]) -> Option<bool> {
        self.passed.get(boards).copied().or_else(|| Some(self.run(boards)?.passed()))
    }

    /// What a clean run printed.
    pub fn output(&mut self, boards: &[Board]) -> Option<Vec<u8>> {
        let outcome =
            self.run(boards).filter(|outcome| outcome.passed() || outcome.mismatch.is_some())?;
        Some(outcome.run.stdout.start().to_vec())
    }

    pub fn boards_failing_alone(&self) -> impl Iterator<Item = Board> {
        let alone = self.passed.iter().filter(|(boards, passed)| boards.len() == 1 && !**passed);
        alone.map(|(boards, _)| boards[0])
    }

    /// The shortest first.
    pub fn failing_inputs(&self) -> Vec<Vec<Board>> {
        let failing = self.passed.iter().filter(|(_, passed)| !**passed);
        let mut inputs: Vec<Vec<Board>> = failing.map(|(boards, _)| boards.clone()).collect();
        inputs.sort_by_key(Vec::len);
        inputs
    }
}
