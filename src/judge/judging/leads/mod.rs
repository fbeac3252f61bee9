//! The report of a failure: what went wrong, and then every lead that the runs support.

mod checked_run;
mod extra_output;
mod lenient;

use super::cases::Case;
use super::check::{Check, Difference, Excerpt, Mismatch};
use super::print::excerpt;
use super::problem::{Explainer, Failure, Origin, Problem, WrongPart};
use super::tester::{Outcome, Tester};
use super::verdict::Verdict;
use crate::error::Result;
use crate::report::{clip, escape, grouped, prose, say, say_indented, say_likely_cause};
use crate::runner::limits::MIB;
use crate::runner::run::Run;
use crate::toolchain::program::Program;

const SHRUNK_INPUT_LINES: usize = 11;
const FIRST_LINES: usize = 5;
const CHECKER_LINES: usize = 8;
const FREOPEN_HINT: &str = "\nHint: it printed nothing. Is there a leftover freopen or file path?";

pub fn show(tester: &mut Tester, problem: &Problem, failure: &Failure) -> Result<()> {
    // A problem's own knowledge is of its own way to compare.
    let explainer = problem.explainer.filter(|_| tester.check.wants_exact_words());
    show_what_failed(tester, explainer, failure)?;
    // With such a line in the source, whatever the toolchain finds may only follow from it.
    if is_silent(failure)
        && tester
            .program
            .built()
            .is_some_and(|built| built.source().line_opening_a_file().is_some())
    {
        return say(FREOPEN_HINT);
    }
    let found_fault = checked_run::show_lead(tester, failure)?;
    if show_extra_output(tester.check, failure)? {
        return Ok(());
    }
    let has_warnings = tester.program.built().is_some_and(|built| !built.warnings().is_empty());
    if is_silent(failure) && !found_fault && !has_warnings {
        return say(FREOPEN_HINT);
    }
    explainer.map_or(Ok(()), |explainer| explainer.explain(tester, failure))
}

fn show_what_failed(
    tester: &Tester,
    explainer: Option<&dyn Explainer>,
    failure: &Failure,
) -> Result<()> {
    let Failure { case, outcome, origin } = failure;
    let heading = format!("\n{}: {}", outcome.verdict.name(), escape(&case.name));
    let is_wrong = outcome.verdict == Verdict::WrongAnswer;
    let wrong_part =
        explainer.filter(|_| is_wrong).and_then(|explainer| explainer.wrong_part(failure));
    match (wrong_part, &outcome.mismatch) {
        (Some(WrongPart { place, details }), _) => say(format!("{heading}, {place}\n{details}"))?,
        (_, Some(Mismatch::Differs(difference))) => {
            show_difference(&heading, difference, tester.check, failure)?
        }
        (_, Some(Mismatch::Rejected(_, message))) => {
            say(heading)?;
            show_rejection(message, failure)?;
        }
        (_, None) => say(format!("{heading}\n  {}", what_happened(outcome)))?,
    }
    if let (Check::Compare(rules), Some(Mismatch::Differs(difference))) =
        (tester.check, &outcome.mismatch)
    {
        let answer = case.answer.clone().unwrap_or_default();
        lenient::advice(*rules, *difference, &answer, &outcome.run.stdout)?
            .iter()
            .try_for_each(say)?;
    }
    if outcome.verdict == Verdict::OutputLimit && !matches!(origin, Origin::Alone) {
        say("Its output began:")?;
        say_indented(excerpt::first_lines(&outcome.run.stdout, FIRST_LINES))?;
    }
    show_stderr(tester.program, &outcome.run)?;
    let input_lines = match origin {
        Origin::Stress { .. } => SHRUNK_INPUT_LINES,
        Origin::Suite { .. } if case.path.is_some() => FIRST_LINES,
        _ => return Ok(()),
    };
    say(input_heading(case))?;
    say_indented(excerpt::first_lines(&case.input, input_lines))
}

pub fn input_heading(case: &Case) -> String {
    match &case.path {
        Some(path) => format!("Input, {}:", escape(path.as_os_str().as_encoded_bytes())),
        None => "Input:".into(),
    }
}

