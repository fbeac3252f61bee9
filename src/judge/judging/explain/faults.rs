//! Puts the faults that sanitizers found into hints, each with its line.

use crate::judging::run::sanitized::Fault;
use crate::judging::values::{Caveat, Hint, Relevance};
use crate::terminal::{clip, escape, first_few, prose};
use crate::toolchain::{Executable, FaultKind, SanitizerReport, Source};

pub const STACK_OVERFLOW: &str = "Stack overflow";
const NOT_SANITIZED: &str = "It was not run with sanitizers:";
const READING_WORDS: [&str; 4] = ["parse", "read", "next", "stdin"];
const MOST_FAULTS: usize = 3;

/// Keeps the faults that matter most, and one for each line. Of equal ones, the first is kept.
pub fn ranked(mut faults: Vec<Fault>) -> Vec<Fault> {
    let rank = |fault: &Fault| fault.report.kind.rank();
    faults.sort_by_key(rank);
    let mut kept: Vec<Fault> = Vec::new();
    for fault in faults {
        let is_repeat = |other: &Fault| {
            rank(other) == rank(&fault) && other.report.lines.first() == fault.report.lines.first()
        };
        if kept.len() < MOST_FAULTS && !kept.iter().any(is_repeat) {
            kept.push(fault);
        }
    }
    kept
}

/// `has_crashed` says that the plain build went on from this fault to a crash.
pub fn hint(built: &Executable, fault: &Fault, has_crashed: bool) -> Hint {
    let SanitizerReport { kind, what, lines, .. } = &fault.report;
    let line = lines.first().copied();
    let file = escape(built.source().file_name());
    let place = line.map_or(format!("in {file}"), |line| format!("at {file}:{line}"));
    let mut text = match kind {
        FaultKind::FailedRead(offset) => {
            failed_read(offset.and_then(|offset| fault.case.input.word_at(offset)))
        }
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
    let caveat = Some(Caveat::Fault { kind: *kind, place });
    match kind {
        FaultKind::UndefinedBehaviour | FaultKind::SignedOverflow => {
            Hint { caveat, ..Hint::labelled("Undefined behaviour", text) }
        }
        FaultKind::StackOverflow => Hint::labelled(STACK_OVERFLOW, text),
        FaultKind::Abort | FaultKind::Panic => Hint::labelled("Aborted", text),
        FaultKind::Overflow => Hint { caveat, ..Hint::labelled("Overflow", text) }
            .with_relevance(Relevance::Incidental),
        FaultKind::FailedRead(_) => Hint { caveat, ..Hint::labelled("Failed read:", text) },
    }
}

fn failed_read(word: Option<String>) -> String {
    let place = word.map_or("before the end of the input".into(), |word| {
        format!("at '{}' in the input", clip(word))
    });
    format!(
        "cin stopped {place}, and read nothing after that.\nDoes the value fit the type of its variable?"
    )
}

pub fn not_sanitized(trouble: &str) -> Hint {
    let text = format!("{}.", prose(trouble.lines().next().unwrap_or_default()));
    Hint::labelled(NOT_SANITIZED, text).with_relevance(Relevance::Incidental)
}

/// Says whether further sanitized runs would only add to what these hints say, or cannot be made.
pub fn is_settled(hints: &[Hint]) -> bool {
    hints.iter().any(|hint| hint.caveat.is_some() || hint.label == Some(NOT_SANITIZED))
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
