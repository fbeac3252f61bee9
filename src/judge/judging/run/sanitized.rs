//! Runs the attempt's sanitized build. Nothing here changes a verdict.

use super::attempt::Attempt;
use super::tester::Tester;
use crate::error::{Error, Result};
use crate::judging::check::{Check, Comparison};
use crate::judging::values::{Case, Outcome};
use crate::runner::limits::Limits;
use crate::runner::run::Run;
use crate::text::is_in_name;
use crate::toolchain::{Executable, FaultKind, Program, SanitizedBuild, SanitizerReport};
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
    /// Gives its build, if that is to be searched for faults and its language has sanitizers.
    pub fn build_to_sanitize(&self) -> Option<&Executable> {
        self.program
            .built()
            .filter(|built| self.looks_for_faults && built.language().sanitizers.is_some())
    }

    /// Gives the sanitized build with a short time limit, or `None` if it is not to be run. Any output
    /// passes, since the plain build alone is judged.
    pub fn sanitized(&self) -> OrTrouble<Option<Attempt>> {
        let Some(built) = self.build_to_sanitize() else {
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
        Ok(Some(Attempt { program, limits, observed: Arc::default(), ..self.with_any_output() }))
    }

    /// Gives the same attempt with no checker, so that a case with no answer takes any output.
    pub fn with_any_output(&self) -> Attempt {
        Attempt { check: Check::Compare(Comparison::default()).into(), ..self.clone() }
    }

    pub fn faults_in(&self, case: &Case, run: &Run) -> Vec<Fault> {
        let Some(built) = self.program.built() else { return Vec::new() };
        let fault = |report: SanitizerReport| Fault { report, case: case.clone() };
        built.sanitizer_reports(run).into_iter().map(fault).collect()
    }

    /// Gives the faults of a run that are worth telling even if the plain build passed.
    pub fn lucky_faults_in(&self, case: &Case, run: &Run) -> Vec<Fault> {
        let mut faults = self.faults_in(case, run);
        faults.retain(|fault| {
            self.program.built().is_some_and(|built| is_luck(built, &fault.report))
        });
        faults
    }
}

impl Tester {
    /// Runs a sanitized attempt on the case, whatever its answer is.
    pub fn run_for_faults(&mut self, case: &Case) -> OrTrouble<Outcome> {
        in_words(self.test(&Case { answer: None, ..case.clone() }))
    }
}

pub fn in_words<T>(result: Result<T>) -> OrTrouble<T> {
    result.map_err(|error| match error {
        Error::Message(message) | Error::Timeout(message) => message,
        Error::ClosedPipe => String::new(),
    })
}

/// A stack overflow or an abort may come from the sanitizers themselves, and a `debug_assert!` is the
/// user's own debugging.
fn is_luck(built: &Executable, report: &SanitizerReport) -> bool {
    let code =
        report.frames.first().and_then(|frame| built.source().code_at(frame)).unwrap_or_default();
    let is_end_pointer = report.what.contains("the library requires __n")
        && takes_an_address(&String::from_utf8_lossy(&code));
    let counts = report.kind.is_undefined()
        || matches!(report.kind, FaultKind::Overflow | FaultKind::FailedRead(_));
    counts && !is_end_pointer
}

/// The library objects to `&v[n]`, but as the end of a range it works on every judge.
fn takes_an_address(code: &str) -> bool {
    let code = code.replace(' ', "");
    let is_element = |rest: &str| rest.trim_start_matches(is_in_name).starts_with('[');
    let is_address = |(at, _): (usize, &str)| {
        code[..at].ends_with(['(', ',', '=']) && is_element(&code[at + 1..])
    };
    !code.contains("scanf") && code.match_indices('&').any(is_address)
}
