//! A user's checker, generator or reference. Its failure is an error, never a verdict.

use super::values::snippet;
use crate::error::{Error, Result, fail};
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Run, Runner};
use crate::text::spool::Spool;
use crate::toolchain::Program;
use std::sync::OnceLock;
use std::time::Duration;

/// A helper gets at least these limits for one run.
pub const HELPER_LIMITS: Limits = Limits::generous(Duration::from_secs(10));

pub struct Helper {
    /// The title reads like "the checker check.py".
    pub title: String,
    pub program: Program,
    /// A trial run shows whether an executable writes its output to a file.
    writes_a_file: OnceLock<bool>,
}

impl Helper {
    pub fn new(title: String, program: Program) -> Helper {
        Helper { title, program, writes_a_file: OnceLock::new() }
    }

    /// Fails if the helper could not start or exceeded a limit. `context` is for the error.
    pub fn run(&self, runner: &mut Runner, job: &Job, context: &str) -> Result<Run> {
        let run = self.program.run(runner, job).map_err(|error| match error {
            Error::Message(cause) => Error::Message(format!("{}, {context}: {cause}", self.title)),
            other => other,
        })?;
        match run.overrun() {
            Some(overrun) if run.is_late() => {
                Err(Error::Timeout(self.message(&overrun, context, &run)))
            }
            Some(overrun) => self.error(&overrun, context, &run),
            None => Ok(run),
        }
    }

    /// Fails unless the run ends well. If the helper printed nothing and left one file, that is its
    /// stdout.
    pub fn run_for_output(&self, runner: &mut Runner, job: &Job, context: &str) -> Result<Run> {
        let in_scratch = Job { files: job.files.or(Some(&[])), ..job.clone() };
        // An executable starts in the user's folder, unless it would write a file there.
        let needs_scratch = self.program.built().is_some()
            || job.files.is_some()
            || *self.writes_a_file.get_or_init(|| {
                let trial = self.program.run(runner, &in_scratch);
                trial.is_ok_and(|run| run.stdout.is_blank() && !run.new_files.is_empty())
            });
        let mut run = self.run(runner, if needs_scratch { &in_scratch } else { job }, context)?;
        if !run.succeeded() {
            return self.error(&format!("ended with {}", run.measured.ending), context, &run);
        }
        let file: Option<Spool> = match &run.new_files[..] {
            [name] if run.stdout.is_blank() => runner.left_file(name)?,
            _ => None,
        };
        run.stdout = file.as_ref().unwrap_or(&run.stdout).as_loaded()?;
        Ok(run)
    }

    pub fn error<T>(&self, what_it_did: &str, context: &str, run: &Run) -> Result<T> {
        fail(self.message(what_it_did, context, run))
    }

    fn message(&self, what_it_did: &str, context: &str, run: &Run) -> String {
        let mut lines = vec![format!("{} {what_it_did} {context}", self.title)];
        lines.extend(snippet::of_stderr(&self.program.stderr_of(run)).into_iter().skip(1));
        lines.join("\n")
    }
}
