//! Finds the first wrong line of an output, to show it beside the right one.

use crate::error::Result;
use crate::judging::check::{self, Comparison, Excerpt};
use crate::judging::values::{Difference, WrongPart};
use crate::terminal::{columns, escape};
use crate::text::full_width;
use crate::text::spool::Spool;
use std::io::Read;

/// A word of at most this many bytes is compared at a glance.
const SHORT_WORD: usize = 20;

pub fn wrong_line(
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
    if let Some(column) = caret_column(&expected, &printed, difference) {
        details += &format!("\n            {}^", " ".repeat(column));
    }
    let has_no_break_space = |excerpt: &Excerpt| {
        excerpt.text.as_deref().is_some_and(|text| String::from_utf8_lossy(text).contains('\u{a0}'))
    };
    if has_no_break_space(&printed) && !has_no_break_space(&expected) {
        details += "\nYour program prints a no-break space (\\u{a0}).";
    }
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

/// Finds the column of the printed line at which the first wrong word starts. In a long word it is
/// that of the first wrong character. Two lines of one short word each need no caret.
fn caret_column(expected: &Excerpt, printed: &Excerpt, difference: Difference) -> Option<usize> {
    let text = printed.text.as_deref().filter(|text| !text.is_empty())?;
    let is_short_word =
        |text: &[u8]| text.len() <= SHORT_WORD && !text.iter().any(u8::is_ascii_whitespace);
    if is_short_word(text) && expected.text.as_deref().is_none_or(is_short_word) {
        return None;
    }
    let (before, after) = text.split_at(printed.agreeing);
    let wanted = expected.text.as_deref().map_or(&[][..], |text| &text[expected.agreeing..]);
    let is_word_end = |rest: &[u8]| rest.first().is_none_or(u8::is_ascii_whitespace);
    let in_word = before.iter().rev().take_while(|byte| !byte.is_ascii_whitespace()).count();
    let at = if difference.only_spacing {
        before.len()
    } else if is_word_end(after) && is_word_end(wanted) {
        // One line ends here and the other goes on, so the next word is the wrong one.
        text.len() - after.trim_ascii_start().len()
    } else if in_word <= SHORT_WORD {
        before.len() - in_word
    } else {
        // The difference may lie within a character of several bytes.
        before.utf8_chunks().last().map_or(0, |chunk| before.len() - chunk.invalid().len())
    };
    Some(columns(&escape(&text[..at])))
}
