//! Explains a failure: finds out what can be said of it. Nothing here prints.

pub mod context;
pub mod extra_output;
pub mod faults;
pub mod files;
pub mod habits;
pub mod hints;
pub mod lenient;
pub mod luck;
mod opened_files;
mod precision;
pub mod sanitized_run;
mod several_answers;
pub mod spacing;
pub mod unread_input;
pub mod wrong_line;
mod wrong_lines;

use super::check::Check;
use super::problem::Problem;
use super::run::Attempt;
use super::snippet;
use super::values::{Detail, Failure, FailureDetails, Origin, Outcome, Verdict};
use crate::error::Result;
use crate::toolchain::Program;
use wrong_line::wrong_line;

pub fn details(attempt: &Attempt, problem: &Problem, failure: &Failure) -> Result<FailureDetails> {
    let Failure { case, outcome, .. } = failure;
    let stderr = stderr_to_show(&attempt.program, outcome);
    let (&Detail::Differs(difference), &Check::Compare(comparison), Some(answer)) =
        (&outcome.detail, &*attempt.check, &case.answer)
    else {
        return Ok(FailureDetails {
            output: output_to_show(problem, failure),
            stderr,
            ..FailureDetails::default()
        });
    };
    let explainer = problem.explainer_for(attempt, failure).filter(|_| !difference.only_spacing);
    let wrong_part = match explainer.and_then(|explainer| explainer.wrong_part(failure)) {
        Some(wrong_part) => wrong_part,
        None => wrong_line(comparison, difference, answer, &outcome.output)?,
    };
    // Ignoring the spaces would hide that such a number has lost its upper half.
    let is_garbled =
        attempt.program.built().is_some_and(|built| habits::garbles_numbers(built.spec()));
    let advice = match (problem.wants_exact_output, difference.only_spacing) {
        (true, true) if !is_garbled => {
            Some(spacing::advice(comparison, difference, answer, &outcome.output)?)
        }
        (false, _) if !is_garbled => {
            lenient::advice(comparison, difference, answer, &outcome.output)?
        }
        _ => None,
    };
    // A built-in problem explains its own output.
    let overview = (!problem.wants_exact_output)
        .then(|| wrong_lines::overview(comparison, answer, &outcome.output));
    Ok(FailureDetails {
        wrong_part: Some(wrong_part),
        advice,
        output: overview.flatten().unwrap_or_default(),
        stderr,
    })
}

/// This is for an output that was not compared with an answer.
fn output_to_show(problem: &Problem, Failure { outcome, origin, .. }: &Failure) -> Vec<String> {
    let output = &outcome.output;
    match (outcome.verdict, &outcome.detail) {
        _ if matches!(origin, Origin::Alone) => Vec::new(),
        (Verdict::OutputLimit, _) => {
            snippet::section("Its output began:", output, snippet::FIRST_LINES)
        }
        (_, Detail::CheckerSaid(_)) => snippet::whole_or_start("Output:", output),
        (Verdict::RuntimeError, _) if !output.is_blank() && !problem.wants_exact_output => {
            snippet::whole_or_start("Output:", output)
        }
        _ => Vec::new(),
    }
}

/// The report of a sanitizer or a panic is left out, because a hint gives it in plain words.
pub fn stderr_to_show(program: &Program, outcome: &Outcome) -> String {
    let run = &outcome.run;
    let reports = program
        .built()
        .filter(|built| !outcome.passed() || built.is_sanitized())
        .map(|built| built.sanitizer_reports(run));
    let report = reports.iter().flatten().next();
    program.in_users_terms(&run.stderr[..report.map_or(run.stderr.len(), |report| report.start)])
}
