//! Compares output with the answer in constant memory, and finds the first difference.
//!
//! Words are compared first, and white space only if they all match.

use super::scan::{Excerpt, Scan};
use crate::error::{Context, Result};
use crate::text::spool::{SCRATCH_TROUBLE, Spool};
use std::io;

#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub spacing: Spacing,
    pub ignore_case: bool,
    /// Absolute or relative.
    pub tolerance: Option<f64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spacing {
    #[default]
    Exact,
    IgnoreTrailing,
    Ignore,
}

pub struct Difference {
    /// The words match.
    pub only_spacing: bool,
    pub expected: Excerpt,
    pub printed: Excerpt,
}

/// An offset in each text; `None` in one that has no more words.
#[derive(Clone, Copy)]
struct Place {
    expected: Option<u64>,
    printed: Option<u64>,
}

/// CRLF, a missing final newline and blank lines at the end make no difference.
pub fn compare(expected: &Spool, printed: &Spool, rules: Comparison) -> Result<Option<Difference>> {
    let scan_both = || first_difference(&mut Scan::new(expected)?, &mut Scan::new(printed)?, rules);
    scan_both().at(SCRATCH_TROUBLE)
}

fn first_difference(
    expected: &mut Scan,
    printed: &mut Scan,
    rules: Comparison,
) -> io::Result<Option<Difference>> {
    let Some(start) = first_unequal_line(expected, printed)? else { return Ok(None) };
    expected.go_to(start)?;
    printed.go_to(start)?;
    let mut place = first_wrong_word(expected, printed, rules)?;
    let only_spacing = place.is_none();
    if only_spacing && rules.spacing != Spacing::Ignore {
        expected.go_to(start)?;
        printed.go_to(start)?;
        place = first_wrong_space(expected, printed, rules.spacing)?;
    }
    let Some(place) = place else { return Ok(None) };
    let excerpt = |scan: &mut Scan, offset: Option<u64>| match offset {
        Some(offset) => scan.excerpt(offset),
        None => Ok(Excerpt { text: None, ..scan.excerpt(scan.offset)? }),
    };
    let (expected, printed) =
        (excerpt(expected, place.expected)?, excerpt(printed, place.printed)?);
    Ok(Some(Difference { only_spacing, expected, printed }))
}

/// The quick pass: the offset of the first line that is not the same byte for byte.
fn first_unequal_line(expected: &mut Scan, printed: &mut Scan) -> io::Result<Option<u64>> {
    let (mut offset, mut line_start) = (0, 0);
    loop {
        let (left, right) = (expected.reader.fill_buf()?, printed.reader.fill_buf()?);
        let mut same = left.len().min(right.len());
        if left[..same] != right[..same] {
            same = left.iter().zip(right).take_while(|(a, b)| a == b).count();
        }
        if same == 0 {
            return Ok((left != right).then_some(line_start));
        }
        if let Some(end) = left[..same].iter().rposition(|&byte| byte == b'\n') {
            line_start = offset + end as u64 + 1;
        }
        offset += same as u64;
        expected.reader.consume(same);
        printed.reader.consume(same);
    }
}

fn first_wrong_word(
    expected: &mut Scan,
    printed: &mut Scan,
    rules: Comparison,
) -> io::Result<Option<Place>> {
    let (mut wanted, mut given) = (Vec::new(), Vec::new());
    // A line that ends too soon or too late says more than the words that it put out of step.
    let mut first_odd_line_end: Option<Place> = None;
    let mut is_first_word = true;
    let mut is_mid_word = false;
    loop {
        let (wanted_gap, given_gap) = (expected.gap()?, printed.gap()?);
        if wanted_gap.ends_line != given_gap.ends_line && !is_first_word {
            first_odd_line_end.get_or_insert(Place {
                expected: Some(wanted_gap.offset),
                printed: Some(given_gap.offset),
            });
        }
        is_first_word = false;
        let (wanted_at, given_at) = (expected.offset, printed.offset);
        let (wanted_goes_on, given_goes_on) =
            (expected.word(&mut wanted)?, printed.word(&mut given)?);
        if wanted.is_empty() && given.is_empty() {
            return Ok(None);
        }
        let is_whole_word = !is_mid_word && !wanted_goes_on;
        is_mid_word = wanted_goes_on;
        let is_same = wanted == given || (rules.ignore_case && wanted.eq_ignore_ascii_case(&given));
        let is_near =
            || rules.tolerance.is_some_and(|tolerance| is_near(&wanted, &given, tolerance));
        if wanted_goes_on != given_goes_on || !(is_same || (is_whole_word && is_near())) {
            let agreeing = wanted.iter().zip(&given).take_while(|(a, b)| a == b).count() as u64;
            return Ok(first_odd_line_end.or(Some(Place {
                expected: (!wanted.is_empty()).then_some(wanted_at + agreeing),
                printed: (!given.is_empty()).then_some(given_at + agreeing),
            })));
        }
    }
}

