//! Hints to the cause of a failure. Each rests on something that this run showed.

use super::context::HintContext;
use super::{extra_output, files, habits, precision, sanitized_run, several_answers, unread_input};
use crate::error::Result;
use crate::judging::problem::Problem;
use crate::judging::run::Attempt;
use crate::judging::values::{Detail, Failure, Hint, Relevance, Verdict};
use crate::terminal::progress::status;
use crate::terminal::{clip, escape, grouped};
use crate::toolchain::{CompileError, Source, other_standard};

type Finder = fn(&HintContext) -> Option<Hint>;

/// These finders are asked in order, then the sanitized build, then `LATER_FINDERS` and the problem's own.
/// None is asked after a conclusive hint, so what a run has reported comes before any guess from the source.
const FIRST_FINDERS: &[Finder] =
    &[habits::of_failure, files::missing_import_at_run_time, sanitized_run::mostly_stack];
const LATER_FINDERS: &[Finder] = &[
    sanitized_run::rerun_shallow,
    unread_input::stdin_in_place_of_file,
    unread_input::opened_file,
    sanitized_run::small_stack,
    much_stderr,
    precision::hint,
    extra_output,
    unread_input::unexplained_silence,
];

/// Writing this much to stderr, a piece at a time, takes a good part of a second.
const MUCH_STDERR_BYTES: u64 = 500_000;

pub fn of_failure(attempt: &Attempt, problem: &Problem, failure: &Failure) -> Result<Vec<Hint>> {
    status("Looking for the cause");
    let mut hints: Vec<Hint> = Vec::new();
    let ask = |finders: &[Finder], hints: &mut Vec<Hint>| {
        for finder in finders {
            if !hints.iter().any(Hint::is_conclusive) {
                hints.extend(finder(&HintContext { attempt, failure, so_far: hints }));
            }
        }
    };
    ask(FIRST_FINDERS, &mut hints);
    hints.extend(sanitized_run::hints(attempt, failure));
    ask(LATER_FINDERS, &mut hints);
    if !problem.wants_exact_output && !hints.iter().any(Hint::is_conclusive) {
        hints.extend(several_answers::hint(attempt, failure));
    }
    if let Some(explainer) = problem.explainer_for(attempt, failure) {
        hints.extend(explainer.hints(attempt, failure, &hints)?);
    }
    status("");
    Ok(hints)
}

fn much_stderr(HintContext { failure, .. }: &HintContext) -> Option<Hint> {
    let bytes = failure.outcome.run.stderr_bytes;
    let text = format!(
        "it wrote {} bytes to stderr, and that takes time. Turn the debugging off.",
        grouped(bytes)
    );
    (failure.outcome.verdict == Verdict::TimeLimit && bytes > MUCH_STDERR_BYTES)
        .then(|| Hint::labelled("Hint:", text))
}

fn extra_output(HintContext { failure, .. }: &HintContext) -> Option<Hint> {
    let Detail::Differs(_) = failure.outcome.detail else { return None };
    let answer =
        failure.case.answer.as_ref().filter(|_| failure.outcome.verdict == Verdict::WrongAnswer)?;
    let extra = extra_output::first_piece(answer, &failure.outcome.output)?;
    let text = format!(
        "extra output. The right answer is there, among other text.\n  first on line {}: {}",
        extra.line,
        clip(extra.text)
    );
    Some(Hint::likely_cause(text).with_relevance(Relevance::Conclusive))
}

pub fn of_compile_error(source: &Source, error: &CompileError) -> Vec<Hint> {
    let full_width_mark = || {
        let (line, mark) = source.first_full_width_mark()?;
        let file = escape(source.file_name());
        let advice = "Type it again with your input method set to English.";
        Some(Hint::labelled("Hint:", format!("line {line} of {file} has {mark}.\n{advice}")))
    };
    let compiles_otherwise = || {
        let other = other_standard(error)?;
        let (name, option) = (other.name, other.option);
        Some(Hint::new(format!(
            "It compiles as {name}. If your judge uses that, add --flags \"{option}\"."
        )))
    };
    let habits = habits::of_compile_error(error);
    let other = files::missing_library(source, &error.message)
        .or_else(|| files::missing_import(source, &error.message))
        .or_else(|| files::missing_crate(source, &error.message))
        .or_else(full_width_mark)
        .or_else(compiles_otherwise);
    habits.into_iter().chain(other).collect()
}

/// This is for an error that is no verdict, so only what keeps the source from compiling here is named.
/// The advice begins with a line end, unless there is none.
pub fn advice_on_missing_files(source: &Source, error: &CompileError) -> String {
    let errors = &error.message;
    let hint = files::missing_library(source, errors)
        .or_else(|| files::missing_crate(source, errors))
        .or_else(|| habits::of_compile_error(error));
    hint.map_or(String::new(), |hint| format!("\n{}", hint.text))
}
