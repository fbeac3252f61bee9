//! What went wrong on a case, as lines of the report.

use crate::error::Result;
use crate::judging::attempt::Attempt;
use crate::judging::case::Case;
use crate::judging::check::{self, Check, Comparison, Excerpt};
use crate::judging::difference::Difference;
use crate::judging::excerpt;
use crate::judging::failure::{Failure, Origin, WrongPart};
use crate::judging::hints::{self, lenient};
use crate::judging::outcome::{Detail, Outcome};
use crate::judging::problem::Problem;
use crate::judging::verdict::Verdict;
use crate::report::{escape, escape_path, grouped, indented, prose, say_all};
use crate::runner::limits::MIB;
use crate::runner::run::Run;
use crate::text::full_width;
use crate::text::spool::Spool;
use crate::toolchain::program::Program;
use std::io::Read;

/// An input that the user has not seen before is shown whole, up to this.
pub const NEW_INPUT_LINES: usize = 40;
const FIRST_LINES: usize = 5;
const CHECKER_LINES: usize = 8;
const MOST_FILE_NAMES: usize = 5;

/// Prints what failed, and then its hints, which may take further runs.
pub fn report(attempt: &Attempt, problem: &Problem, failure: &Failure) -> Result<()> {
    say_all(lines(attempt, problem, failure)?)?;
    super::hints(&hints::of_failure(attempt, problem, failure)?)
}

pub fn lines(attempt: &Attempt, problem: &Problem, failure: &Failure) -> Result<Vec<String>> {
    let Failure { case, outcome, origin } = failure;
    let is_output_shown = matches!(origin, Origin::Alone);
    let mut lines = vec![format!("\n{}: {}", outcome.verdict.name(), escape(&case.name))];
    match (&outcome.detail, &*attempt.check, &case.answer) {
        (&Detail::Differs(difference), &Check::Compare(comparison), Some(answer)) => {
            let explainer =
                problem.explainer_for(attempt, failure).filter(|_| !difference.only_spacing);
            let wrong_part = match explainer.and_then(|explainer| explainer.wrong_part(failure)) {
                Some(wrong_part) => wrong_part,
                None => wrong_line(comparison, difference, answer, &outcome.output)?,
            };
            lines[0] += &format!(", {}", wrong_part.place);
            lines.push(wrong_part.details);
            lines.extend(lenient::advice(comparison, difference, answer, &outcome.output)?);
        }
        (Detail::CheckerSaid(message), ..) => {
            lines.extend(checkers_words(if message.is_empty() {
                "(rejected, with no message)"
            } else {
                message
            }));
            if !is_output_shown {
                lines.extend(excerpt::section("Output:", &outcome.output, FIRST_LINES));
            }
        }
        (Detail::NoOutputFile, ..) => lines.extend(indented(missing_file(attempt, &outcome.run))),
        _ => lines.extend(indented([what_happened(outcome)])),
    }
    if outcome.verdict == Verdict::OutputLimit && !is_output_shown {
        lines.extend(excerpt::section("Its output began:", &outcome.output, FIRST_LINES));
    }
    lines.extend(stderr(&attempt.program, &outcome.run));
    match origin {
        Origin::Stress { .. } => lines.extend(input(case, NEW_INPUT_LINES)),
        Origin::Suite { .. } if case.path.is_some() => lines.extend(input(case, FIRST_LINES)),
        _ => {}
    }
    Ok(lines)
}

pub fn input(case: &Case, most_lines: usize) -> Vec<String> {
    let heading =
        case.path.as_ref().map_or("Input:".into(), |path| format!("Input, {}:", escape_path(path)));
    excerpt::section(&heading, &case.input, most_lines)
}

pub fn stderr(program: &Program, run: &Run) -> Vec<String> {
    // A finding is shown in plain words instead.
    let has_finding = program.built().is_some_and(|built| built.sanitizer_report(run).is_some());
    let stderr = excerpt::of_stderr(&program.stderr_of(run));
    if has_finding || stderr.lines.is_empty() {
        return Vec::new();
    }
    [vec![stderr.heading.into()], indented(stderr.lines)].concat()
}

pub fn checkers_words(message: &str) -> Vec<String> {
    let labels = ["checker"].into_iter().chain(std::iter::repeat(""));
    let lines = labels.zip(message.lines().take(CHECKER_LINES));
    lines.map(|(label, line)| format!("  {label:<10}{}", prose(line))).collect()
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
        Verdict::MemoryLimit if run.ran_out_of_heap => "It ran out of heap memory.".into(),
        Verdict::MemoryLimit => format!("It used more than {} MiB.", limits.memory / MIB),
        Verdict::OutputLimit => {
            format!("It had printed {} bytes when it was stopped.", grouped(run.output_bytes))
        }
        _ => format!("It ended with {}.", run.measured.ending),
    }
}

fn missing_file(attempt: &Attempt, run: &Run) -> [String; 2] {
    let wanted = attempt.files.as_ref().map_or("", |files| &files.output);
    let mut others: Vec<String> =
        run.new_files.iter().take(MOST_FILE_NAMES).map(|name| escape_path(name.as_ref())).collect();
    if !run.stdout.is_blank() {
        others.push("stdout".into());
    }
    let instead = match &others[..] {
        [] => "It wrote nothing else either.".into(),
        _ => format!("It wrote to {} instead.", others.join(" and ")),
    };
    [format!("It did not write the file {}.", escape(wanted)), instead]
}

fn wrong_line(
    comparison: Comparison,
    difference: Difference,
    answer: &Spool,
    output: &Spool,
) -> Result<WrongPart> {
    let [expected, printed] = check::excerpts(answer, output, difference, comparison.spacing)?;
    let line = if printed.text.is_some() { printed.line } else { expected.line };
    let shown = |excerpt: &Excerpt| match excerpt.text.as_deref() {
        None => "(nothing more)".to_string(),
        Some([]) => "(an empty line)".to_string(),
        Some(text) if difference.only_spacing => escape(text).replace(' ', "·"),
        Some(text) => escape(text),
    };
    let mut details = format!("  expected  {}\n  printed   {}", shown(&expected), shown(&printed));
    let at_difference = |text: &Spool, offset: Option<u64>| {
        let mut bytes: Vec<u8> = Vec::new();
        text.reader(offset?).take(4).read_to_end(&mut bytes).ok().map(|_| bytes)
    };
    let mark = at_difference(output, difference.place.printed)
        .and_then(|bytes| full_width::at_start(&bytes));
    let wanted =
        at_difference(answer, difference.place.expected).and_then(|bytes| bytes.first().copied());
    if let Some(mark) = mark.filter(|mark| wanted == Some(mark.ascii as u8)) {
        details += &format!("\nYour program prints {mark}.");
    }
    Ok(WrongPart { place: format!("line {line}"), details })
}