pub fn show_stderr(program: &Program, run: &Run) -> Result<()> {
    // A finding is shown in plain words instead.
    let has_finding = program.built().is_some_and(|built| built.finding(run).is_some());
    let stderr = excerpt::of_stderr(&program.stderr_of(run));
    if has_finding || stderr.lines.is_empty() {
        return Ok(());
    }
    say(stderr.heading)?;
    say_indented(stderr.lines)
}

/// For a run that was not clean.
pub fn what_happened(outcome: &Outcome) -> String {
    let (run, limits) = (&outcome.run, outcome.run.limits);
    match outcome.verdict {
        Verdict::TimeLimit if run.measured.cpu > limits.cpu => {
            format!("It used more than {} s of CPU time.", limits.cpu.as_secs_f64())
        }
        Verdict::TimeLimit => format!(
            "It was still running after {} s, with little CPU time: is it sleeping or blocked?",
            limits.wall.as_secs_f64()
        ),
        Verdict::MemoryLimit if run.ran_out_of_heap => "It ran out of heap.".into(),
        Verdict::MemoryLimit => format!("It used more than {} MiB.", limits.memory / MIB),
        Verdict::OutputLimit => {
            format!("It had printed {} bytes when it was stopped.", grouped(run.output_bytes))
        }
        _ => format!("It ended with {}.", run.measured.ending),
    }
}

fn show_difference(
    heading: &str,
    difference: &Difference,
    check: &Check,
    failure: &Failure,
) -> Result<()> {
    let (Check::Compare(used), Some(answer)) = (check, &failure.case.answer) else { return Ok(()) };
    let only_spacing = &difference.only_spacing;
    let [expected, printed] =
        &super::check::excerpts(answer, &failure.outcome.run.stdout, *difference, used.spacing)?;
    let line = if printed.text.is_some() { printed.line } else { expected.line };
    let shown = |excerpt: &Excerpt| match excerpt.text.as_deref() {
        None => "(nothing more)".to_string(),
        Some([]) => "(an empty line)".to_string(),
        Some(text) if *only_spacing => escape(text).replace(' ', "·"),
        Some(text) => escape(text),
    };
    say(format!("{heading}, line {line}"))?;
    say(format!("  expected  {}\n  printed   {}", shown(expected), shown(printed)))
}

fn show_rejection(message: &str, failure: &Failure) -> Result<()> {
    let message = if message.is_empty() { "(rejected, with no message)" } else { message };
    for (index, line) in message.lines().take(CHECKER_LINES).enumerate() {
        say(format!("  {:<10}{}", if index == 0 { "checker" } else { "" }, prose(line)))?;
    }
    if matches!(failure.origin, Origin::Alone) {
        return Ok(());
    }
    say("Output:")?;
    say_indented(excerpt::first_lines(&failure.outcome.run.stdout, FIRST_LINES))
}

/// Says whether there was any to show.
fn show_extra_output(check: &Check, failure: &Failure) -> Result<bool> {
    let is_wrong = failure.outcome.verdict == Verdict::WrongAnswer;
    let answer =
        failure.case.answer.as_ref().filter(|_| is_wrong && matches!(check, Check::Compare(_)));
    let printed = &failure.outcome.run.stdout;
    let Some(extra) = answer.and_then(|answer| extra_output::first_piece(answer, printed)) else {
        return Ok(false);
    };
    say("")?;
    say_likely_cause("extra output. The right answer is there, among other text.")?;
    say(format!("  first on line {}: {}", extra.line, clip(extra.text)))?;
    Ok(true)
}

/// It ended well and said nothing at all, on any case.
fn is_silent(failure: &Failure) -> bool {
    let Outcome { run, mismatch, .. } = &failure.outcome;
    let printed_elsewhere = match failure.origin {
        Origin::Suite { printed_elsewhere, .. } => printed_elsewhere,
        Origin::Stress { others_passed } => others_passed,
        Origin::Alone => false,
    };
    mismatch.is_some() && run.stdout.is_blank() && run.stderr.is_empty() && !printed_elsewhere
}
