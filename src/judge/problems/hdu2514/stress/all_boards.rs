//! `judge stress --all`: every board, in batches far larger than the statement allows.
//!
//! A batch that fails proves nothing, since it is not legal input. It is split until an input of
//! at most ten boards fails. If all its parts pass and it fails again, its size was the cause.

use super::counting_order::{self, BOARD_COUNT};
use super::shrink::input_of;
use crate::error::{Result, fail};
use crate::judging::run::{Attempt, Tester};
use crate::judging::stress::{Found, say_if_interrupted};
use crate::judging::values::{Case, Conclusion, Verdict};
use crate::parallel::{cores, lock, parallel_map};
use crate::problems::hdu2514::board::{Board, MOST_BOARDS};
use crate::problems::hdu2514::cases;
use crate::runner::limits::{Limits, MIB};
use crate::terminal::progress::{bar, status};
use crate::terminal::{grouped, note, say};
use crate::text::spool::Spool;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

const LEGAL_BATCH: u64 = MOST_BOARDS as u64;
/// Batches grow by this factor, and are split into this many parts.
const FACTOR: u64 = 4;
const LARGEST_BATCH: u64 = LEGAL_BATCH * FACTOR.pow(7);
/// With smaller batches, most of the time would go on starting the program.
const SMALLEST_USEFUL_BATCH: u64 = 1000;
/// Batches stop growing once their boards take this long, so that progress stays visible.
const BATCH_TIME: Duration = Duration::from_millis(500);
/// A batch gets this much more memory, for programs that read all of it before they answer.
const BATCH_ALLOWANCE: u64 = 256 * MIB;

type MaybeFound = Option<Box<Found<Vec<Board>>>>;

pub enum Sweep {
    Passed(Conclusion),
    /// Turns count from 0. Each takes one golden case, or one batch.
    Failed {
        turn: u64,
        found: Box<Found<Vec<Board>>>,
    },
}

struct AllBoards {
    /// These come first. They find most mistakes at once, and some that counting order would not.
    golden: Vec<Case>,
    progress: Mutex<Progress>,
}

/// The workers share this.
struct Progress {
    unclaimed: u64,
    checked: u64,
    next_batch: u64,
    largest_batch: u64,
    /// No batch has taken less than this, which is mostly the program's start.
    start_up: Duration,
    /// This is the time for one board in the last large batch that passed.
    board_time: Option<Duration>,
}

pub fn check(attempt: &Attempt, time: Option<Duration>) -> Result<Sweep> {
    say(format!("checking {} boards", grouped(BOARD_COUNT)))?;
    let progress = Progress {
        unclaimed: 0,
        checked: 0,
        next_batch: LEGAL_BATCH,
        largest_batch: LARGEST_BATCH,
        start_up: Duration::MAX,
        board_time: None,
    };
    let all = AllBoards { golden: cases::built_in(), progress: Mutex::new(progress) };
    let (started, next_turn, is_decided) =
        (Instant::now(), AtomicU64::new(0), AtomicBool::new(false));
    let work = |tester: &mut Tester| loop {
        say_if_interrupted(all.so_far());
        let turn = next_turn.fetch_add(1, Relaxed);
        let checked = Worker { all: &all, tester, is_decided: &is_decided }.take(turn)?;
        if let Some(ending) = checked.transpose() {
            is_decided.store(true, Relaxed);
            return Some((turn, ending));
        }
        status(&bar(all.progress().checked.max(1), BOARD_COUNT, started.elapsed()));
        if is_decided.load(Relaxed) || time.is_some_and(|time| started.elapsed() >= time) {
            return None;
        }
    };
    let endings = parallel_map(&vec![(); cores()], |()| Ok(work(&mut Tester::new(attempt)?)))?;
    status("");
    let endings: Vec<_> = endings.into_iter().collect::<Result<_>>()?;
    // The earliest turn wins, so that the report is the same on any number of cores.
    match endings.into_iter().flatten().min_by_key(|&(turn, _)| turn) {
        Some((turn, found)) => Ok(Sweep::Failed { turn, found: found? }),
        None => Ok(Sweep::Passed(Conclusion::new(Verdict::Accepted, all.summary()?))),
    }
}

impl AllBoards {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        lock(&self.progress)
    }

    fn claim(&self) -> Range<u64> {
        let mut progress = self.progress();
        let start = progress.unclaimed;
        progress.unclaimed =
            BOARD_COUNT.min(start + progress.next_batch.min(progress.largest_batch));
        start..progress.unclaimed
    }

    fn summary(&self) -> Result<String> {
        let Progress { checked, largest_batch, .. } = *self.progress();
        if largest_batch < LARGEST_BATCH {
            let most = grouped(largest_batch);
            note(format!("this program cannot take the largest batches, so it got {most} at most"));
        }
        match checked {
            0 => fail(
                "time ran out before any board was counted, so there is no verdict; give more --seconds",
            ),
            BOARD_COUNT => Ok(format!("all {} boards passed", grouped(BOARD_COUNT))),
            _ => Ok(format!("so far, stopped early: {}", self.so_far())),
        }
    }

    fn so_far(&self) -> String {
        let (checked, all) = (grouped(self.progress().checked), grouped(BOARD_COUNT));
        format!("{checked} of {all} boards passed; the rest are unchecked")
    }
}

