//! Finds the lines to show for a difference.

use super::compare::Spacing;
use super::scan::{Scan, Scans, common_length};
use crate::error::{Context, Result};
use crate::judging::values::{Difference, Place};
use crate::text::spool::{SCRATCH_TROUBLE, Spool};
use std::io;

/// This much of a long line is kept on each side of a difference.
const CONTEXT_BYTES: u64 = 60;

pub struct Excerpt {
    pub line: u64,
    /// The text is `None` if there was nothing more. "..." stands for the far parts of a long line.
    pub text: Option<Vec<u8>>,
    /// So many bytes of the text come before the difference.
    pub agreeing: usize,
}

/// Gives the answer's excerpt, and then the output's.
pub fn excerpts(
    expected: &Spool,
    printed: &Spool,
    difference: Difference,
    spacing: Spacing,
) -> Result<[Excerpt; 2]> {
    let mut place = difference.place;
    // A line that ends too soon or too late says more than the words that it put out of step.
    if !difference.only_spacing && spacing != Spacing::Ignore {
        let odd = first_odd_line_end(Scans::new(expected, printed), place).at(SCRATCH_TROUBLE)?;
        place = odd.unwrap_or(place);
    }
    Ok([
        excerpt(expected, place.expected).at(SCRATCH_TROUBLE)?,
        excerpt(printed, place.printed).at(SCRATCH_TROUBLE)?,
    ])
}

/// Finds where one text ends a line and the other goes on, before the word that is wrong.
fn first_odd_line_end(mut scans: Scans, wrong_word: Place) -> io::Result<Option<Place>> {
    let is_past = |scan: &Scan, wrong: Option<u64>| wrong.is_some_and(|wrong| scan.offset >= wrong);
    let mut word = Vec::new();
    scans.expected.gap()?;
    scans.printed.gap()?;
    while scans.expected.peek()?.is_some() && scans.printed.peek()?.is_some() {
        scans.expected.skip_word(&mut word)?;
        scans.printed.skip_word(&mut word)?;
        scans.skip_same()?;
        if is_past(&scans.expected, wrong_word.expected)
            || is_past(&scans.printed, wrong_word.printed)
        {
            break;
        }
        let place = scans.place();
        if scans.expected.gap()? != scans.printed.gap()? {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

/// Gives the line around `offset`, or else the end of the text.
fn excerpt(text: &Spool, offset: Option<u64>) -> io::Result<Excerpt> {
    let Some(offset) = offset else {
        return Ok(Excerpt { line: line_at(text, text.len())?.number, text: None, agreeing: 0 });
    };
    let Line { number: line, start } = line_at(text, offset)?;
    let mut scan = Scan::new(text, start.max(offset.saturating_sub(CONTEXT_BYTES)));
    let mut shown: Vec<u8> = Vec::new();
    if scan.offset > start {
        shown.extend(b"...");
        while scan.offset < offset && scan.peek()?.is_some_and(continues_a_character) {
            scan.advance(1);
        }
    }
    if scan.peek()?.is_none() {
        return Ok(Excerpt { line, text: None, agreeing: 0 });
    }
    let agreeing = shown.len() + (offset - scan.offset) as usize;
    while let Some(byte) = scan.byte()?.filter(|&byte| byte != b'\n') {
        let beyond = scan.offset.saturating_sub(offset + CONTEXT_BYTES);
        if beyond > 3 || (beyond > 0 && !continues_a_character(byte)) {
            shown.extend(b"...");
            break;
        }
        shown.push(byte);
    }
    Ok(Excerpt { line, agreeing: agreeing.min(shown.len()), text: Some(shown) })
}

fn continues_a_character(byte: u8) -> bool {
    matches!(byte, 0x80..0xc0)
}

pub struct Line {
    pub number: u64,
    pub start: u64,
}

/// Finds the last line before the texts first differ, or else their first line.
pub fn last_common_line(expected: &Spool, printed: &Spool) -> io::Result<Line> {
    let mut scans = Scans::new(expected, printed);
    while let same @ 1.. = common_length(scans.expected.ahead()?, scans.printed.ahead()?) {
        scans.expected.advance(same);
        scans.printed.advance(same);
    }
    let differing = line_at(expected, scans.expected.offset)?;
    line_at(expected, differing.start.saturating_sub(1))
}

fn line_at(text: &Spool, offset: u64) -> io::Result<Line> {
    let mut line = Line { number: 1, start: 0 };
    let mut scan = Scan::new(text, 0);
    loop {
        let start = scan.offset;
        let ahead = scan.ahead()?;
        let piece = &ahead[..ahead.len().min((offset - start) as usize)];
        if piece.is_empty() {
            return Ok(line);
        }
        if let Some(last) = piece.iter().rposition(|&byte| byte == b'\n') {
            line.number += piece.iter().filter(|&&byte| byte == b'\n').count() as u64;
            line.start = start + last as u64 + 1;
        }
        let count = piece.len();
        scan.advance(count);
    }
}

#[cfg(test)]
mod tests {
    use super::super::Comparison;
    use super::*;

    fn show_under(spacing: Spacing, expected: &str, printed: &str) -> [String; 2] {
        let [expected, printed] =
            [expected, printed].map(|t| Spool::read(t.as_bytes(), "").unwrap());
        let comparison = Comparison { spacing, ..Comparison::default() };
        let difference = comparison.difference(&expected, &printed).unwrap().unwrap();
        excerpts(&expected, &printed, difference, spacing).unwrap().map(|excerpt| {
            match excerpt.text {
                Some(text) => format!("{} {}", excerpt.line, String::from_utf8(text).unwrap()),
                None => "nothing".into(),
            }
        })
    }

    #[test]
    fn an_odd_line_end_is_shown_unless_spaces_are_ignored() {
        assert_eq!(show_under(Spacing::Exact, "1 2\n3 4\n", "1\n3 4\n"), ["1 1 2", "1 1"]);
        assert_eq!(show_under(Spacing::Exact, "1\n2\n", "1 5\n2\n"), ["1 1", "1 1 5"]);
        assert_eq!(show_under(Spacing::Ignore, "1 2 3\n48", "1\n2\n3\n57"), ["2 48", "4 57"]);
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let long = "方".repeat(99);
        let [expected, _] =
            show_under(Spacing::Exact, &format!("{long}xa{long}"), &format!("{long}xb"));
        assert!(expected.starts_with("1 ...方") && expected.ends_with("方..."));
    }

    #[test]
    fn points_at_the_line_that_matters() {
        let show = |expected: &str, printed: &str| show_under(Spacing::Exact, expected, printed);
        assert_eq!(show("a\nb\n", "a\r\nb \r\n"), ["2 b", "2 b "]);
        assert_eq!(show("a\nb\n", "a \n\nB\n"), ["2 b", "3 B"]);
        assert_eq!(show("7 3\n", "73"), ["1 7 3", "1 73"]);
        assert_eq!(show("a\nb\n", "a\n"), ["2 b", "nothing"]);
        assert_eq!(show("a\nb\n", "a"), ["2 b", "nothing"]);
        assert_eq!(show("a\n", "a\nb\n"), ["nothing", "2 b"]);
        let (long, kept) = ("x".repeat(100_000), "x".repeat(CONTEXT_BYTES as usize));
        let [_, printed] = show(&format!("{long}a{long}"), &format!("{long}b{long}"));
        assert_eq!(printed, format!("1 ...{kept}b{}...", &kept[1..]));
    }
}
