//! Asks the toolchain where the fault is, by running the failing cases again with checks.
//!
//! Nothing here changes the verdict, so a run that goes wrong only gives no hint.

use super::context::HintContext;
use crate::judging::run::{Attempt, Reruns};
use crate::judging::values::{Failure, Hint, Relevance, Verdict};
use crate::runner::limits::{Limits, MIB};
use crate::terminal::{escape, prose};
use crate::toolchain::{Executable, FaultKind, Program, SanitizedBuild, SanitizerReport};
use std::time::Duration;

const RERUN_TIME: Duration = Duration::from_secs(2);
/// A checked build gets ten times this CPU time for each further run.
const RERUN_CPU: Duration = Duration::from_millis(200);

pub fn mostly_stack(HintContext { failure, .. }: &HintContext) -> Option<Hint> {
    let measured = &failure.outcome.run.measured;
    // A large local array reserves its stack at once, well ahead of the memory that is touched.
    let is_mostly_stack = (measured.memory / 2..measured.memory + MIB).contains(&measured.stack);
    (failure.outcome.verdict == Verdict::MemoryLimit && is_mostly_stack)
        .then(|| Hint::new("Most of that memory was stack: look for runaway recursion."))
}

pub fn hint(HintContext { attempt, failure, .. }: &HintContext) -> Option<Hint> {
    let built = attempt
        .program
        .built()
        .filter(|_| failure.outcome.verdict != Verdict::PresentationError)?;
    if built.is_sanitized() {
        return Some(fault(built, &built.sanitizer_report(&failure.outcome.run)?));
    }
    match built.sanitized().ok()? {
        SanitizedBuild::Ready(checked) => rerun_checked(attempt, &checked, failure),
        SanitizedBuild::NotNeeded => rerun_shallow(attempt, built, failure),
        SanitizedBuild::Unavailable(reason) => {
            let text = format!("It was not checked for undefined behaviour: {}.", prose(reason));
            Some(Hint::new(text).with_relevance(Relevance::Incidental))
        }
    }
}

fn rerun_checked(attempt: &Attempt, checked: &Executable, failure: &Failure) -> Option<Hint> {
    // A checked build gets four times the stack; a quarter makes runaway recursion end as soon.
    let limits =
        Limits { stack: attempt.limits.stack / 4, ..Limits::new(RERUN_CPU, attempt.limits.memory) };
    let with_checks =
        Attempt { program: Program::Executable(checked.clone()), limits, ..attempt.clone() };
    let mut reruns = Reruns::of_small_cases(&with_checks, RERUN_TIME).ok()?;
    let mut passes_first = false;
    for (index, case) in failure.cases().map_while(Result::ok).enumerate() {
        let Some(outcome) = reruns.run(&case) else { break };
        passes_first |= index == 0 && outcome.passed();
        if let Some(report) =
            checked.sanitizer_report(&outcome.run).filter(|found| may_be_real(found, failure))
        {
            let mut hint = fault(checked, &report);
            if index > 0 {
                hint.text += &format!("\n  (on {}, which also failed)", escape(&case.name));
            }
            return Some(hint);
        }
    }
    if !passes_first || failure.outcome.verdict != Verdict::WrongAnswer {
        return None;
    }
    let again = Reruns::new(attempt, RERUN_TIME).ok()?.run(failure.case)?;
    Some(Hint::new(if again.passed() {
        "Run again, it passes that case: it gives different results on the same input."
    } else {
        "Built with checks, it passes that case. A result that depends on the build\n\
         usually means a variable that is read before it is set."
    }))
}

/// Checks make frames larger and fill unset variables, so they can stop a program that would go on.
fn may_be_real(report: &SanitizerReport, failure: &Failure) -> bool {
    let verdict = failure.outcome.verdict;
    match report.kind {
        FaultKind::StackOverflow => matches!(verdict, Verdict::MemoryLimit | Verdict::RuntimeError),
        FaultKind::Abort => verdict == Verdict::RuntimeError,
        FaultKind::UndefinedBehaviour | FaultKind::Overflow => true,
    }
}

fn rerun_shallow(attempt: &Attempt, built: &Executable, failure: &Failure) -> Option<Hint> {
    let (program, shallow) = built.with_shallow_stack()?;
    if failure.outcome.verdict != Verdict::MemoryLimit || failure.outcome.run.ran_out_of_heap {
        return None;
    }
    let limits = Limits::new(RERUN_TIME, attempt.limits.memory + 512 * MIB);
    let with_less_stack = Attempt { program, limits, ..attempt.clone() };
    let outcome = Reruns::new(&with_less_stack, RERUN_TIME).ok()?.run(failure.case)?;
    let text = format!("Its recursion went deeper than {}: is it runaway recursion?", shallow.room);
    outcome.run.stderr.contains(shallow.overflow).then(|| Hint::new(text))
}

fn fault(built: &Executable, SanitizerReport { kind, what, line, .. }: &SanitizerReport) -> Hint {
    let file = escape(built.source().file_name());
    let place = line.map_or(format!("in {file}"), |line| format!("at {file}:{line}"));
    let mut text = match kind {
        FaultKind::Overflow => {
            format!("{place}: a number overflowed there, which may be intended, as in a hash")
        }
        _ => format!("{place}: {}", prose(what)),
    };
    if let Some((number, code)) = line.zip(line.and_then(|line| built.source().line(line))) {
        text += &format!("\n  {number} | {}", prose(code.trim_ascii()));
    }
    match kind {
        FaultKind::UndefinedBehaviour => Hint::labelled("Undefined behaviour", text),
        FaultKind::StackOverflow => Hint::labelled("Stack overflow", text),
        FaultKind::Abort => Hint::labelled("Aborted", text),
        FaultKind::Overflow => {
            Hint::labelled("Overflow", text).with_relevance(Relevance::Incidental)
        }
    }
}
