//! Decides whether output is the answer. Words are compared first, and white space if they match.

use super::number::Tolerance;
use super::scan::{Scan, Scans, common_length};
use crate::error::{Context, Result};
use crate::judging::values::{Difference, Place};
use crate::text::spool::{SCRATCH_TROUBLE, Spool};
use std::io;

#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spacing {
    #[default]
    Exact,
    IgnoreTrailing,
    Ignore,
}

impl Comparison {
    /// CRLF, a missing final newline and blank lines at the end make no difference.
    pub fn difference(self, expected: &Spool, printed: &Spool) -> Result<Option<Difference>> {
        let scans = || Scans::new(expected, printed);
        if let Some(place) = self.first_wrong_word(scans()).at(SCRATCH_TROUBLE)? {
            return Ok(Some(Difference { only_spacing: false, place }));
        }
        if self.spacing == Spacing::Ignore {
            return Ok(None);
        }
        let place = first_wrong_space(scans(), self.spacing).at(SCRATCH_TROUBLE)?;
        Ok(place.map(|place| Difference { only_spacing: true, place }))
    }

    fn first_wrong_word(self, mut scans: Scans) -> io::Result<Option<Place>> {
        let (mut wanted, mut given) = (Vec::new(), Vec::new());
        let mut is_mid_word = false;
        loop {
            if !is_mid_word {
                scans.skip_same()?;
                scans.expected.gap()?;
                scans.printed.gap()?;
            }
            let (wanted_at, given_at) = (scans.expected.offset, scans.printed.offset);
            let wanted_goes_on = scans.expected.word(&mut wanted)?;
            let given_goes_on = scans.printed.word(&mut given)?;
            if wanted.is_empty() && given.is_empty() {
                return Ok(None);
            }
            let is_whole_word = !is_mid_word && !wanted_goes_on;
            if wanted_goes_on != given_goes_on || !self.matches(&wanted, &given, is_whole_word) {
                let agreeing = common_length(&wanted, &given) as u64;
                return Ok(Some(Place {
                    expected: (!wanted.is_empty()).then_some(wanted_at + agreeing),
                    printed: (!given.is_empty()).then_some(given_at + agreeing),
                }));
            }
            is_mid_word = wanted_goes_on;
        }
    }

    fn matches(self, wanted: &[u8], given: &[u8], is_whole_word: bool) -> bool {
        // A piece of a long word may look like a number, but is none.
        let tolerance = self.tolerance.filter(|_| is_whole_word);
        wanted == given
            || (self.ignore_case && wanted.eq_ignore_ascii_case(given))
            || tolerance.is_some_and(|tolerance| tolerance.accepts(wanted, given))
    }
}

/// Compares the white space of two texts whose words match.
fn first_wrong_space(mut scans: Scans, spacing: Spacing) -> io::Result<Option<Place>> {
    let mut word = Vec::new();
    loop {
        let place = scans.place();
        let Scans { expected, printed } = &mut scans;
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
            expected.skip_word(&mut word)?;
            printed.skip_word(&mut word)?;
            scans.skip_same()?;
        }
    }
}

/// Skips blanks from `space` on. Gives the line end, or `None` at a word or the end of the text.
fn past_blanks(scan: &mut Scan, mut space: Option<u8>) -> io::Result<Option<u8>> {
    while space.is_some_and(|space| space != b'\n') {
        space = scan.space()?;
    }
    Ok(space)
}

/// Says whether nothing that counts is left, from `space` on.
fn is_at_end(scan: &mut Scan, mut space: Option<u8>, spacing: Spacing) -> io::Result<bool> {
    while space.is_some_and(|space| space == b'\n' || spacing == Spacing::IgnoreTrailing) {
        space = scan.space()?;
    }
    Ok(space.is_none() && scan.peek()?.is_none())
}

#[cfg(test)]
mod tests {
    use super::super::scan::PIECE_BYTES;
    use super::*;

    fn run(expected: &str, printed: &str, rules: Comparison) -> Option<Difference> {
        let spool = |text: &str| Spool::read(text.as_bytes(), "").unwrap();
        rules.difference(&spool(expected), &spool(printed)).unwrap()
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
            ("100", "190", 0.5, false),
            ("100", "55", 0.5, true),
            ("9007199254740993", "9007199254740992", 0.0, false),
            ("9007199254740993", "9007199254740992", 1e-18, false),
            ("9007199254740993", "9007199254740992", 1e-15, true),
            ("9007199254740993", "9.007199254740993000e15", 0.0, true),
            ("0.1", "0.10000000000000000000000000000000000000000001", 0.0, false),
            ("1", "0.99999999999999999999", 1e-19, true),
            ("1", "0.99999999999999999999", 1e-21, false),
            ("0", "-0.000", 0.0, true),
            ("1", "-1", 0.0, false),
            ("0", "1e-400", 0.0, false),
        ] {
            let rules =
                Comparison { tolerance: Some(Tolerance::new(tolerance)), ..Comparison::default() };
            assert_eq!(run(expected, printed, rules).is_none(), matches, "{expected} {printed}");
        }
    }

    #[test]
    fn a_piece_of_a_long_word_is_no_number() {
        let rules = Comparison { tolerance: Some(Tolerance::new(0.5)), ..Comparison::default() };
        let (start, zeros) = ("x".repeat(PIECE_BYTES), "0".repeat(PIECE_BYTES));
        assert!(run(&format!("{start}10"), &format!("{start}11"), rules).is_some());
        assert!(run(&format!("1.0{zeros}x"), &format!("1.1{zeros}x"), rules).is_some());
    }
}
