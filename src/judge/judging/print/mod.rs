//! Puts what was found out into the words of the report. Nothing here runs a program.

mod caveats;
pub mod compiling;
pub mod failure;
pub mod one_case;
pub mod rows;
pub mod suite;

use super::values::{Case, Caveat, Conclusion, Hint};
use crate::error::Result;
use crate::terminal::progress::status;
use crate::terminal::{Colour, escape_path, note, paint, say, say_all};

pub fn hints(hints: &[Hint]) -> Result<()> {
    hints.iter().try_for_each(|Hint { label, text, .. }| match label {
        Some(label) => say(format!("\n{} {text}", paint(Colour::Yellow, label))),
        None => say(format!("\n{text}")),
    })
}

/// The last line is for scripts too, so it is never coloured.
pub fn conclusion(Conclusion { verdict, summary, caveats, remarks }: &Conclusion) -> Result<()> {
    let caveats: Vec<Caveat> = caveats.iter().cloned().collect();
    say_all(caveats::by_kind(&caveats).flat_map(caveats::remark))?;
    lines(remarks)?;
    let code = verdict.map_or(String::new(), |verdict| format!("{} ", verdict.code()));
    let notes = caveats::by_kind(&caveats).map(|group| format!("; {}", caveats::note(group)));
    let summary = if caveats.is_empty() { summary } else { summary.trim_end_matches('.') };
    say(format!("\n{code}{summary}{}", notes.collect::<String>()))
}

/// Prints a part of the report that cannot wait for its end.
pub fn lines(lines: &[String]) -> Result<()> {
    status("");
    say_all(lines)
}

/// An aside goes to stderr, and is no part of the report.
pub fn aside(text: &str) {
    note(text);
}

pub fn path_of(case: &Case) -> String {
    case.path.as_deref().map(escape_path).unwrap_or_default()
}

pub fn saved_as(case: &Case, is_new: bool) -> String {
    let and_answer = if case.answer.is_some() { " and .out" } else { "" };
    if is_new {
        format!("Saved as {}{and_answer}", path_of(case))
    } else {
        format!("Not saved again, as {} has this input already.", path_of(case))
    }
}
