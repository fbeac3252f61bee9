//! Asks the toolchain where the fault is, by running the failing cases again with sanitizers.
//!
//! Nothing here changes the verdict, so a run that goes wrong only gives no hint.

use super::context::HintContext;
use crate::judging::run::{Attempt, Reruns};
use crate::judging::values::{Failure, Hint, Relevance, Verdict};
use crate::runner::host;
use crate::runner::limits::{Ending, Limits, MIB};
use crate::terminal::{escape, first_few, prose};
use crate::toolchain::{Executable, FaultKind, Program, SanitizedBuild, SanitizerReport, Source};
use std::time::Duration;

const STACK_OVERFLOW: &str = "Stack overflow";
const READING_WORDS: [&str; 4] = ["parse", "read", "next", "stdin"];
const RERUN_TIME: Duration = Duration::from_secs(2);
/// A sanitized build gets ten times this CPU time for each further run.
const RERUN_CPU: Duration = Duration::from_millis(200);

pub fn mostly_stack(HintContext { failure, .. }: &HintContext) -> Option<Hint> {
    let measured = &failure.outcome.run.measured;
    // A large local array reserves its stack at once, well ahead of the memory that is touched.
    let is_mostly_stack = (measured.memory / 2..measured.memory + MIB).contains(&measured.stack);
    (failure.outcome.verdict == Verdict::MemoryLimit && is_mostly_stack)
        .then(|| Hint::new("Most of that memory was stack: look for runaway recursion."))
}

/// The stack's hard limit is the system's, and the judge cannot raise it.
pub fn small_stack(HintContext { attempt, failure, so_far }: &HintContext) -> Option<Hint> {
    let most = host::most_stack().filter(|&most| most < attempt.limits.stack)?;
    let is_crash = matches!(failure.outcome.run.measured.ending, Ending::Crash(_));
    let has_other_cause =
        so_far.iter().any(|hint| hint.label.is_some_and(|label| label != STACK_OVERFLOW));
    let text = format!(
        "this system allows only {} MiB of stack (see ulimit -Hs), and the judge asks for {} MiB.\n\
         Deep recursion can crash here, and pass on an online judge.",
        most / MIB,
        attempt.limits.stack / MIB
    );
    (failure.outcome.verdict == Verdict::RuntimeError && is_crash && !has_other_cause)
        .then(|| Hint::labelled("Hint:", text))
}

/// The failing run's own report is not shown with its stderr, so it must come here at the latest.
pub fn own_report(HintContext { attempt, failure, so_far }: &HintContext) -> Option<Hint> {
    let built = attempt.program.built()?;
    let report = built.sanitizer_report(&failure.outcome.run)?;
    let first_line = prose(report.what.lines().next().unwrap_or_default());
    let is_given = so_far.iter().any(|hint| hint.text.contains(&first_line));
    (!is_given).then(|| fault(built, &report, false))
}

pub fn hint(HintContext { attempt, failure, .. }: &HintContext) -> Option<Hint> {
    let is_spacing = failure.outcome.verdict == Verdict::PresentationError;
    let built = attempt.program.built().filter(|built| !is_spacing && !built.is_sanitized())?;
    match built.sanitized().ok()? {
        SanitizedBuild::Ready(sanitized) => rerun_sanitized(attempt, &sanitized, failure),
        SanitizedBuild::NotNeeded => rerun_shallow(attempt, built, failure),
        SanitizedBuild::Unavailable(reason) => {
            let text = format!("It was not run with sanitizers: {}.", prose(reason));
            Some(Hint::new(text).with_relevance(Relevance::Incidental))
        }
    }
}

