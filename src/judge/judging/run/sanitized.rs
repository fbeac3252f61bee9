//! Runs the attempt's sanitized build. Nothing here changes a verdict.

use super::attempt::Attempt;
use super::tester::Tester;
use crate::error::{Error, Result};
use crate::judging::check::{Check, Comparison};
use crate::judging::values::{Case, Outcome};
use crate::runner::limits::Limits;
use crate::toolchain::{Program, SanitizedBuild, SanitizerReport};
use std::sync::Arc;
use std::time::Duration;

/// A sanitized build gets ten times this CPU time for a run.
const RUN_TIME: Duration = Duration::from_millis(200);

/// The text says why the sanitized build cannot be made, or cannot start.
pub type OrTrouble<T> = std::result::Result<T, String>;

/// A sanitized run showed this fault on this case.
pub struct Fault {
    pub report: SanitizerReport,
    pub case: Case,
}

impl Attempt {
    /// Gives the sanitized build with a short time limit, or `None` if it is not to be run. Any output
    /// passes, since the plain build alone is judged.
    pub fn sanitized(&self) -> OrTrouble<Option<Attempt>> {
        let Some(built) = self.program.built().filter(|_| self.looks_for_faults) else {
            return Ok(None);
        };
        let program = match in_words(built.sanitized())? {
            SanitizedBuild::Ready(sanitized) => Program::Executable(sanitized),
            SanitizedBuild::NotNeeded => return Ok(None),
            SanitizedBuild::Unavailable(reason) => return Err(reason),
        };
        // A sanitized build gets four times the stack. A quarter makes runaway recursion end as soon.
        let limits =
            Limits { stack: self.limits.stack / 4, ..Limits::new(RUN_TIME, self.limits.memory) };
        let check = Check::Compare(Comparison::default()).into();
        Ok(Some(Attempt { program, limits, check, observed: Arc::default(), ..self.clone() }))
    }
}

impl Tester {
    /// Runs a sanitized attempt on the case, and gives all that it reported.
    pub fn find_faults(&mut self, case: &Case) -> OrTrouble<(Outcome, Vec<Fault>)> {
        let outcome = in_words(self.test(&Case { answer: None, ..case.clone() }))?;
        let reports =
            self.attempt.program.built().map(|built| built.sanitizer_reports(&outcome.run));
        let faults =
            reports.into_iter().flatten().map(|report| Fault { report, case: case.clone() });
        Ok((outcome, faults.collect()))
    }
}

pub fn in_words<T>(result: Result<T>) -> OrTrouble<T> {
    result.map_err(|error| match error {
        Error::Message(message) | Error::Timeout(message) => message,
        Error::ClosedPipe => String::new(),
    })
}
