//! `judge stress --all`: every board, in batches far larger than the statement allows.
//!
//! A batch that fails proves nothing, since it is not legal input. It is split until an input of
//! at most ten boards fails, or until all its parts pass, which shows that its size was the cause.

use super::attempt::{Attempt, judge_boards, judge_case};
use crate::error::{Context, Result, fail};
use crate::puzzles::board::{Board, MOST_BOARDS};
use crate::puzzles::space::{self, BOARD_COUNT};
use crate::puzzles::{Problem, cases};
use crate::report::progress::{bar, status};
use crate::report::{grouped, note, say};
use crate::runner::desk::Desk;
use crate::runner::limits::{Limits, MIB};
use crate::runner::on_interrupt;
use crate::runner::verdict::Outcome;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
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

/// How a search for a failing input ended.
pub enum Search {
    /// With what was checked, for the last line.
    Passed(String),
    Failed(Vec<Board>, Box<Outcome>),
}

struct Sweep<'a> {
    attempt: &'a Attempt,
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

pub fn last_words(summary: &str) {
    status("");
    let _ = say(format!("\nStopped early: {summary}"));
}

pub fn check_all(attempt: &Attempt, desk: &mut Desk, time: Option<Duration>) -> Result<Search> {
    let checked = Arc::new(AtomicU64::new(0));
    let sweep = Sweep {
        attempt,
        started: Instant::now(),
        time,
        unclaimed: AtomicU64::new(0),
        checked: checked.clone(),
        largest_batch: AtomicU64::new(LARGEST_BATCH),
        ending: OnceLock::new(),
    };
    on_interrupt(move || last_words(&how_far(checked.load(Relaxed))));
    say(format!("checking {} boards", grouped(BOARD_COUNT)))?;
    // The golden cases find most mistakes at once, and some that counting order would not.
    for case in cases::built_in(Problem::Hdu2514).into_iter().take_while(|_| !sweep.is_over()) {
        let outcome = judge_case(desk, &case)?;
        if !outcome.passed() {
            return Ok(Search::Failed(case.boards, Box::new(outcome)));
        }
    }
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            let work = || sweep.work().unwrap_or_else(|error| sweep.end(Err(error)));
            if let Err(error) =
                thread::Builder::new().spawn_scoped(scope, work).at("cannot start a thread")
            {
                sweep.end(Err(error));
            }
        }
    });
    status("");
    let (checked, largest) = (sweep.checked.load(Relaxed), sweep.largest_batch.load(Relaxed));
    if let Some(ending) = sweep.ending.into_inner() {
        return ending;
    }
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
    Ok(Search::Passed(match checked {
        BOARD_COUNT => format!("all {} boards passed", grouped(BOARD_COUNT)),
        _ => format!("so far, stopped early: {}", how_far(checked)),
    }))
}

impl Sweep<'_> {
    fn end(&self, ending: Result<Search>) {
        let _ = self.ending.set(ending);
    }

    fn is_over(&self) -> bool {
        self.ending.get().is_some()
            || self.largest_batch.load(Relaxed) < SMALLEST_USEFUL_BATCH
            || self.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    fn work(&self) -> Result<()> {
        let mut worker = Worker { sweep: self, desk: self.attempt.desk()?, board_time: None };
        let (mut size, mut start_up) = (LEGAL_BATCH, Duration::MAX);
        while !self.is_over() {
            size = size.min(self.largest_batch.load(Relaxed));
            let (start, began) = (self.unclaimed.fetch_add(size, Relaxed), Instant::now());
            if start >= BOARD_COUNT {
                break;
            }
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
}

struct Worker<'a> {
    sweep: &'a Sweep<'a>,
    desk: Desk<'a>,
    /// CPU time a board in the last large batch that passed.
    board_time: Option<Duration>,
}

impl Worker<'_> {
    fn check(&mut self, batch: Range<u64>) -> Result<()> {
        let size = batch.end - batch.start;
        if self.sweep.is_over() {
            return Ok(());
        }
        if self.passes(batch.clone())? {
            self.sweep.checked.fetch_add(size, Relaxed);
        } else if size > LEGAL_BATCH {
            self.split(batch)?;
        }
        Ok(())
    }

    fn split(&mut self, batch: Range<u64>) -> Result<()> {
        let part = (batch.end - batch.start).div_ceil(FACTOR).max(LEGAL_BATCH);
        for start in batch.clone().step_by(part as usize) {
            // A board and the one before it may fail together, on two sides of a cut.
            if start > batch.start && !self.sweep.is_over() {
                self.passes(start - LEGAL_BATCH / 2..batch.end.min(start + LEGAL_BATCH / 2))?;
            }
            self.check(start..batch.end.min(start + part))?;
        }
        if !self.sweep.is_over() {
            self.sweep.largest_batch.fetch_min(part, Relaxed);
        }
        Ok(())
    }

    /// If a legal input fails, that ends the sweep.
    fn passes(&mut self, batch: Range<u64>) -> Result<bool> {
        let (size, legal) = ((batch.end - batch.start) as u32, self.sweep.attempt.limits);
        if u64::from(size) <= LEGAL_BATCH {
            self.desk.limits = legal;
            let boards: Vec<Board> = batch.map(space::board_at).collect();
            let outcome = judge_boards(&mut self.desk, &boards)?;
            let passed = outcome.passed();
            if !passed {
                self.sweep.end(Ok(Search::Failed(boards, Box::new(outcome))));
            }
            return Ok(passed);
        }
        // Ten times its recent pace is generous, yet a hang is still noticed soon.
        let pace = self.board_time.unwrap_or(legal.cpu / 10 / LEGAL_BATCH as u32);
        self.desk.limits =
            Limits::new(legal.cpu + 10 * size * pace, legal.memory + BATCH_ALLOWANCE);
        let outcome = self.desk.judge(space::input(batch.clone()), space::answers(batch))?;
        if outcome.passed() {
            self.board_time = Some(outcome.measured.cpu / size);
        }
        Ok(outcome.passed())
    }
}