fn rerun_sanitized(attempt: &Attempt, sanitized: &Executable, failure: &Failure) -> Option<Hint> {
    // A sanitized build gets four times the stack; a quarter makes runaway recursion end as soon.
    let limits =
        Limits { stack: attempt.limits.stack / 4, ..Limits::new(RERUN_CPU, attempt.limits.memory) };
    let with_sanitizers =
        Attempt { program: Program::Executable(sanitized.clone()), limits, ..attempt.clone() };
    let mut reruns = Reruns::of_small_cases(&with_sanitizers, RERUN_TIME).ok()?;
    let mut passes_first = false;
    for (index, case) in failure.cases().map_while(Result::ok).enumerate() {
        let Some(outcome) = reruns.run(&case) else { break };
        passes_first |= index == 0 && outcome.passed();
        if let Some(report) =
            sanitized.sanitizer_report(&outcome.run).filter(|found| may_be_real(found, failure))
        {
            let has_crashed = index == 0 && failure.outcome.verdict == Verdict::RuntimeError;
            let mut hint = fault(sanitized, &report, has_crashed);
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
        "Built with sanitizers, it passes that case. A result that depends on the build\n\
         usually means a variable that is read before it is set."
    }))
}

/// Sanitizers make frames larger and fill unset variables, so they can stop a program that would go on.
fn may_be_real(report: &SanitizerReport, failure: &Failure) -> bool {
    let verdict = failure.outcome.verdict;
    match report.kind {
        FaultKind::StackOverflow => matches!(verdict, Verdict::MemoryLimit | Verdict::RuntimeError),
        FaultKind::Abort => verdict == Verdict::RuntimeError,
        FaultKind::UndefinedBehaviour | FaultKind::Overflow | FaultKind::Panic => true,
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

/// `has_crashed` says that the plain build went on from this fault to a crash.
fn fault(built: &Executable, report: &SanitizerReport, has_crashed: bool) -> Hint {
    let SanitizerReport { kind, what, lines, .. } = report;
    let line = lines.first().copied();
    let file = escape(built.source().file_name());
    let place = line.map_or(format!("in {file}"), |line| format!("at {file}:{line}"));
    let mut text = match kind {
        FaultKind::Overflow if !has_crashed => {
            format!("{place}: a number overflowed there, which may be intended, as in a hash")
        }
        _ => format!("{place}: {}", first_few(what.lines().map(prose)).join("\n")),
    };
    let quoted = |number: usize| {
        let code = built.source().line(number)?;
        Some(format!("\n  {number} | {}", prose(code.trim_ascii())))
    };
    text.extend(line.and_then(quoted));
    let caller =
        caller_of_input_helper(built.source(), lines).filter(|_| *kind == FaultKind::Panic);
    text.extend(caller.and_then(quoted).map(|code| format!("\nThat was called from:{code}")));
    match kind {
        FaultKind::UndefinedBehaviour => Hint::labelled("Undefined behaviour", text),
        FaultKind::StackOverflow => Hint::labelled(STACK_OVERFLOW, text),
        FaultKind::Abort | FaultKind::Panic => Hint::labelled("Aborted", text),
        FaultKind::Overflow => {
            Hint::labelled("Overflow", text).with_relevance(Relevance::Incidental)
        }
    }
}

/// A helper that reads input is seldom at fault itself, so the line that asked it for a value matters.
fn caller_of_input_helper(source: &Source, frames: &[usize]) -> Option<usize> {
    let lines = source.lines();
    let function_of = |number: usize| {
        lines.iter().rfind(|line| line.number <= number && line.code.contains("fn "))
    };
    let (&fault, function) =
        frames.first().and_then(|fault| Some((fault, function_of(*fault)?)))?;
    let mut so_far = lines.iter().filter(|line| (function.number..=fault).contains(&line.number));
    let is_reading = so_far.any(|line| READING_WORDS.iter().any(|word| line.code.contains(word)));
    let is_elsewhere =
        |&number: &usize| function_of(number).is_some_and(|other| other.number != function.number);
    frames.iter().copied().find(is_elsewhere).filter(|_| is_reading && function.code.contains("->"))
}
