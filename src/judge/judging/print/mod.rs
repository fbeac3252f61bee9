//! Puts what was found out into the words of the report. Nothing here runs a program.

pub mod compiling;
pub mod failure;
pub mod rows;

use super::values::case::{Case, Unused};
use super::values::conclusion::Conclusion;
use super::values::hint::Hint;
use crate::error::Result;
use crate::terminal::{
    Colour, escape, escape_path, first_few, indented, paint, plural, say, say_all,
};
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

/// Names what was not used, and gives the words for the last line.
pub fn unused(Unused { cases, files }: &Unused) -> Result<String> {
    let mut words = String::new();
    if !cases.is_empty() {
        say("\nThese cases may belong to another problem, so they were not used:")?;
        say_all(indented(first_few(cases.iter().map(escape))))?;
        words += &format!("; {} not used", plural(cases.len() as u64, "case"));
    }
    if !files.is_empty() {
        say("\nThese files are in no case, so they were not used:")?;
        say_all(indented(first_few(files.iter().map(|path| escape_path(path)))))?;
        words += &format!("; {} not used", plural(files.len() as u64, "file"));
    }
    Ok(words)
}

pub fn saved_as(input: &Path, case: &Case) -> String {
    let and_answer = if case.answer.is_some() { " and .out" } else { "" };
    format!("Saved as {}{and_answer}", escape_path(input))
}
