//! The loop of every search: workers take turns until one fails, time is up, or none is left.

use super::input::{FailingInput, HelperFailure};
use crate::error::Result;
use crate::judging::print;
use crate::judging::run::{Attempt, Tester};
use crate::judging::values::{Conclusion, Verdict};
use crate::parallel::parallel_map;
use crate::runner::host::on_interrupt;
use crate::terminal::progress::status;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub trait Turns: Sync {
    type Form: Send;

    /// Turns count from 0. A long one may end early once `is_decided` is set.
    fn take(
        &self,
        turn: u64,
        tester: &mut Tester,
        is_decided: &AtomicBool,
    ) -> Result<Step<Self::Form>>;

    /// Says what has passed, for a search that is interrupted.
    fn so_far(&self) -> String;

    /// Says how long the search is to take, by what it has seen so far.
    fn time_limit(&self, asked: Duration) -> Duration {
        asked
    }

    fn status(&self, _elapsed: Duration) -> String {
        self.so_far()
    }
}

pub enum Step<Form> {
    Continue,
    NoneLeft,
    Stopped(Stop<Form>),
}

pub enum Stop<Form> {
    Failed(Box<FailingInput<Form>>),
    HelperFailed(Box<HelperFailure>),
}

pub enum Search<Form> {
    Passed(Conclusion),
    /// Nothing failed, but the sanitized build found a fault on this input.
    Lucky {
        passed: Conclusion,
        found: Box<FailingInput<Form>>,
    },
    Stopped {
        turn: u64,
        stop: Stop<Form>,
    },
}

/// `summary` is asked if no turn stopped the search.
pub fn run_search<T: Turns>(
    attempt: &Attempt,
    turns: &T,
    workers: usize,
    time: Option<Duration>,
    summary: impl FnOnce() -> Result<String>,
) -> Result<Search<T::Form>> {
    let started = Instant::now();
    let (next_turn, is_decided) = (AtomicU64::new(0), AtomicBool::new(false));
    let work = |tester: &mut Tester| loop {
        say_if_interrupted(turns.so_far());
        let turn = next_turn.fetch_add(1, Relaxed);
        let stop = match turns.take(turn, tester, &is_decided) {
            Ok(Step::NoneLeft) => return None,
            Ok(Step::Continue) => {
                status(&turns.status(started.elapsed()));
                if is_decided.load(Relaxed)
                    || time.is_some_and(|time| started.elapsed() >= turns.time_limit(time))
                {
                    return None;
                }
                continue;
            }
            Ok(Step::Stopped(stop)) => Ok(stop),
            Err(error) => Err(error),
        };
        is_decided.store(true, Relaxed);
        return Some((turn, stop));
    };
    let endings = parallel_map(&vec![(); workers], |()| Ok(work(&mut Tester::new(attempt)?)))?;
    status("");
    let endings: Vec<_> = endings.into_iter().collect::<Result<_>>()?;
    // The earliest turn wins, so that a seed gives the same report on any number of cores.
    match endings.into_iter().flatten().min_by_key(|&(turn, _)| turn) {
        Some((turn, stop)) => Ok(Search::Stopped { turn, stop: stop? }),
        None => Ok(Search::Passed(Conclusion::new(Verdict::Accepted, summary()?))),
    }
}

fn say_if_interrupted(so_far: String) {
    on_interrupt(move || drop(print::lines(&[format!("\nStopped early: {so_far}")])));
}
