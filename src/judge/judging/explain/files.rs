//! Hints for a program that counts on files which an online judge does not have.

use super::context::HintContext;
use super::habits;
use crate::judging::values::{Failure, Hint, Origin, Relevance, Verdict};
use crate::terminal::{as_typed, escape, escape_path};
use crate::toolchain::Source;
use std::env;
use std::path::Path;

pub fn missing_import(source: &Source, errors: &str) -> Option<Hint> {
    let (missing, file) =
        (escape_path(&source.missed_neighbour(errors)?), escape(source.file_name()));
    let text = format!(
        "{missing} lies beside {file}, but an online judge will not have it.\n\
         To use it here all the same, add --include {}",
        as_typed_here(source.folder())
    );
    Some(Hint::labelled("Hint:", text).with_relevance(Relevance::Conclusive))
}

pub fn missing_library(source: &Source, errors: &str) -> Option<Hint> {
    let name = source.missed_header(errors).filter(|name| !habits::is_windows_header(name))?;
    let header = escape(name);
    let advice = if source.is_c_with_cpp_header(name) {
        "is a header of C++. Rename the file so that it ends in .cpp.".into()
    } else if name.starts_with('.') || Path::new(name).has_root() {
        "was not found. Correct that path. It must be in quotes, and\n\
         a relative one starts from the folder of the file that includes it."
            .into()
    } else if let Some(root) = source.folder().ancestors().find(|root| root.join(name).is_file()) {
        format!(
            "was not found. To use the one near your source, add --include {}",
            as_typed_here(root)
        )
    } else {
        format!(
            "was not found. If it belongs to a library, add --include DIR,\nwhere DIR is the folder that holds {header}."
        )
    };
    Some(Hint::labelled("Hint:", format!("{header} {advice}")))
}

fn as_typed_here(folder: &Path) -> String {
    let folder = folder.strip_prefix(env::current_dir().unwrap_or_default()).unwrap_or(folder);
    as_typed(if folder.as_os_str().is_empty() { ".".as_ref() } else { folder })
}

pub fn missing_import_at_run_time(
    HintContext { attempt, failure, .. }: &HintContext,
) -> Option<Hint> {
    let built =
        attempt.program.built().filter(|_| failure.outcome.verdict == Verdict::RuntimeError)?;
    missing_import(built.source(), &failure.outcome.run.stderr)
}

/// The source opens a file, and the run shows that it used that in place of stdin or stdout.
pub fn opened_file(HintContext { attempt, failure, .. }: &HintContext) -> Option<Hint> {
    let source = attempt.program.built().filter(|_| attempt.files.is_none())?.source();
    let line = source.line_opening_a_file()?;
    let place = format!("line {line} of {} opens a file", escape(source.file_name()));
    let run = &failure.outcome.run;
    // A program that crashes may do so before it reads, and then an `if` may have kept the file shut.
    let has_opened_it =
        run.succeeded() || !run.new_files.is_empty() || !source.opens_under_an_if(line);
    if !run.read_stdin && !failure.case.input.is_blank() && has_opened_it {
        Some(freopen_hint(&format!("it never read its input, and {place}")))
    } else if is_silent(failure) && !run.new_files.is_empty() {
        Some(freopen_hint(&format!("it printed nothing, and {place}")))
    } else {
        None
    }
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
        .then(|| freopen_hint("it printed nothing"))
}

fn freopen_hint(observation: &str) -> Hint {
    let text = format!(
        "{observation}. Is there a leftover freopen or file path?\n\
         If the problem asks for named files, add --files IN,OUT with their names."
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
