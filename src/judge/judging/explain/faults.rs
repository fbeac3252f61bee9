//! Puts the faults that sanitizers found into hints, each with its line.

use crate::judging::run::sanitized::{Fault, Reason};
use crate::judging::values::{Caveat, Hint, Relevance};
use crate::terminal::{clip, escape, first_few, prose};
use crate::toolchain::{Executable, FaultKind, Location, SanitizerReport, Source};

pub const STACK_OVERFLOW: &str = "Stack overflow";
const READING_WORDS: [&str; 4] = ["parse", "read", "next", "stdin"];
const MOST_FAULTS: usize = 3;

/// Keeps the faults that matter most, and one for each line. Of equal ones, the first is kept.
pub fn ranked(mut faults: Vec<Fault>) -> Vec<Fault> {
    faults.sort_by_key(|fault| fault.report.kind.rank());
    let mut kept: Vec<Fault> = Vec::new();
    for fault in faults {
        let is_repeat = |other: &Fault| other.identity() == fault.identity();
        if kept.len() < MOST_FAULTS && !kept.iter().any(is_repeat) {
            kept.push(fault);
        }
    }
    kept
}

/// `has_crashed` says that the plain build went on from this fault to a crash.
pub fn hint(built: &Executable, fault: &Fault, has_crashed: bool) -> Hint {
    let (SanitizerReport { kind, what, frames, .. }, source) = (&fault.report, built.source());
    let location = frames.first();
    let place = escape(location.map_or(format!("in {}", source.file_name()), |location| {
        format!("at {}", source.place_of(location))
    }));
    let mut text = match kind {
        FaultKind::FailedRead(offset) => {
            failed_read(offset.and_then(|offset| fault.case.input.word_at(offset)))
        }
        FaultKind::Overflow if !has_crashed => {
            format!("{place}: a number overflowed there, which may be intended, as in a hash")
        }
        _ => format!("{place}: {}", first_few(what.lines().map(prose)).join("\n")),
    };
    let quoted = |location: &Location| {
        Some(format!("\n  {} | {}", location.line, prose(source.code_at(location)?.trim_ascii())))
    };
    text.extend(location.and_then(quoted));
    let own_frames: Vec<&Location> = frames.iter().filter(|frame| frame.file.is_none()).collect();
    if location.is_some_and(|location| location.file.is_some()) {
        let caller = own_frames
            .first()
            .and_then(|caller| Some((escape(source.place_of(caller)), quoted(caller)?)));
        text.extend(caller.map(|(place, code)| format!("\nThat was called from: {place}{code}")));
    } else if *kind == FaultKind::Panic {
        let caller = caller_of_input_helper(source, &own_frames).and_then(quoted);
        text.extend(caller.map(|code| format!("\nThat was called from:{code}")));
    }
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

/// Says why inputs that were judged were not searched for faults.
pub fn incomplete(reason: &Reason) -> Hint {
    let hint = match reason {
        Reason::Unavailable(trouble) => {
            let text = format!("{}.", prose(trouble.lines().next().unwrap_or_default()));
            let hint = Hint::labelled("It was not run with sanitizers:", text);
            Hint { caveat: Some(Caveat::NotSanitized), ..hint }
        }
        Reason::OutOfTime => Hint::new(
            "The sanitized build had no time for some cases. Add --sanitize to run it on all.",
        ),
        Reason::Stopped => {
            Hint::new("The sanitized build stopped early on some cases. Add --sanitize to see why.")
        }
    };
    hint.with_relevance(Relevance::Incidental)
}

/// Says whether further sanitized runs would only add to what these hints say, or cannot be made.
pub fn is_settled(hints: &[Hint]) -> bool {
    hints.iter().any(|hint| hint.caveat.is_some())
}

/// A helper that reads input is seldom at fault itself, so the line that asked it for a value matters.
fn caller_of_input_helper<'a>(source: &Source, frames: &[&'a Location]) -> Option<&'a Location> {
    let lines = source.lines();
    let function_of = |number: usize| {
        lines.iter().rfind(|line| line.number <= number && line.code.contains("fn "))
    };
    let fault = frames.first()?.line;
    let function = function_of(fault)?;
    let mut so_far = lines.iter().filter(|line| (function.number..=fault).contains(&line.number));
    let is_reading = so_far.any(|line| READING_WORDS.iter().any(|word| line.code.contains(word)));
    let is_elsewhere = |frame: &&Location| {
        function_of(frame.line).is_some_and(|other| other.number != function.number)
    };
    frames.iter().copied().find(is_elsewhere).filter(|_| is_reading && function.code.contains("->"))
}
