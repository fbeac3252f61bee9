//! Further runs of an attempt on boards, none of them made twice.

use crate::error::Result;
use crate::judging::run::{Attempt, Reruns};
use crate::judging::values::Outcome;
use crate::problems::hdu2514::board::Board;
use crate::problems::hdu2514::cases;
use crate::problems::hdu2514::stress::shrink;
use std::collections::BTreeSet;
use std::time::Duration;

/// Each stage may take this much of the attempt's own time.
const STAGE_TIME: Duration = Duration::from_secs(4);

pub struct FailingBoards {
    pub boards: Vec<Board>,
    pub outcome: Outcome,
}

pub type Failing = BTreeSet<Vec<Board>>;

pub struct Trials {
    reruns: Reruns,
    /// An input that has failed once counts as failing, even if it also passed.
    failing: Failing,
    passing: BTreeSet<Vec<Board>>,
}

impl Trials {
    pub fn new(attempt: &Attempt, failing: Failing) -> Result<Self> {
        Ok(Trials {
            reruns: Reruns::of_small_cases(attempt, STAGE_TIME)?,
            failing,
            passing: BTreeSet::new(),
        })
    }

    pub fn failing(&self) -> &Failing {
        &self.failing
    }

    pub fn into_failing(self) -> Failing {
        self.failing
    }

    pub fn is_spent(&self) -> bool {
        self.reruns.is_spent()
    }

    fn run(&mut self, boards: &[Board]) -> Option<Outcome> {
        let outcome = self.reruns.run(&cases::of_boards("", boards))?;
        let known = if outcome.passed() { &mut self.passing } else { &mut self.failing };
        known.insert(boards.to_vec());
        Some(outcome)
    }

    /// Gives the smallest input that fails as `first` does, trying `start` and then smaller ones.
    pub fn shrink(&mut self, first: FailingBoards, start: &[Board]) -> FailingBoards {
        let (is_known, mut smallest) = (first.boards == start, first);
        let mut fails = |boards: &[Board]| {
            let case = cases::of_boards("", boards);
            let Some(outcome) = self.reruns.fails_clearly(&smallest.outcome, &case) else {
                return false;
            };
            self.failing.insert(boards.to_vec());
            if shrink::size(boards) <= shrink::size(&smallest.boards) {
                smallest = FailingBoards { boards: boards.to_vec(), outcome };
            }
            true
        };
        if is_known || fails(start) {
            shrink::shrink(start, &mut fails);
        }
        smallest
    }

    /// Gives `None` when time is out, or the run could not be made.
    pub fn passes(&mut self, boards: &[Board]) -> Option<bool> {
        if self.failing.contains(boards) {
            return Some(false);
        }
        Some(self.passing.contains(boards) || self.run(boards)?.passed())
    }

    /// Gives what the attempt printed, if its run was clean.
    pub fn output(&mut self, boards: &[Board]) -> Option<Vec<u8>> {
        let outcome =
            self.run(boards).filter(|outcome| outcome.passed() || outcome.has_wrong_output())?;
        Some(outcome.output.head().to_vec())
    }
}

pub fn failing_alone(failing: &Failing) -> impl Iterator<Item = Board> {
    failing.iter().filter(|boards| boards.len() == 1).map(|boards| boards[0])
}
