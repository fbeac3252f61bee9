//! Finds a failing input in a source, and keeps the smallest of those that the source offers.

use crate::error::{Context, Result};
use crate::judging::attempt::Attempt;
use crate::judging::cases::Case;
use crate::judging::tester::{Outcome, Tester};
use crate::report::progress::status;
use crate::report::{plural, say};
use crate::runner::host::on_interrupt;
use crate::runner::run::Runner;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

const SHRINK_TIME: Duration = Duration::from_secs(20);

pub trait InputSource: Sync {
    /// What the source needs to make smaller inputs from this one.
    type Form: Send;

    /// How many threads may draw at once.
    fn workers(&self) -> usize;

    /// Turns count from 0.
    fn draw(&self, turn: u64, runner: &mut Runner) -> Result<Input<Self::Form>>;

    fn shrink(&self, shrinker: &mut Shrinker<Self::Form>) -> Result<()>;

    /// Its size in words, such as "1 board with 2 givens".
    fn describe(&self, input: &Input<Self::Form>) -> String;

    /// Follows the count of inputs that passed.
    fn tally(&self) -> String {
        String::new()
    }

    /// What the user should know of the inputs, a line each.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }
}

pub struct Input<Form> {
    pub case: Case,
    pub form: Form,
    /// The first number matters most.
    pub size: [u64; 2],
}

pub struct Found<Form> {
    pub input: Input<Form>,
    pub outcome: Outcome,
}

pub enum Search<Form> {
    /// With what was checked, for the last line.
    Passed(String),
    Failed {
        found: Box<Found<Form>>,
        others_passed: bool,
    },
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub fn in_parallel<T: Send>(workers: usize, work: impl Fn() -> T + Sync) -> Result<Vec<T>> {
    thread::scope(|scope| {
        // This thread is one of the workers.
        let others = (1..workers).map(|_| thread::Builder::new().spawn_scoped(scope, &work));
        let others: Vec<_> = others.collect::<std::io::Result<_>>().at("cannot start a thread")?;
        let mut results = vec![work()];
        for other in others {
            results.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        Ok(results)
    })
}

pub fn say_stopped_early(summary: &str) {
    status("");
    let _ = say(format!("\nStopped early: {summary}"));
}

pub fn at_random<S: InputSource>(
    attempt: &Attempt,
    source: &S,
    time: Duration,
) -> Result<Search<S::Form>> {
    let started = Instant::now();
    let next_turn = AtomicU64::new(0);
    let passed = AtomicU64::new(0);
    let is_over = AtomicBool::new(false);
    let summary =
        || format!("{} passed{}", plural(passed.load(Relaxed), "random input"), source.tally());
    // `turn` is left at the one that ended the work.
    let work = |turn: &mut u64| -> Result<Option<Found<S::Form>>> {
        let mut tester = attempt.tester()?;
        while !is_over.load(Relaxed) {
            *turn = next_turn.fetch_add(1, Relaxed);
            let input = source.draw(*turn, &mut tester.runner)?;
            let outcome = tester.test(&input.case)?;
            if !outcome.passed() {
                return Ok(Some(Found { input, outcome }));
            }
            passed.fetch_add(1, Relaxed);
            let so_far = summary();
            status(&so_far);
            on_interrupt(move || say_stopped_early(&so_far));
            if started.elapsed() >= time {
                break;
            }
        }
        Ok(None)
    };
    let endings = in_parallel(source.workers(), || {
        let mut turn = 0;
        let ending = work(&mut turn).transpose();
        is_over.store(true, Relaxed);
        Some((turn, ending?))
    })?;
    // The earliest turn wins, so that a seed gives the same report on any number of cores.
    match endings.into_iter().flatten().min_by_key(|&(turn, _)| turn) {
        Some((turn, found)) => {
            Ok(Search::Failed { found: Box::new(found?), others_passed: turn > 0 })
        }
        None => Ok(Search::Passed(summary())),
    }
}

pub struct Shrinker<'a, Form> {
    pub tester: Tester<'a>,
    pub smallest: Found<Form>,
    pub(super) started: Instant,
}

impl<'a, Form> Shrinker<'a, Form> {
    pub fn new(tester: Tester<'a>, smallest: Found<Form>) -> Self {
        Shrinker { tester, smallest, started: Instant::now() }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.started.elapsed() > SHRINK_TIME
    }

    /// Whether the input earns the same verdict. Once time is out, none does.
    pub fn fails(&mut self, input: Input<Form>) -> Result<bool> {
        if self.is_out_of_time() {
            return Ok(false);
        }
        let outcome = self.tester.test(&input.case)?;
        let fails = outcome.verdict == self.smallest.outcome.verdict;
        if fails && input.size <= self.smallest.input.size {
            self.smallest = Found { input, outcome };
        }
        Ok(fails)
    }
}
