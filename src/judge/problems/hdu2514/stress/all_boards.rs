//! `judge stress --all`: every board, in batches far larger than the statement allows.
//!
//! A batch that fails proves nothing, since it is not legal input. It is split until an input of
//! at most ten boards fails. If all its parts pass and it fails again, its size was the cause.

use super::counting_order::{self, BOARD_COUNT};
use super::input_of;
use crate::error::{Result, fail};
use crate::judging::attempt::Attempt;
use crate::judging::cases::Case;
use crate::judging::stress::{self, Found, cores, in_parallel, say_stopped_early};
use crate::judging::tester::Tester;
use crate::problems::hdu2514::board::{Board, MOST_BOARDS};
use crate::problems::hdu2514::cases;
use crate::report::progress::{bar, status};
use crate::report::{grouped, note, say};
use crate::runner::host::on_interrupt;
use crate::runner::limits::{Limits, MIB};
use crate::text::spool::Spool;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

const LEGAL_BATCH: u64 = MOST_BOARDS as u64;
/// Batches grow by this factor, and are split into this many parts.
const FACTOR: u64 = 4;
const LARGEST_BATCH: u64 = LEGAL_BATCH * FACTOR.pow(7);
/// With smaller batches, most of the time would go on starting the program.
const SMALLEST_USEFUL_BATCH: u64 = 1000;
/// Batches stop growing once their boards take this long, so that progress stays visible.
const BATCH_TIME: Duration = Duration::from_millis(500);
/// For programs that read the whole batch before they answer.
const BATCH_ALLOWANCE: u64 = 256 * MIB;

type Search = stress::Search<Vec<Board>>;

/// What the workers share.
struct Progress {
    started: Instant,
    time: Option<Duration>,
    unclaimed: AtomicU64,
    checked: Arc<AtomicU64>,
    largest_batch: AtomicU64,
    /// Set by the first worker that has a reason for all to stop.
    ending: OnceLock<Result<Search>>,
}

fn how_far(checked: u64) -> String {
    let (checked, all) = (grouped(checked), grouped(BOARD_COUNT));
    format!("{checked} of {all} boards passed; the rest are unchecked")
}

/// `None` if these boards, a legal input, pass.
fn failure_on(
    tester: &mut Tester,
    boards: &[Board],
    others_passed: bool,
) -> Result<Option<Search>> {
    let input = input_of(boards);
    let outcome = tester.test(&input.case)?;
    Ok((!outcome.passed())
        .then(|| Search::Failed { found: Box::new(Found { input, outcome }), others_passed }))
}

pub fn check(attempt: &Attempt, time: Option<Duration>) -> Result<Search> {
    let checked = Arc::new(AtomicU64::new(0));
    let progress = Progress {
        started: Instant::now(),
        time,
        unclaimed: AtomicU64::new(0),
        checked: checked.clone(),
        largest_batch: AtomicU64::new(LARGEST_BATCH),
        ending: OnceLock::new(),
    };
    on_interrupt(move || say_stopped_early(&how_far(checked.load(Relaxed))));
    say(format!("checking {} boards", grouped(BOARD_COUNT)))?;
    // The golden cases find most mistakes at once, and some that counting order would not.
    let mut tester = attempt.tester()?;
    for (index, case) in cases::built_in().iter().enumerate() {
        if let Some(failed) = failure_on(&mut tester, &cases::boards_of(case), index > 0)? {
            return Ok(failed);
        }
        if progress.is_over() {
            break;
        }
    }
    in_parallel(cores(), || {
        progress.work(attempt).unwrap_or_else(|error| progress.end(Err(error)))
    })?;
    status("");
    progress.conclude()
}

impl Progress {
    fn end(&self, ending: Result<Search>) {
        let _ = self.ending.set(ending);
    }

    /// There will be no AC, so even a batch that failed may be left unexplained.
    fn is_decided(&self) -> bool {
        self.ending.get().is_some() || self.largest_batch.load(Relaxed) < SMALLEST_USEFUL_BATCH
    }

