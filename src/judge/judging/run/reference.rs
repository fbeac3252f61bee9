//! The user's program that gives the right answers, and the checks that it deserves that trust.

use super::attempt::{Attempt, NamedFiles};
use crate::error::{Result, fail};
use crate::judging::check::Check;
use crate::judging::helper::{HELPER_LIMITS, Helper};
use crate::judging::values::{Case, Verdict};
use crate::parallel::lock;
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Run, Runner};
use crate::text::spool::Spool;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

const TIME_FACTOR: u32 = 10;
/// A reference that tosses a coin agrees with itself half the time, so once is too few.
const CONFIRMATIONS: usize = 3;

pub struct Reference {
    helper: Helper,
    limits: Limits,
    files: Option<NamedFiles>,
    check: Arc<Check>,
    has_said_anything: AtomicBool,
    /// This holds the digests of its first two different answers.
    answers: Mutex<BTreeSet<u64>>,
}

impl Reference {
    pub fn new(helper: Helper, attempt: &Attempt) -> Reference {
        let time = HELPER_LIMITS.cpu.max(attempt.limits.cpu * TIME_FACTOR);
        let memory = HELPER_LIMITS.memory.max(attempt.limits.memory);
        let limits = Limits { memory, ..Limits::generous(time) };
        Reference {
            helper,
            limits,
            files: attempt.files.clone(),
            check: attempt.check.clone(),
            has_said_anything: false.into(),
            answers: Mutex::default(),
        }
    }

    /// Gives the case an answer, unless it has one.
    pub fn answer(&self, runner: &mut Runner, case: &mut Case) -> Result<()> {
        if case.answer.is_none() {
            case.answer = Some(self.run(runner, case)?.stdout);
        }
        Ok(())
    }

    fn run(&self, runner: &mut Runner, case: &Case) -> Result<Run> {
        let given = self.files.as_ref().map(|files| [(files.input.as_str(), &case.input)]);
        let files = given.as_ref().map(|given| &given[..]);
        let job = Job { stdin: case.input.clone(), files, ..Job::new(self.limits) };
        let mut run = self.helper.run_for_output(runner, &job, &format!("on {}", case.name))?;
        if let Some(files) = &self.files {
            if let Some(written) = runner.left_file(&files.output)? {
                run.stdout = written.as_loaded()?;
            }
        }
        self.has_said_anything.fetch_or(!run.stdout.is_blank(), Relaxed);
        if lock(&self.answers).len() < 2 {
            let digest = run.stdout.digest()?;
            lock(&self.answers).insert(digest);
        }
        Ok(run)
    }

    pub fn has_said_anything(&self) -> bool {
        self.has_said_anything.load(Relaxed)
    }

    /// Fails if the answers so far are no ground for a verdict. The attempt's output was wrong on
    /// `blamed`, by an answer from here.
    pub fn validate(&self, runner: &mut Runner, blamed: Option<&Case>) -> Result<()> {
        if !lock(&self.answers).is_empty() && !self.has_said_anything() {
            return fail(format!(
                "{} gave an empty answer for every input. It must print the answer, or write it to one file",
                self.helper.title
            ));
        }
        blamed.map_or(Ok(()), |case| self.confirm(runner, case))
    }

    /// Before an attempt is blamed for differing from `case`'s answer, that answer must come again.
    fn confirm(&self, runner: &mut Runner, case: &Case) -> Result<()> {
        let (title, name) = (&self.helper.title, &case.name);
        for _ in 0..CONFIRMATIONS {
            let run = self.run(runner, case)?;
            if run.ignored_stdin && self.files.is_none() {
                self.refuse_if_it_reads_elsewhere(runner, case)?;
            }
            if self.check.check(runner, case, &run.stdout)?.verdict != Verdict::Accepted {
                return fail(format!(
                    "{title} disagrees with itself on {name}: run again, it gave another answer. \
                     Look there for an unset variable, a clock or a random number"
                ));
            }
        }
        Ok(())
    }

    /// The reference has left its stdin untouched on this case.
    fn refuse_if_it_reads_elsewhere(&self, runner: &mut Runner, case: &Case) -> Result<()> {
        let clue = match self.helper.program.built() {
            Some(built) => built
                .source()
                .line_opening_a_file()
                .map(|line| format!("its line {line} opens a file")),
            // A program that opens `/dev/stdin` leaves it untouched too, but its answers vary.
            None if self.helper.program.names_a_file_call() => {
                let on_nothing =
                    self.run(runner, &Case { input: Spool::default(), ..case.clone() });
                let is_constant = on_nothing.is_ok() && lock(&self.answers).len() == 1;
                is_constant
                    .then(|| "it gives the same answer with no input, so it may open a file".into())
            }
            None => None,
        };
        clue.map_or(Ok(()), |clue| {
            fail(format!(
                "{} never read its input on {}, and {clue}. Remove that, or name the files with --files IN,OUT",
                self.helper.title, case.name
            ))
        })
    }
}
