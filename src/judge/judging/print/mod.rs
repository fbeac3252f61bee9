//! Puts what was found out into the words of the report. Nothing here runs a program.

pub mod compiling;
pub mod failure;
pub mod rows;

use super::case::Case;
use super::conclusion::Conclusion;
use super::hint::Hint;
use crate::error::Result;
use crate::report::{Colour, escape_path, paint, say};
use std::path::Path;

pub fn hints(hints: &[Hint]) -> Result<()> {
    hints.iter().try_for_each(|Hint { label, text, .. }| match label {
        Some(label) => say(format!("\n{} {text}", paint(Colour::Yellow, label))),
        None => say(format!("\n{text}")),
    })
}

/// The last line is for scripts too, so it is never coloured.
pub fn last_line(Conclusion { verdict, summary }: &Conclusion) -> Result<()> {
    match verdict {
        Some(verdict) => say(format!("\n{} {summary}", verdict.code())),
        None => say(format!("\n{summary}")),
    }
}

pub fn saved_as(input: &Path, case: &Case) -> String {
    let and_answer = if case.answer.is_some() { " and .out" } else { "" };
    format!("Saved as {}{and_answer}", escape_path(input))
}
