//! What went wrong on a case, as lines of the report.

use super::rows::in_mib;
use crate::judging::values::snippet::{self, FIRST_LINES};
use crate::judging::values::{Case, Detail, Failure, FailureDetails, Origin, Outcome, Verdict};
use crate::terminal::{escape, escape_path, first_few, grouped, indented, prose};

/// An input is shown whole if it has at most this many lines.
pub const INPUT_LINES: usize = 40;
const CHECKER_LINES: usize = 8;

pub fn lines(failure: &Failure, details: &FailureDetails) -> Vec<String> {
    let Failure { case, outcome, origin } = failure;
    let is_output_shown = matches!(origin, Origin::Alone);
    let mut lines = vec![format!("\n{}: {}", outcome.verdict.name(), escape(&case.name))];
    match (&outcome.detail, &details.wrong_part) {
        (_, Some(wrong_part)) => {
            lines[0] += &format!(", {}", wrong_part.place);
            lines.push(wrong_part.details.clone());
            lines.extend(details.advice.clone());
        }
        (Detail::CheckerSaid(message), _) => {
            lines.extend(checkers_words(if message.is_empty() {
                "(rejected, with no message)"
            } else {
                message
            }));
            if !is_output_shown {
                lines.extend(snippet::section("Output:", &outcome.output, FIRST_LINES));
            }
        }
        (Detail::NoOutputFile(name), _) => lines.extend(indented(missing_file(name, outcome))),
        _ => lines.extend(indented([what_happened(outcome)])),
    }
    if outcome.verdict == Verdict::OutputLimit && !is_output_shown {
        lines.extend(snippet::section("Its output began:", &outcome.output, FIRST_LINES));
    }
    lines.extend(snippet::of_stderr(&details.stderr));
    match origin {
        Origin::Stress { .. } => lines.extend(input(case, INPUT_LINES)),
        Origin::Suite { .. } if case.path.is_some() => {
            let is_short =
                case.input.head().split_inclusive(|&byte| byte == b'\n').count() <= INPUT_LINES;
            lines.extend(input(case, if is_short { INPUT_LINES } else { FIRST_LINES }));
        }
        _ => {}
    }
    lines
}

pub fn input(case: &Case, most_lines: usize) -> Vec<String> {
    let heading =
        case.path.as_ref().map_or("Input:".into(), |path| format!("Input, {}:", escape_path(path)));
    snippet::section(&heading, &case.input, most_lines)
}

pub fn checkers_words(message: &str) -> Vec<String> {
    let labels = ["checker"].into_iter().chain(std::iter::repeat(""));
    let lines = labels.zip(message.lines().take(CHECKER_LINES));
    lines.map(|(label, line)| format!("  {label:<10}{}", prose(line))).collect()
}

/// Says how a run ended that was not clean.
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
        Verdict::MemoryLimit => format!("It used more than {} MiB.", in_mib(limits.memory)),
        Verdict::OutputLimit => {
            format!("It had printed {} bytes when it was stopped.", grouped(run.output_bytes))
        }
        _ => format!("It ended with {}.", run.measured.ending),
    }
}

fn missing_file(wanted: &str, Outcome { run, .. }: &Outcome) -> [String; 2] {
    let mut others = first_few(run.new_files.iter().map(|name| escape_path(name.as_ref())));
    if !run.stdout.is_blank() {
        others.push("stdout".into());
    }
    let instead = match &others[..] {
        [] => "It wrote nothing else either.".into(),
        _ => format!("It wrote to {} instead.", others.join(" and ")),
    };
    [format!("It did not write the file {}.", escape(wanted)), instead]
}