struct Worker<'a> {
    all: &'a AllBoards,
    tester: &'a mut Tester,
    /// There will be no AC, so even a batch that failed may be left unexplained.
    is_decided: &'a AtomicBool,
}

impl Worker<'_> {
    /// Gives `None` if no board is left.
    fn take(&mut self, turn: u64) -> Option<Result<MaybeFound>> {
        match self.all.golden.get(turn as usize) {
            Some(case) => Some(self.try_legal(&cases::boards_of(case))),
            None => Some(self.all.claim())
                .filter(|batch| !batch.is_empty())
                .map(|batch| self.check_and_pace(batch)),
        }
    }

    fn check_and_pace(&mut self, batch: Range<u64>) -> Result<MaybeFound> {
        let (size, before) = (batch.end - batch.start, self.tester.runner.time_used());
        let failing = self.check(batch)?;
        let took = self.tester.runner.time_used() - before;
        let mut progress = self.all.progress();
        progress.start_up = progress.start_up.min(took);
        if took < progress.start_up + BATCH_TIME {
            progress.next_batch = progress.next_batch.max(size * FACTOR);
        }
        Ok(failing)
    }

    /// Does not watch the clock: a batch that has failed must be explained before any AC.
    fn check(&mut self, batch: Range<u64>) -> Result<MaybeFound> {
        let size = batch.end - batch.start;
        let limits = self.limits_for(size);
        if size <= LEGAL_BATCH {
            if let Some(found) = self.try_legal(&boards_in(batch))? {
                return Ok(Some(found));
            }
        } else if !self.large_passes(batch.clone(), limits)? {
            return self.explain(batch, limits);
        }
        self.all.progress().checked += size;
        Ok(None)
    }

    fn explain(&mut self, failed: Range<u64>, limits: Limits) -> Result<MaybeFound> {
        let part = (failed.end - failed.start).div_ceil(FACTOR).max(LEGAL_BATCH);
        for start in failed.clone().step_by(part as usize) {
            // A board and the one before it may fail together, on two sides of a cut.
            let across =
                start.saturating_sub(LEGAL_BATCH / 2)..failed.end.min(start + LEGAL_BATCH / 2);
            let mut failing = self.try_legal(&boards_in(across))?;
            if failing.is_none() {
                failing = self.check(start..failed.end.min(start + part))?;
            }
            if failing.is_some() || self.is_decided.load(Relaxed) {
                return Ok(failing);
            }
        }
        if self.large_passes(failed.clone(), limits)? {
            return fail(format!(
                "this program gives different results on the same input: it failed on the {} boards \
                 from {}, and then passed them.\nLook for an unset variable, a clock or a random number.",
                grouped(failed.end - failed.start),
                counting_order::board_at(failed.start)
            ));
        }
        if part < SMALLEST_USEFUL_BATCH {
            return fail(format!(
                "this program cannot take large batches: it fails when T is above {part} or so.\n\
                 That is not wrong, as T is at most {MOST_BOARDS}, but --all needs them. Answer each board \
                 as it is read,\nor leave out --all. So far {}.",
                self.all.so_far()
            ));
        }
        let mut progress = self.all.progress();
        progress.largest_batch = progress.largest_batch.min(part);
        Ok(None)
    }

    fn try_legal(&mut self, boards: &[Board]) -> Result<MaybeFound> {
        let input = input_of(boards);
        let outcome = self.tester.test(&input.case)?;
        Ok((!outcome.passed()).then(|| Found { input, outcome, is_verified: true }.into()))
    }

    /// Ten times its recent pace is generous, yet a hang is still noticed soon.
    fn limits_for(&self, size: u64) -> Limits {
        let legal = self.tester.attempt.limits;
        let pace = self.all.progress().board_time.unwrap_or(legal.cpu / 10 / LEGAL_BATCH as u32);
        Limits::new(legal.cpu + 10 * size as u32 * pace, legal.memory + BATCH_ALLOWANCE)
    }

    fn large_passes(&mut self, batch: Range<u64>, limits: Limits) -> Result<bool> {
        let input = Spool::read(counting_order::input(batch.clone()), "the boards")?;
        let answers = Spool::read(counting_order::answers(batch.clone()), "the answers")?;
        let outcome = self.tester.test_within(limits, &Case::new("a batch", input, answers))?;
        if outcome.passed() {
            let measured = &outcome.run.measured;
            let took = measured.cpu.max(measured.own_time());
            self.all.progress().board_time = Some(took / (batch.end - batch.start) as u32);
        }
        Ok(outcome.passed())
    }
}

fn boards_in(range: Range<u64>) -> Vec<Board> {
    range.map(counting_order::board_at).collect()
}
