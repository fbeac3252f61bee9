//! Bounds the further runs that explain a failure.

use super::tester::Outcome;
use crate::toolchain::program::Program;
use std::time::Duration;

/// Python or Java spends this much more on a small case, and should get as many runs.
const SLOW_START_FACTOR: u32 = 8;

/// Counts the program's own time, so that a busy machine gives the same report.
pub struct Budget {
    left: Duration,
    starts_slowly: bool,
}

impl Budget {
    pub fn new(time: Duration, program: &Program) -> Budget {
        Budget { left: time, starts_slowly: program.starts_slowly() }
    }

    pub fn spend(&mut self, outcome: &Outcome) {
        let mut cost = outcome.run.measured.own_time();
        if self.starts_slowly && !outcome.run.is_late() {
            cost /= SLOW_START_FACTOR;
        }
        self.left = self.left.saturating_sub(cost);
    }

    pub fn is_spent(&self) -> bool {
        self.left.is_zero()
    }
}
