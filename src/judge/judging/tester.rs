//! Judges one case: runs the program, and checks the output of a clean run.

use super::cases::Case;
use super::check::{Check, Mismatch};
use super::verdict::{self, Verdict};
use crate::error::Result;
use crate::runner::limits::{Ending, Limits, MIB};
use crate::runner::run::{Job, Run, Runner};
use crate::text::spool::Spool;
use crate::toolchain::program::Program;

/// Stands in for the answer's size in the output limit, where there is no answer.
const UNKNOWN_ANSWER_BYTES: u64 = 32 * MIB;

pub struct Outcome {
    pub verdict: Verdict,
    pub run: Run,
    pub mismatch: Option<Mismatch>,
}

impl Outcome {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// Each thread has its own.
pub struct Tester<'a> {
    pub program: &'a Program,
    pub check: &'a Check,
    pub limits: Limits,
    pub runner: Runner,
}

impl<'a> Tester<'a> {
    pub fn new(program: &'a Program, check: &'a Check, limits: Limits) -> Result<Tester<'a>> {
        Ok(Tester { program, check, limits, runner: Runner::new()? })
    }

    pub fn test(&mut self, case: &Case) -> Result<Outcome> {
        let answer_bytes = case.answer.as_ref().map_or(UNKNOWN_ANSWER_BYTES, Spool::bytes);
        let limits = Limits { output: verdict::output_limit(answer_bytes), ..self.limits };
        let run = self
            .program
            .run(&mut self.runner, &Job { stdin: case.input.clone(), ..Job::new(limits) })?;
        if let Some(verdict) = verdict::of_run(&run, answer_bytes) {
            if verdict == Verdict::RuntimeError {
                self.rule_out_the_runtime(&run)?;
            }
            return Ok(Outcome { verdict, run, mismatch: None });
        }
        let mismatch = self.check.check(&mut self.runner, case, &run.stdout)?;
        let verdict = mismatch.as_ref().map_or(Verdict::Accepted, Mismatch::verdict);
        Ok(Outcome { verdict, run, mismatch })
    }

    /// A runtime or a loader that cannot start ends with an exit code, not with a crash.
    fn rule_out_the_runtime(&mut self, run: &Run) -> Result<()> {
        match (self.program.built(), &run.measured.ending) {
            (Some(built), Ending::ExitCode(_)) if built.finding(run).is_none() => {
                built.check_runtime(&mut self.runner, self.limits.memory)
            }
            _ => Ok(()),
        }
    }
}
