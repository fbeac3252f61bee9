//! Runs a user's generator: plainly, with leaned draws, or on given ones.

use super::measure;
use super::recording::{self, CUT_FILE, DRAWS_FILE, LEAN_FILE, REPLAY_FILE};
use super::written;
use crate::error::{Error, Result};
use crate::judging::helper::{HELPER_LIMITS, Helper};
use crate::judging::stress::input::Input;
use crate::judging::stress::input_source::{Drawn, Dropped};
use crate::judging::stress::lean::{Lean, Shape};
use crate::judging::stress::plan::{Plan, Turn};
use crate::judging::values::Case;
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Runner};
use crate::text::spool::Spool;
use std::ffi::OsString;
use std::time::Duration;

/// A loop that retries may spin on chosen values, so such a run gets only this much time.
pub const TRIAL_TIME: Duration = Duration::from_secs(2);
/// It gets this much if it is for one of the largest inputs.
const LARGEST_TIME: Duration = Duration::from_secs(6);
const SEED_PLACEHOLDER: &str = "{seed}";

/// Nothing here changes once the survey has made it.
pub struct Generator<'a> {
    pub helper: &'a Helper,
    /// The generator gets these arguments with its seed.
    pub(super) words: Vec<String>,
    /// This is the value of `JUDGE_RESEED`, if the generator has a recorder.
    pub(super) reseed: Option<String>,
    /// A chosen raw 0 would print what no real run does.
    pub(super) avoids_raw_zero: bool,
    pub(super) shape: Shape,
    pub(super) plan: Plan,
}

/// This is what is known of an input besides its text.
#[derive(Clone)]
pub struct Seeded {
    pub seed: u64,
    /// The draws are in the form in which the recorder wrote them.
    pub draws: Spool,
    pub stderr: String,
    /// The generator wrote so many inputs, and this is one of them.
    pub choices: usize,
}

/// This says where the generator's random numbers come from.
#[derive(Clone, Copy)]
pub enum Draws<'a> {
    Real,
    /// The run may take this long.
    Leaned(&'a Lean, Duration),
    Replayed(&'a [u64]),
}

impl Generator<'_> {
    fn args(&self, seed: u64) -> Vec<OsString> {
        let seed = seed.to_string();
        let has_its_place = self.words.iter().any(|word| word.contains(SEED_PLACEHOLDER));
        let words = self.words.iter().map(|word| word.replace(SEED_PLACEHOLDER, &seed));
        words.chain((!has_its_place).then(|| seed.clone())).map(OsString::from).collect()
    }

    /// Hands `run` the job for one run, with this value of `JUDGE_RESEED`.
    pub(super) fn with_job<T>(
        &self,
        seed: u64,
        reseed: Option<&str>,
        draws: Draws,
        run: impl FnOnce(&Job) -> T,
    ) -> T {
        let environment =
            reseed.map(|reseed| recording::environment(seed, reseed, self.avoids_raw_zero));
        let (args, environment) = (self.args(seed), environment.unwrap_or_default());
        let job = Job {
            args: &args,
            environment: &environment,
            may_fork: true,
            ..Job::new(HELPER_LIMITS)
        };
        let (name, numbers, time) = match draws {
            Draws::Real => return run(&job),
            Draws::Leaned(lean, time) => {
                (LEAN_FILE, recording::to_file(&self.shape.numbers(lean)), time)
            }
            Draws::Replayed(values) => (REPLAY_FILE, recording::to_file(values), TRIAL_TIME),
        };
        run(&Job { files: Some(&[(name, &numbers)]), limits: Limits::generous(time), ..job })
    }

    /// Runs the generator. Gives `None` if the recorder cut the run off.
    pub fn generate(
        &self,
        runner: &mut Runner,
        seed: u64,
        draws: Draws,
    ) -> Result<Option<Input<Seeded>>> {
        let run = self.with_job(seed, self.reseed.as_deref(), draws, |job| {
            self.helper.run_for_output(runner, job, &format!("on seed {seed}"))
        })?;
        if matches!(draws, Draws::Leaned(..)) && runner.left_file(CUT_FILE)?.is_some() {
            return Ok(None);
        }
        let (mut input, choices) = written::input_of(&self.helper.title, runner, &run, seed)?;
        input.end_last_line()?;
        let recorded = if self.reseed.is_some() { runner.left_file(DRAWS_FILE)? } else { None };
        let (recorded, (extent, words)) = (recorded.unwrap_or_default(), measure::extent(&input)?);
        let made_from = if matches!(draws, Draws::Real) { "" } else { "an input made from " };
        Ok(Some(Input {
            size: [words, input.len()],
            digest: input.digest()?,
            extent,
            // One number can break no promise but its range.
            is_certain: matches!(draws, Draws::Real)
                || (extent.length == 1 && recording::is_one_stated_draw(&recorded)),
            is_shrunk: matches!(draws, Draws::Replayed(_)),
            form: Seeded { seed, draws: recorded, stderr: run.stderr, choices },
            case: Case { name: format!("{made_from}seed {seed}"), input, ..Case::default() },
        }))
    }

    /// Only a plain run that fails is an error.
    pub fn take_turn(&self, runner: &mut Runner, turn: &Turn) -> Result<Drawn<Seeded>> {
        let time = match (turn.has_plain_values, turn.is_largest) {
            (true, _) => HELPER_LIMITS.cpu,
            (false, true) => LARGEST_TIME,
            (false, false) => TRIAL_TIME,
        };
        let draws = turn.lean.as_ref().map_or(Draws::Real, |lean| Draws::Leaned(lean, time));
        Ok(match self.generate(runner, turn.seed, draws) {
            Ok(Some(input)) => Drawn::Input(
                Input { is_certain: input.is_certain || turn.has_plain_values, ..input }.into(),
            ),
            Ok(None) => Drawn::Dropped(Dropped::Cut),
            Err(error @ Error::Overrun(_)) => Drawn::Dropped(Dropped::TooLarge(error)),
            Err(error) if turn.lean.is_some() => Drawn::Dropped(Dropped::Failed(error)),
            Err(error) => return Err(error),
        })
    }
}
