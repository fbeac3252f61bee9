//! The first failure, in detail.

use super::why;
use crate::error::Result;
use crate::puzzles::Problem;
use crate::puzzles::board::{Board, input_text};
use crate::report::{clip, escape, grouped, say};
use crate::runner::compare::{Difference, Excerpt};
use crate::runner::desk::Desk;
use crate::runner::limits::MIB;
use crate::runner::verdict::{Outcome, Verdict};

const COMPILER_LINES: usize = 40;
const STDERR_LINES: usize = 12;

/// `boards` are the input's, if the problem is hdu2514.
pub fn show(
    desk: &mut Desk,
    problem: Option<Problem>,
    name: &str,
    boards: &[Board],
    outcome: &Outcome,
) -> Result<()> {
    let verdict = outcome.verdict();
    let heading = format!("\n{}: {name}", verdict.name());
    let is_wrong = verdict == Verdict::WrongAnswer;
    let wrong_board = why::wrong_board(boards, &outcome.stdout_start);
    match (&outcome.difference, &wrong_board) {
        (_, Some((case, details))) if is_wrong => {
            say(format!("{heading}, case {case}\n{details}"))?
        }
        (Some(difference), _) => show_difference(&heading, difference)?,
        (None, _) => say(format!("{heading}\n  {}", what_happened(outcome)))?,
    }
    let stderr = lines(&outcome.stderr_end);
    if !stderr.is_empty() {
        say("End of stderr:")?;
        show_lines(&stderr[stderr.len().saturating_sub(STDERR_LINES)..])?;
    }
    if outcome.difference.is_none() && !boards.is_empty() {
        show_input(boards)?;
    }
    let is_silent = outcome.stdout_start.trim_ascii().is_empty();
    if is_silent && (is_wrong || verdict == Verdict::RuntimeError) {
        return say("\nHint: it printed nothing. Is there a leftover freopen or file path?");
    }
    match problem {
        Some(Problem::Hdu2514) if is_wrong => {
            why::diagnose_boards(desk, boards, &wrong_board.unwrap_or_default().1)
        }
        Some(Problem::Lanqiao) if is_wrong => why::diagnose_count(&outcome.stdout_start),
        _ => Ok(()),
    }
}

pub fn show_input(boards: &[Board]) -> Result<()> {
    say("Input:")?;
    show_lines(input_text(boards).lines())
}

pub fn show_compiler_message(message: &str) -> Result<()> {
    say(format!("{}:", Verdict::CompileError.name()))?;
    let lines = lines(message.as_bytes());
    show_lines(lines.iter().take(COMPILER_LINES))?;
    if lines.len() > COMPILER_LINES { say("  ...") } else { Ok(()) }
}

fn what_happened(outcome: &Outcome) -> String {
    let Outcome { limits, measured, .. } = outcome;
    match outcome.verdict() {
        Verdict::TimeLimit if measured.cpu > limits.cpu => {
            format!("It used more than {} s of CPU time.", limits.cpu.as_secs_f64())
        }
        Verdict::TimeLimit => format!(
            "It was still running after {} s, with little CPU time: is it sleeping or blocked?",
            limits.wall.as_secs_f64()
        ),
        Verdict::MemoryLimit if outcome.runtime_out_of_memory => "It ran out of heap.".into(),
        Verdict::MemoryLimit => format!("It used more than {} MiB.", limits.memory / MIB),
        Verdict::OutputLimit => format!(
            "It had printed {} bytes when it was stopped; the answer has {}.",
            grouped(outcome.printed_bytes),
            grouped(outcome.answer_bytes)
        ),
        _ => format!("It ended with {}.", measured.failure.as_deref().unwrap_or_default()),
    }
}

fn show_difference(heading: &str, difference: &Difference) -> Result<()> {
    let Difference { only_spacing, expected, printed } = difference;
    let line = if printed.text.is_some() { printed.line } else { expected.line };
    let shown = |excerpt: &Excerpt| match excerpt.text.as_deref() {
        None => "(nothing more)".to_string(),
        Some([]) => "(an empty line)".to_string(),
        Some(text) if *only_spacing => escape(text).replace(' ', "·"),
        Some(text) => escape(text),
    };
    say(format!("{heading}, line {line}"))?;
    say(format!("  expected  {}\n  printed   {}", shown(expected), shown(printed)))?;
    if *only_spacing {
        say("Only white space differs (· is a space). --ignore-spaces would accept it.")?;
    }
    Ok(())
}

/// Escaped, and cut to a readable length.
fn lines(text: &[u8]) -> Vec<String> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| clip(line.trim_ascii_end())).collect()
}

fn show_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    lines.into_iter().try_for_each(|line| say(format!("  {}", line.as_ref())))
}
