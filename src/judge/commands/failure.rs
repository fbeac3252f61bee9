//! The first failure, in detail.

use crate::error::Result;
use crate::puzzles::Problem;
use crate::puzzles::board::{Board, input_text};
use crate::report::{escape, grouped, say};
use crate::runner::compare::{Difference, Excerpt};
use crate::runner::desk::Desk;
use crate::runner::limits::MIB;
use crate::runner::verdict::{Outcome, Verdict};

const COMPILER_LINES: usize = 40;
const STDERR_LINES: usize = 12;
const LINE_BYTES: usize = 240;

/// `boards` are the input's, if the problem is hdu2514.
pub fn show(
    _desk: &mut Desk,
    _problem: Option<Problem>,
    name: &str,
    boards: &[Board],
    outcome: &Outcome,
) -> Result<()> {
    let verdict = outcome.verdict();
    let heading = format!("\n{}: {name}", verdict.name());
    match &outcome.difference {
        Some(difference) => show_difference(&heading, difference)?,
        None => {
            say(format!("{heading}\n  {}", what_happened(outcome)))?;
            if !boards.is_empty() {
                say("Input:")?;
                show_lines(lines(input_text(boards).as_bytes()))?;
            }
        }
    }
    let stderr = lines(&outcome.stderr_end);
    if !stderr.is_empty() {
        say("End of stderr:")?;
        show_lines(&stderr[stderr.len().saturating_sub(STDERR_LINES)..])?;
    }
    Ok(())
}

pub fn show_compiler_message(message: &[u8]) -> Result<()> {
    say(format!("{}:", Verdict::CompileError.name()))?;
    let lines = lines(message);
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
    let shown = |line: &[u8]| match line.trim_ascii_end().split_at_checked(LINE_BYTES) {
        Some((start, [_, ..])) => escape(start) + "...",
        _ => escape(line.trim_ascii_end()),
    };
    lines.map(shown).collect()
}

fn show_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    lines.into_iter().try_for_each(|line| say(format!("  {}", line.as_ref())))
}
