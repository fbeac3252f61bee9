//! Finds the first wrong line of an output, to show it beside the right one.

use super::check::{self, Comparison, Excerpt};
use super::difference::Difference;
use super::failure::WrongPart;
use crate::error::Result;
use crate::report::escape;
use crate::text::full_width;
use crate::text::spool::Spool;
use std::io::Read;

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
