//! What went wrong on a case, as lines of the report.

use super::rows::in_mib;
use crate::judging::snippet::{self, WHOLE_LINES};
use crate::judging::values::{Case, Detail, Failure, FailureDetails, Origin, Outcome, Verdict};
use crate::terminal::{escape, escape_path, first_few, grouped, indented, prose};

const CHECKER_LINES: usize = 8;

pub fn lines(failure: &Failure, details: &FailureDetails) -> Vec<String> {
    let Failure { case, outcome, origin } = failure;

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
        }
        (Detail::NoOutputFile(name), _) => lines.extend(indented(missing_file(name, outcome))),
        _ => lines.extend(indented([what_happened(outcome)])),
    }
    lines.extend(details.output.iter().cloned());
    let stderr =
        if matches!(origin, Origin::Alone) { snippet::all_of_stderr } else { snippet::of_stderr };
    lines.extend(stderr(&details.stderr));
    match origin {
        Origin::Stress { .. } => lines.extend(input(case)),
        Origin::Suite { .. } if case.path.is_some() => {
            lines.extend(snippet::whole_or_start(&input_heading(case), &case.input))
        }
        _ => {}
    }
    lines
}

pub fn input(case: &Case) -> Vec<String> {
    snippet::section(&input_heading(case), &case.input, WHOLE_LINES)
}

fn input_heading(case: &Case) -> String {
    case.path.as_ref().map_or("Input:".into(), |path| format!("Input, {}:", escape_path(path)))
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
        _ if run.succeeded() => "The sanitizers found a fault.".into(),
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
