//! A user's checker, generator or reference. Its failure is an error, never a verdict.

use super::snippet;
use crate::error::{Error, Result};
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Run, Runner};
use crate::text::spool::Spool;
use crate::toolchain::{Program, begins_uncaught_error};
use std::time::Duration;

/// A helper gets at least these limits for one run.
pub const HELPER_LIMITS: Limits = Limits::generous(Duration::from_secs(10));

pub struct Helper {
    /// The title reads like "the checker check.py".
    pub title: String,
    pub program: Program,
}

impl Helper {
    /// Fails if the helper could not start, exceeded a limit, or hid a crash. `context` is for the
    /// error. It runs in an empty folder, so that it cannot overwrite the user's files.
    pub fn run(&self, runner: &mut Runner, job: &Job, context: &str) -> Result<Run> {
        let job = &Job { files: job.files.or(Some(&[])), ..job.clone() };
        let run = self.program.run(runner, job).map_err(|error| match error {
            Error::Message(cause) => Error::Message(format!("{}, {context}: {cause}", self.title)),
            other => other,
        })?;
        let has_crashed_thread = run.stderr.lines().any(begins_crash_of_thread);
        match run.overrun() {
            Some(overrun) => Err(Error::Overrun(self.message(&overrun, context, &run))),
            // A failure counts only if an ordinary run repeats it.
            None if run.measured.was_forked && (has_crashed_thread || !run.succeeded()) => {
                self.run(runner, &Job { may_fork: false, ..job.clone() }, context)
            }
            None if run.succeeded() && has_crashed_thread => {
                self.error("crashed in a thread", context, &run)
            }
            None => Ok(run),
        }
    }

    /// Fails unless the run ends well. If the helper printed nothing and left one file, that is its
    /// stdout.
    pub fn run_for_output(&self, runner: &mut Runner, job: &Job, context: &str) -> Result<Run> {
        let mut run = self.run(runner, job, context)?;
        if !run.succeeded() {
            let mut lines =
                vec![self.message(&format!("ended with {}", run.measured.ending), context, &run)];
            if !run.stdout.is_blank() {
                lines.extend(snippet::section("It printed:", &run.stdout, snippet::FIRST_LINES));
            }
            return Err(Error::Crash(lines.join("\n")));
        }
        let file: Option<Spool> = match &run.new_files[..] {
            [name] if run.stdout.is_blank() => runner.left_file(name)?,
            _ => None,
        };
        run.stdout = file.as_ref().unwrap_or(&run.stdout).as_loaded()?;
        Ok(run)
    }

    pub fn error<T>(&self, what_it_did: &str, context: &str, run: &Run) -> Result<T> {
        Err(Error::Crash(self.message(what_it_did, context, run)))
    }

    fn message(&self, what_it_did: &str, context: &str, run: &Run) -> String {
        let mut lines = vec![format!("{} {what_it_did} {context}", self.title)];
        lines.extend(
            snippet::of_stderr(&self.program.in_users_terms(&run.stderr)).into_iter().skip(1),
        );
        lines.join("\n")
    }
}

/// Templates start a thread to get a deep stack, and a crash there leaves the exit code 0.
fn begins_crash_of_thread(line: &str) -> bool {
    begins_uncaught_error(line) && line.contains("thread")
}
