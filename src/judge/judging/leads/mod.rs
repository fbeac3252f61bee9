//! Leads to the cause of a failure. Each rests on something that this run showed.

mod checked_run;
mod extra_output;
mod files;
pub mod lenient;

use super::attempt::Attempt;
use super::check::Detail;
use super::problem::{Failure, Problem};
use super::verdict::Verdict;
use crate::error::Result;
use crate::report::progress::status;
use crate::report::{clip, escape};
use crate::toolchain::build::CompileError;
use crate::toolchain::other_standard::other_standard;
use crate::toolchain::source::Source;

/// A paragraph of the report.
pub struct Lead {
    pub label: Option<&'static str>,
    /// Already escaped.
    pub text: String,
    weight: Weight,
}

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    /// It is worth knowing, but may have nothing to do with the failure.
    Aside,
    Clue,
    /// It explains the failure, and any later lead might only follow from it.
    Conclusive,
}

impl Lead {
    pub fn new(text: impl Into<String>) -> Lead {
        Lead { label: None, text: text.into(), weight: Weight::Clue }
    }

    pub fn labelled(label: &'static str, text: impl Into<String>) -> Lead {
        Lead { label: Some(label), ..Lead::new(text) }
    }

    pub fn likely_cause(text: impl Into<String>) -> Lead {
        Lead::labelled("Likely cause:", text)
    }

    fn weighing(self, weight: Weight) -> Lead {
        Lead { weight, ..self }
    }
}

/// What each search for leads may look at.
struct Inquiry<'a> {
    attempt: &'a Attempt,
    failure: &'a Failure<'a>,
    so_far: &'a [Lead],
}

/// In the order of the report, before the problem's own. None is asked after a conclusive lead.
const FINDERS: [fn(&Inquiry) -> Option<Lead>; 6] = [
    files::missing_import_at_run_time,
    files::opened_file,
    checked_run::mostly_stack,
    checked_run::lead,
    extra_output,
    files::unexplained_silence,
];

pub fn of_failure(attempt: &Attempt, problem: &Problem, failure: &Failure) -> Result<Vec<Lead>> {
    status("Looking for the cause");
    let mut leads: Vec<Lead> = Vec::new();
    let is_settled = |leads: &[Lead]| leads.iter().any(|lead| lead.weight == Weight::Conclusive);
    for finder in FINDERS {
        if !is_settled(&leads) {
            leads.extend(finder(&Inquiry { attempt, failure, so_far: &leads }));
        }
    }
    if let Some(explainer) = problem.explainer_for(attempt, failure).filter(|_| !is_settled(&leads))
    {
        leads.extend(explainer.leads(attempt, failure)?);
    }
    status("");
    Ok(leads)
}

fn extra_output(Inquiry { failure, .. }: &Inquiry) -> Option<Lead> {
    let Detail::Differs(_) = failure.outcome.detail else { return None };
    let answer =
        failure.case.answer.as_ref().filter(|_| failure.outcome.verdict == Verdict::WrongAnswer)?;
    let extra = extra_output::first_piece(answer, &failure.outcome.output)?;
    let text = format!(
        "extra output. The right answer is there, among other text.\n  first on line {}: {}",
        extra.line,
        clip(extra.text)
    );
    Some(Lead::likely_cause(text).weighing(Weight::Conclusive))
}

/// The first that applies.
pub fn of_compile_error(source: &Source, error: &CompileError) -> Option<Lead> {
    let full_width_mark = || {
        let (line, mark) = source.first_full_width_mark()?;
        let file = escape(source.file_name());
        Some(Lead::labelled(
            "Hint:",
            format!(
                "line {line} of {file} has {mark}.\nType it again with your input method set to English."
            ),
        ))
    };
    let compiles_otherwise = || {
        let other = other_standard(error)?;
        let (name, option) = (other.name, other.option);
        Some(Lead::new(format!(
            "It compiles as {name}. If your judge uses that, add --flags \"{option}\"."
        )))
    };
    files::missing_import(source, &error.message)
        .or_else(full_width_mark)
        .or_else(compiles_otherwise)
}
