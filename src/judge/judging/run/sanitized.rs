//! Runs a program's sanitized build. `Attempt::search_for_faults` is the only way to start it, and alone
//! decides which of its reports count.

use super::attempt::Attempt;
use crate::error::{Result, fail};
use crate::judging::values::{Case, Outcome, Verdict};
use crate::runner::limits::Limits;
use crate::runner::run::{Run, Runner};
use crate::text::spool::Spool;
use crate::toolchain::{Executable, FaultKind, Location, Program, SanitizedBuild, SanitizerReport};
use std::sync::Arc;
use std::time::Duration;

/// The sanitized build of an attempt gets ten times this CPU time for a run.
pub const RUN_TIME: Duration = Duration::from_millis(200);
/// An input that takes the plain build longer would hardly end in the time of a sanitized run.
pub const SLOWEST_INPUT: Duration = Duration::from_millis(500);

pub enum Search {
    /// The run came to its end with no fault, and printed this. A program that has no sanitized build
    /// is not run, and prints nothing.
    Clean(Spool),
    /// The list is not empty, and the gravest fault comes first.
    Faults(Vec<Fault>),
    Incomplete(Reason),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// The text says why the sanitized build cannot be made, or cannot start.
    Unavailable(String),
    OutOfTime,
    /// Something that is no fault of the program's ended the run, such as the sanitizers' larger frames.
    Stopped,
}

/// A sanitized run showed this fault on this case.
pub struct Fault {
    pub report: SanitizerReport,
    pub case: Case,
}

/// This is the same for one fault on different inputs, and lower for a graver kind.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FaultIdentity {
    pub kind: FaultKind,
    location: Option<Location>,
}

impl Fault {
    pub fn is_failed_read(&self) -> bool {
        matches!(self.report.kind, FaultKind::FailedRead(_))
    }

    pub fn identity(&self) -> FaultIdentity {
        FaultIdentity {
            kind: self.report.kind.rank(),
            location: self.report.frames.first().cloned(),
        }
    }
}

impl Attempt {
    /// Gives its build, if that is to be searched for faults and its language has sanitizers.
    pub fn build_to_sanitize(&self) -> Option<&Executable> {
        self.program
            .built()
            .filter(|built| self.looks_for_faults && built.language().sanitizers.is_some())
    }

    /// Runs the sanitized build on a case on which the plain build earned `plain`. The run gets ten times
    /// the `time`.
    pub fn search_for_faults(
        &self,
        runner: &mut Runner,
        case: &Case,
        plain: Verdict,
        time: Duration,
    ) -> Search {
        let Some(built) = self.build_to_sanitize() else { return Search::Clean(Spool::default()) };
        let known_trouble = &self.observed.sanitizer_trouble;
        let ran = match known_trouble.get() {
            Some(trouble) => fail(trouble),
            None => self.run_sanitized(built, runner, case, time),
        };
        let (mut faults, outcome) = match ran {
            Ok(ran) => ran,
            Err(error) => {
                let trouble = known_trouble.get_or_init(|| error.message().into());
                return Search::Incomplete(Reason::Unavailable(trouble.clone()));
            }
        };
        faults.retain(|fault| counts(fault.report.kind, plain));
        faults.sort_by_key(|fault| fault.report.kind.rank());
        if !faults.is_empty() {
            Search::Faults(faults)
        } else if outcome.run.is_late() {
            Search::Incomplete(Reason::OutOfTime)
        } else if outcome.run.succeeded() {
            Search::Clean(outcome.output)
        } else {
            Search::Incomplete(Reason::Stopped)
        }
    }

    fn run_sanitized(
        &self,
        built: &Executable,
        runner: &mut Runner,
        case: &Case,
        time: Duration,
    ) -> Result<(Vec<Fault>, Outcome)> {
        let program = match built.sanitized()? {
            SanitizedBuild::Ready(sanitized) => Program::Executable(sanitized),
            SanitizedBuild::NotNeeded => self.program.clone(),
            SanitizedBuild::Unavailable(reason) => return fail(reason),
        };
        // A sanitized build gets four times the stack. A quarter makes runaway recursion end as soon.
        let limits =
            Limits { stack: self.limits.stack / 4, ..Limits::new(time, self.limits.memory) };
        let sanitized = Attempt { program, observed: Arc::default(), ..self.with_any_output() };
        let outcome = sanitized.test(runner, limits, &Case { answer: None, ..case.clone() })?;
        Ok((sanitized.faults_in(case, &outcome.run), outcome))
    }

    /// Gives the faults that one of its own runs has reported.
    pub fn faults_in(&self, case: &Case, run: &Run) -> Vec<Fault> {
        let Some(built) = self.program.built() else { return Vec::new() };
        let fault = |report: SanitizerReport| Fault { report, case: case.clone() };
        built.sanitizer_reports(run).into_iter().map(fault).collect()
    }
}

/// Sanitizers make frames larger, give unset variables other values, and turn `debug_assert!` on. So they
/// can stop a program that would go on, and such a stop counts only if the plain build failed too.
fn counts(kind: FaultKind, plain: Verdict) -> bool {
    match kind {
        FaultKind::StackOverflow => matches!(plain, Verdict::MemoryLimit | Verdict::RuntimeError),
        FaultKind::Abort => plain == Verdict::RuntimeError,
        FaultKind::Panic => plain != Verdict::Accepted,
        _ => true,
    }
}
