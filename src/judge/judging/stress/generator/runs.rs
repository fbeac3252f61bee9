//! Runs a user's generator: plainly, with leaned draws, or on given ones.

use super::history::{InputHistory, Made, Seeded};
use super::lean::Lean;
use super::recording::{self, DRAWS_FILE, LEAN_FILE, REPLAY_FILE};
use super::repeats::PlainRuns;
use super::written;
use crate::error::Result;
use crate::judging::helper::{HELPER_LIMITS, Helper};
use crate::judging::run::Programs;
use crate::judging::stress::input::Input;
use crate::judging::values::Case;
use crate::parallel::lock;
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Runner};
use crate::text::spool::Spool;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// One replay may take this much of the programs' own time, and so may each search of further
/// seeds.
pub const TRIAL_TIME: Duration = Duration::from_secs(2);
/// A leaned run may take this long if it is for one of the largest inputs.
const LARGEST_TIME: Duration = Duration::from_secs(4);
const SEED_PLACEHOLDER: &str = "{seed}";

pub struct Generator<'a> {
    pub helper: &'a Helper,
    pub programs: &'a Programs,
    /// The generator gets these arguments with its seed.
    pub(super) words: Vec<String>,
    pub first_seed: u64,
    /// This is the value of `JUDGE_RESEED`, if the generator has a recorder.
    pub(super) reseed: Option<String>,
    /// The draws are leaned only if this is known.
    pub(super) leaning: Option<Leaning>,
    /// A chosen raw 0 would print what no real run does.
    pub(super) avoids_raw_zero: AtomicBool,
    pub(super) history: Mutex<InputHistory>,
    pub(super) plain_runs: Mutex<PlainRuns>,
}

/// This is what the first plain run has shown.
pub struct Leaning {
    pub is_large: bool,
    pub has_raw_draws: bool,
    /// That run's input waits here for the first turn.
    pub first_input: Mutex<Option<Input<Seeded>>>,
}

/// This says where the generator's random numbers come from.
#[derive(Clone, Copy)]
pub enum Draws<'a> {
    Real,
    Leaned(Lean),
    Replayed(&'a [u64]),
}

impl Draws<'_> {
    pub fn of(lean: Option<Lean>) -> Draws<'static> {
        lean.map_or(Draws::Real, Draws::Leaned)
    }
}

impl Generator<'_> {
    fn args(&self, seed: u64) -> Vec<OsString> {
        let seed = seed.to_string();
        let has_its_place = self.words.iter().any(|word| word.contains(SEED_PLACEHOLDER));
        let words = self.words.iter().map(|word| word.replace(SEED_PLACEHOLDER, &seed));
        words.chain((!has_its_place).then(|| seed.clone())).map(OsString::from).collect()
    }

    pub fn history(&self) -> MutexGuard<'_, InputHistory> {
        lock(&self.history)
    }

    /// Hands `run` the job for one run, with this value of `JUDGE_RESEED`.
    pub(super) fn with_job<T>(
        &self,
        seed: u64,
        reseed: Option<&str>,
        draws: Draws,
        run: impl FnOnce(&Job) -> T,
    ) -> T {
        let avoids_raw_zero = self.avoids_raw_zero.load(Relaxed);
        let environment =
            reseed.map(|reseed| recording::environment(seed, reseed, avoids_raw_zero));
        let (args, environment) = (self.args(seed), environment.unwrap_or_default());
        let job = Job { args: &args, environment: &environment, ..Job::new(HELPER_LIMITS) };
        // A loop that retries may spin on chosen draws, so such a run gets less time.
        let (name, numbers, time) = match draws {
            Draws::Real => return run(&job),
            Draws::Leaned(lean) => (
                LEAN_FILE,
                recording::to_file(&lean.numbers()),
                if lean.is_largest() { LARGEST_TIME } else { TRIAL_TIME },
            ),
            Draws::Replayed(values) => (REPLAY_FILE, recording::to_file(values), TRIAL_TIME),
        };
        run(&Job { files: Some(&[(name, &numbers)]), limits: Limits::generous(time), ..job })
    }

    /// Runs the generator. The input has no answer yet.
    pub fn generate(&self, runner: &mut Runner, seed: u64, draws: Draws) -> Result<Made> {
        let run = self.with_job(seed, self.reseed.as_deref(), draws, |job| {
            self.helper.run_for_output(runner, job, &format!("on seed {seed}"))
        })?;
        let (mut input, choices) = written::input_of(&self.helper.title, runner, &run, seed)?;
        input.end_last_line()?;
        let recorded = if self.reseed.is_some() { runner.left_file(DRAWS_FILE)? } else { None };
        let made_from = if matches!(draws, Draws::Real) { "" } else { "an input made from " };
        let input = Input {
            form: Seeded {
                seed,
                draws: recorded.unwrap_or_default(),
                digest: input.digest()?,
                lean: if let Draws::Leaned(lean) = draws { Some(lean) } else { None },
                is_replayed: matches!(draws, Draws::Replayed(_)),
            },
            size: [count_words(&input)?, input.len()],
            case: Case { name: format!("{made_from}seed {seed}"), input, ..Case::default() },
        };
        Ok(Made { input, stderr: self.helper.program.in_users_terms(&run.stderr), choices })
    }

    /// Works like `generate`, and remembers the input. A leaned run that fails is nobody's fault, and
    /// gives `None`.
    pub fn for_seed(
        &self,
        runner: &mut Runner,
        seed: u64,
        lean: Option<Lean>,
    ) -> Result<Option<Input<Seeded>>> {
        self.history().largest_runs += usize::from(lean.is_some_and(|lean| lean.is_largest()));
        let made = match self.generate(runner, seed, Draws::of(lean)) {
            Ok(made) => made,
            Err(error) if lean.is_none() => return Err(error),
            Err(_) => {
                self.history().dropped += 1;
                return Ok(None);
            }
        };
        if lean.is_none() {
            lock(&self.plain_runs).add(&made.input);
        }
        self.history().add(&made);
        Ok(Some(made.input))
    }
}

fn count_words(text: &Spool) -> Result<u64> {
    let (mut words, mut is_in_word) = (0, false);
    text.each_piece(|piece| {
        for byte in piece {
            words += u64::from(!is_in_word && !byte.is_ascii_whitespace());
            is_in_word = !byte.is_ascii_whitespace();
        }
    })?;
    Ok(words)
}
