//! Runs a user's generator, on a seed or on given draws.

use super::history::{InputHistory, Made, Seeded};
use super::recording::{self, ASK_FOR_SEEDINGS, DRAWS_FILE, REPLAY_FILE};
use super::written;
use crate::error::{Result, fail};
use crate::judging::helper::{HELPER_LIMITS, Helper};
use crate::judging::run::Programs;
use crate::judging::stress::input::Input;
use crate::judging::stress::smallest::Shrinker;
use crate::judging::values::Case;
use crate::parallel::{lock, parallel_map};
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Runner};
use crate::text::spool::Spool;
use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, BufRead};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// One replay may take this much of the programs' own time, and so may each search of further
/// seeds.
pub const TRIAL_TIME: Duration = Duration::from_secs(2);
const SEED_PLACEHOLDER: &str = "{seed}";
const SEEDS_FOR_DOUBTS: u64 = 200;

pub struct Generator<'a> {
    pub helper: &'a Helper,
    pub programs: &'a Programs,
    /// The generator gets these arguments with its seed.
    words: Vec<String>,
    pub first_seed: u64,
    /// This is the value of `JUDGE_RESEED`, if the generator has a recorder.
    reseed: Option<String>,
    history: Mutex<InputHistory>,
}

/// A replay uses these draws in place of random ones.
pub struct Replay<'a> {
    pub values: &'a [u64],
    pub avoids_raw_zero: bool,
}

impl<'a> Generator<'a> {
    pub fn new(
        programs: &'a Programs,
        words: Vec<String>,
        first_seed: u64,
    ) -> Result<Generator<'a>> {
        let Some(helper) = &programs.generator else { return fail("GENERATOR is missing") };
        let mut generator = Generator {
            helper,
            programs,
            words,
            first_seed,
            reseed: None,
            history: Mutex::default(),
        };
        if helper.program.built().is_some_and(|built| built.records_draws()) {
            let reseed = generator.find_out_how_it_seeds();
            generator.reseed = Some(reseed.map_err(|error| generator.with_hint_on_size(error))?);
        }
        Ok(generator)
    }

    fn find_out_how_it_seeds(&self) -> Result<String> {
        let environment = recording::environment(self.first_seed, ASK_FOR_SEEDINGS, false);
        let seedings = |&seed: &u64| {
            let mut runner = Runner::new()?;
            let job = Job {
                args: &self.args(seed),
                environment: &environment,
                ..Job::new(HELPER_LIMITS)
            };
            self.helper.run(&mut runner, &job, &format!("on seed {seed}"))?;
            recording::seedings(&runner)
        };
        let (first, other) = (self.first_seed, self.first_seed.wrapping_add(1));
        let chosen: Vec<Vec<u64>> =
            parallel_map(&[first, other, first], seedings)?.into_iter().collect::<Result<_>>()?;
        Ok(recording::reseeding(&std::array::from_fn(|run| chosen[run].clone())))
    }

    fn args(&self, seed: u64) -> Vec<OsString> {
        let seed = seed.to_string();
        let has_its_place = self.words.iter().any(|word| word.contains(SEED_PLACEHOLDER));
        let words = self.words.iter().map(|word| word.replace(SEED_PLACEHOLDER, &seed));
        words.chain((!has_its_place).then(|| seed.clone())).map(OsString::from).collect()
    }

    pub fn history(&self) -> MutexGuard<'_, InputHistory> {
        lock(&self.history)
    }

    /// Runs the generator. The input has no answer yet.
    pub fn generate(&self, runner: &mut Runner, seed: u64, replay: Option<Replay>) -> Result<Made> {
        let avoids_raw_zero = replay.as_ref().is_some_and(|replay| replay.avoids_raw_zero);
        let environment = self
            .reseed
            .as_ref()
            .map(|reseed| recording::environment(seed, reseed, avoids_raw_zero));
        let (args, environment) = (self.args(seed), environment.unwrap_or_default());
        let mut job = Job { args: &args, environment: &environment, ..Job::new(HELPER_LIMITS) };
        let mut name = format!("seed {seed}");
        let is_replayed = replay.is_some();
        let values = replay.map(|replay| recording::to_replay(replay.values));
        let files = values.as_ref().map(|values| [(REPLAY_FILE, values)]);
        if let Some(files) = &files {
            // A loop that retries may spin on changed draws.
            job = Job { files: Some(files), limits: Limits::generous(TRIAL_TIME), ..job };
            name = format!("an input made from {name}");
        }
        let run = self.helper.run_for_output(runner, &job, &format!("on seed {seed}"))?;
        let (mut input, choices) = written::input_of(&self.helper.title, runner, &run, seed)?;
        input.end_last_line()?;
        let draws = if self.reseed.is_some() { runner.left_file(DRAWS_FILE)? } else { None };
        let input = Input {
            form: Seeded {
                seed,
                draws: draws.unwrap_or_default(),
                digest: input.digest()?,
                is_replayed,
            },
            size: [count_words(&input)?, input.len()],
            case: Case { name, input, ..Case::default() },
        };
        Ok(Made { input, stderr: self.helper.program.in_users_terms(&run.stderr), choices })
    }

    pub fn for_seed(&self, runner: &mut Runner, seed: u64) -> Result<Input<Seeded>> {
        let made = self.generate(runner, seed, None)?;
        self.history().add(&made);
        Ok(made.input)
    }

    /// A candidate that gets no answer is skipped: there is a true failure to report already.
    pub fn fails(&self, shrinker: &mut Shrinker<Seeded>, mut input: Input<Seeded>) -> bool {
        let may_be_illegal =
            self.history().keeps_numbers_apart && repeats_a_number(&input.case.input);
        !may_be_illegal
            && self.programs.answer(shrinker.reruns.runner(), &mut input.case).is_ok()
            && shrinker.fails(input)
    }

    /// Tries further seeds while every input so far was empty, or every answer the same.
    pub fn dispel_doubts(&self, runner: &mut Runner) -> Result<()> {
        let is_in_doubt = || {
            !self.history().has_printed
                || self.programs.reference.as_ref().is_some_and(|r| !r.has_varied())
        };
        let (end, tried) = (runner.time_used() + TRIAL_TIME, self.history().seeds as u64);
        for turn in tried..SEEDS_FOR_DOUBTS {
            if !is_in_doubt() || runner.time_used() > end {
                break;
            }
            let _ = self
                .for_seed(runner, self.first_seed.wrapping_add(turn))
                .and_then(|mut input| self.programs.answer(runner, &mut input.case));
        }
        if !self.history().has_printed {
            let title = &self.helper.title;
            return fail(format!(
                "{title} gave an empty input for every seed. It must print the input, or write it to one file"
            ));
        }
        Ok(())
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

/// Says whether some line has the same number twice.
pub fn repeats_a_number(text: &Spool) -> bool {
    text.reader(0).split(b'\n').map_while(io::Result::ok).any(|line| {
        let line = String::from_utf8_lossy(&line);
        let mut seen: HashSet<&str> = HashSet::new();
        line.split_whitespace().any(|word| word.parse::<f64>().is_ok() && !seen.insert(word))
    })
}