fn is_near(wanted: &[u8], given: &[u8], tolerance: f64) -> bool {
    // As in testlib, so that 0.1 and 0.2 are within 0.1 although binary fractions round.
    const ROUNDING: f64 = 1e-15;
    let number = |word: &[u8]| {
        std::str::from_utf8(word).ok()?.parse::<f64>().ok().filter(|number| number.is_finite())
    };
    let Some((wanted, given)) = number(wanted).zip(number(given)) else { return false };
    let slack = if tolerance > 0.0 { ROUNDING } else { 0.0 };
    (given - wanted).abs() <= (tolerance + slack) * wanted.abs().max(1.0)
}

/// For two texts whose words match.
fn first_wrong_space(
    expected: &mut Scan,
    printed: &mut Scan,
    spacing: Spacing,
) -> io::Result<Option<Place>> {
    let mut word = Vec::new();
    loop {
        let place = Place { expected: Some(expected.offset), printed: Some(printed.offset) };
        let (mut wanted, mut given) = (expected.space()?, printed.space()?);
        if wanted != given {
            if spacing == Spacing::IgnoreTrailing {
                (wanted, given) = (past_blanks(expected, wanted)?, past_blanks(printed, given)?);
                if wanted == Some(b'\n') && given == Some(b'\n') {
                    continue;
                }
            }
            let both_end =
                is_at_end(expected, wanted, spacing)? && is_at_end(printed, given, spacing)?;
            return Ok((!both_end).then_some(place));
        }
        if wanted.is_none() {
            if expected.peek()?.is_none() {
                return Ok(None);
            }
            while expected.word(&mut word)? {}
            while printed.word(&mut word)? {}
        }
    }
}

/// From `space` on, the line end; or `None` at a word or the end of the text.
fn past_blanks(scan: &mut Scan, mut space: Option<u8>) -> io::Result<Option<u8>> {
    while space.is_some_and(|space| space != b'\n') {
        space = scan.space()?;
    }
    Ok(space)
}

/// Whether nothing that counts is left, from `space` on.
fn is_at_end(scan: &mut Scan, mut space: Option<u8>, spacing: Spacing) -> io::Result<bool> {
    while space.is_some_and(|space| space == b'\n' || spacing == Spacing::IgnoreTrailing) {
        space = scan.space()?;
    }
    Ok(space.is_none() && scan.peek()?.is_none())
}

#[cfg(test)]
mod tests {
    use super::super::scan::CONTEXT_BYTES;
    use super::*;

    fn run(expected: &str, printed: &str, rules: Comparison) -> Option<Difference> {
        let spool = |text: &str| Spool::read(text.as_bytes(), "").unwrap();
        compare(&spool(expected), &spool(printed), rules).unwrap()
    }

    #[test]
    fn agrees_with_a_naive_comparison_on_every_short_pair() {
        let mut texts = vec![String::new()];
        for index in 0..85 {
            texts.extend(['a', ' ', '\r', '\n'].map(|next| format!("{}{next}", texts[index])));
        }
        for spacing in [Spacing::Exact, Spacing::IgnoreTrailing] {
            let lines = |text: &str| {
                let text = text.replace("\r\n", "\n");
                let lines = text
                    .split('\n')
                    .map(|line| if spacing == Spacing::Exact { line } else { line.trim_end() });
                lines.collect::<Vec<_>>().join("\n").trim_end_matches('\n').to_string()
            };
            for (a, b) in texts.iter().flat_map(|a| texts.iter().map(move |b| (a, b))) {
                let same_words = a.split_whitespace().eq(b.split_whitespace());
                let naive = (lines(a) != lines(b)).then_some(same_words);
                let found = run(a, b, Comparison { spacing, ..Comparison::default() });
                assert_eq!(found.map(|difference| difference.only_spacing), naive, "{a:?} {b:?}");
            }
        }
    }

    #[test]
    fn tolerance_is_absolute_or_relative_and_only_for_finite_numbers() {
        for (expected, printed, tolerance, matches) in [
            ("0", "-0.0000009", 1e-6, true),
            ("0", "0.000002", 1e-6, false),
            ("1000000", "1000000.9", 1e-6, true),
            ("1000000", "1000002", 1e-6, false),
            ("0.1", "0.2", 0.1, true),
            ("100", "100.0001", 1e-6, true),
            ("x 1.5", "x 15e-1", 0.0, true),
            ("x 1.5", "X 1.5", 1.0, false),
            ("1", "nan", 1e9, false),
            ("nan", "1", 1e9, false),
            ("1e308", "inf", 1e9, false),
            ("inf", "1", 1e9, false),
            ("1e999", "2e999", 1e9, false),
            ("1", "1 1", 1e9, false),
            ("1", "1x", 1e9, false),
        ] {
            let rules = Comparison { tolerance: Some(tolerance), ..Comparison::default() };
            assert_eq!(run(expected, printed, rules).is_none(), matches, "{expected} {printed}");
        }
    }

    #[test]
    fn points_at_the_line_that_matters() {
        let show = |expected: &str, printed: &str| {
            let Difference { expected, printed, .. } =
                run(expected, printed, Comparison::default()).unwrap();
            [expected, printed].map(|excerpt| match excerpt.text {
                Some(text) => format!("{} {}", excerpt.line, String::from_utf8(text).unwrap()),
                None => "nothing".into(),
            })
        };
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
