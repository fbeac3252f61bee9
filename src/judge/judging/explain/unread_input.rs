//! Hints for a program that uses files in place of stdin and stdout, or the other way round.

use super::context::HintContext;
use super::opened_files::OpenedFiles;
use crate::judging::run::Attempt;
use crate::judging::values::{Case, Failure, Hint, Origin, Relevance};
use crate::runner::run::Run;
use crate::terminal::escape;
use crate::toolchain::{Executable, first_compiled_line};

pub fn opened_file(HintContext { attempt, failure, .. }: &HintContext) -> Option<Hint> {
    let built = attempt.program.built().filter(|_| attempt.files.is_none())?;
    let run = &failure.outcome.run;
    if !run.read_stdin && !failure.case.input.is_blank() {
        of_unread_case(attempt, failure.case, run)
    } else if is_silent(failure) && !run.new_files.is_empty() {
        let place = opening_line(built, |_| true)?;
        Some(freopen_hint(&format!("it printed nothing, and {place}"), None))
    } else {
        None
    }
}

/// Says which file the program opened, in a `run` that left the input of `case` unread.
pub fn of_unread_case(attempt: &Attempt, case: &Case, run: &Run) -> Option<Hint> {
    let built = attempt.program.built()?;
    let opened = OpenedFiles::find(attempt, case, run)?;
    // A program that crashes may do so before it reads, and may never come to the line that opens a
    // file. Only a path with a folder cannot be tried.
    let is_sure = run.succeeded() || !run.new_files.is_empty() || opened.makes_a_difference;
    let place =
        opening_line(built, |code| is_sure || opened.input.is_some() || code.contains(['/', '\\']));
    let seen = match (place, opened.input.as_ref().map(escape)) {
        (Some(place), Some(input)) => format!(", and {place}.\nIt reads {input} in place of stdin"),
        (Some(place), None) => format!(", and {place}"),
        (None, Some(input)) => format!(". It reads {input} in place of stdin"),
        (None, None) => return None,
    };
    Some(freopen_hint(&format!("it never read its input{seen}"), opened.as_option()))
}

/// Words the first line that opens a file other than stdin or stdout, and whose code `counts`.
fn opening_line(built: &Executable, counts: impl Fn(&str) -> bool) -> Option<String> {
    let line = first_compiled_line(built.spec(), |line| {
        let opens = built.language().syntax.file_calls.iter().any(|call| line.code.contains(call));
        opens && !line.is("include") && !line.code.contains("/dev/std") && counts(&line.code)
    })?;
    Some(format!("line {line} of {} opens a file", escape(built.source().file_name())))
}

pub fn stdin_in_place_of_file(HintContext { attempt, failure, .. }: &HintContext) -> Option<Hint> {
    let file = escape(&attempt.files.as_ref().filter(|_| failure.outcome.run.read_stdin)?.input);
    let text = format!("it read stdin, but with --files the input is in the file {file}.");
    Some(Hint::labelled("Hint:", text).with_relevance(Relevance::Conclusive))
}

pub fn unexplained_silence(HintContext { attempt, failure, so_far }: &HintContext) -> Option<Hint> {
    let has_warnings = attempt.program.built().is_some_and(|built| !built.warnings().is_empty());
    let has_clue =
        has_warnings || so_far.iter().any(|hint| hint.relevance != Relevance::Incidental);
    (is_silent(failure) && !has_clue && attempt.files.is_none())
        .then(|| freopen_hint("it printed nothing", None))
}

fn freopen_hint(observation: &str, files: Option<String>) -> Hint {
    let files = files.unwrap_or("IN,OUT with their names".into());
    let text = format!(
        "{observation}. Is there a leftover freopen or file path?\n\
         If the problem asks for named files, add --files {files}"
    );
    Hint::labelled("Hint:", text).with_relevance(Relevance::Conclusive)
}

/// Says whether the program ended well and printed nothing at all, on any case.
fn is_silent(Failure { outcome, origin, .. }: &Failure) -> bool {
    let printed_elsewhere = match *origin {
        Origin::Suite { printed_elsewhere, .. } => printed_elsewhere,
        Origin::Stress { others_passed } => others_passed,
        Origin::Alone => false,
    };
    outcome.has_wrong_output()
        && outcome.output.is_blank()
        && outcome.run.stderr.is_empty()
        && !printed_elsewhere
}