    fn is_over(&self) -> bool {
        self.is_decided() || self.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    fn work(&self, attempt: &Attempt) -> Result<()> {
        let mut worker = Worker {
            progress: self,
            tester: attempt.tester()?,
            legal: attempt.limits,
            board_time: None,
        };
        let mut size = LEGAL_BATCH;
        let mut start_up = Duration::MAX;
        while !self.is_over() {
            size = size.min(self.largest_batch.load(Relaxed));
            let start = self.unclaimed.fetch_add(size, Relaxed);
            if start >= BOARD_COUNT {
                break;
            }
            let began = Instant::now();
            worker.check(start..BOARD_COUNT.min(start + size))?;
            status(&bar(self.checked.load(Relaxed).max(1), BOARD_COUNT, self.started.elapsed()));
            let took = began.elapsed();
            start_up = start_up.min(took);
            if took < start_up + BATCH_TIME {
                size *= FACTOR;
            }
        }
        Ok(())
    }

    fn conclude(self) -> Result<Search> {
        if let Some(ending) = self.ending.into_inner() {
            return ending;
        }
        let (checked, largest) = (self.checked.load(Relaxed), self.largest_batch.into_inner());
        if largest < SMALLEST_USEFUL_BATCH {
            return fail(format!(
                "this program cannot take large batches: it fails when T is above {largest} or so.\n\
                 That is not wrong, as T is at most {MOST_BOARDS}, but --all needs them. Answer each board \
                 as it is read,\nor leave out --all. So far {}.",
                how_far(checked)
            ));
        }
        if largest < LARGEST_BATCH {
            note(format!(
                "this program cannot take the largest batches, so it got {} at most",
                grouped(largest)
            ));
        }
        match checked {
            0 => fail(
                "time ran out before any board was counted, so there is no verdict; give more --seconds",
            ),
            BOARD_COUNT => {
                Ok(Search::Passed(format!("all {} boards passed", grouped(BOARD_COUNT))))
            }
            _ => Ok(Search::Passed(format!("so far, stopped early: {}", how_far(checked)))),
        }
    }
}

struct Worker<'a> {
    progress: &'a Progress,
    tester: Tester<'a>,
    /// The limits for a legal input.
    legal: Limits,
    /// The time a board in the last large batch that passed.
    board_time: Option<Duration>,
}

impl Worker<'_> {
    /// Does not watch the clock: a batch that has failed must be explained before any AC.
    fn check(&mut self, batch: Range<u64>) -> Result<()> {
        let size = batch.end - batch.start;
        if self.progress.is_decided() {
            return Ok(());
        }
        let limits = self.limits_for(size);
        let passed = if size <= LEGAL_BATCH {
            self.legal_passes(batch.clone())?
        } else {
            self.large_passes(batch.clone(), limits)?
        };
        if passed {
            self.progress.checked.fetch_add(size, Relaxed);
        } else if size > LEGAL_BATCH {
            self.explain(batch, limits)?;
        }
        Ok(())
    }

    fn explain(&mut self, failed: Range<u64>, limits: Limits) -> Result<()> {
        let part = (failed.end - failed.start).div_ceil(FACTOR).max(LEGAL_BATCH);
        for start in failed.clone().step_by(part as usize) {
            // A board and the one before it may fail together, on two sides of a cut.
            if start > failed.start && !self.progress.is_decided() {
                self.legal_passes(
                    start - LEGAL_BATCH / 2..failed.end.min(start + LEGAL_BATCH / 2),
                )?;
            }
            self.check(start..failed.end.min(start + part))?;
        }
        if self.progress.is_decided() {
            return Ok(());
        }
        if self.large_passes(failed.clone(), limits)? {
            return fail(format!(
                "this program gives different results on the same input: it failed on the {} boards \
                 from {}, and then passed them.\nLook for an unset variable, a clock or a random number.",
                grouped(failed.end - failed.start),
                counting_order::board_at(failed.start)
            ));
        }
        self.progress.largest_batch.fetch_min(part, Relaxed);
        Ok(())
    }

    /// A failure ends the whole check.
    fn legal_passes(&mut self, batch: Range<u64>) -> Result<bool> {
        self.tester.limits = self.legal;
        let boards: Vec<Board> = batch.map(counting_order::board_at).collect();
        let Some(failed) = failure_on(&mut self.tester, &boards, true)? else { return Ok(true) };
        self.progress.end(Ok(failed));
        Ok(false)
    }

    /// Ten times its recent pace is generous, yet a hang is still noticed soon.
    fn limits_for(&self, size: u64) -> Limits {
        let pace = self.board_time.unwrap_or(self.legal.cpu / 10 / LEGAL_BATCH as u32);
        Limits::new(self.legal.cpu + 10 * size as u32 * pace, self.legal.memory + BATCH_ALLOWANCE)
    }

    fn large_passes(&mut self, batch: Range<u64>, limits: Limits) -> Result<bool> {
        self.tester.limits = limits;
        let input = Spool::read(counting_order::input(batch.clone()), "the boards")?;
        let answers = Spool::read(counting_order::answers(batch.clone()), "the answers")?;
        let outcome = self.tester.test(&Case::new("a batch", input, answers))?;
        if outcome.passed() {
            let measured = &outcome.run.measured;
            self.board_time =
                Some(measured.cpu.max(measured.own_time()) / (batch.end - batch.start) as u32);
        }
        Ok(outcome.passed())
    }
}
