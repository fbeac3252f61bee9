//! Says how large a generator's input is.

use crate::error::Result;
use crate::judging::stress::reach::Extent;
use crate::terminal::plural;
use crate::text::spool::Spool;

/// A longer word is a text, even if it has only digits.
const LONGEST_NUMBER: u64 = 20;

/// This follows one word, byte by byte.
#[derive(Default)]
struct Word {
    bytes: u64,
    /// These are its digits before any decimal point, and their value.
    digits: u64,
    value: u64,
    has_point: bool,
    is_text: bool,
}

impl Word {
    fn add(&mut self, byte: u8) {
        match byte {
            b'0'..=b'9' if !self.has_point => {
                self.digits += 1;
                self.value = self.value.saturating_mul(10).saturating_add((byte - b'0').into());
            }
            b'0'..=b'9' => {}
            b'.' if !self.has_point && self.digits > 0 => self.has_point = true,
            b'-' | b'+' if self.bytes == 0 || self.has_point => {}
            b'e' if self.has_point => {}
            _ => self.is_text = true,
        }
        self.bytes += 1;
    }

    fn is_number(&self) -> bool {
        !self.is_text && (1..=LONGEST_NUMBER).contains(&self.digits)
    }
}

/// Gives the number of its words too.
pub fn extent(text: &Spool) -> Result<(Extent, u64)> {
    let (mut extent, mut words, mut word) = (Extent::default(), 0, Word::default());
    let mut take = |piece: &[u8]| {
        for &byte in piece {
            if !byte.is_ascii_whitespace() {
                word.add(byte);
            } else if let ended @ Word { bytes: 1.., .. } = std::mem::take(&mut word) {
                words += 1;
                extent.length += if ended.is_number() { 1 } else { ended.bytes };
                extent.largest_number =
                    extent.largest_number.max(ended.value * u64::from(ended.is_number()));
            }
        }
    };
    text.each_piece(&mut take)?;
    take(b" ");
    Ok((extent, words))
}

pub fn describe(text: &Spool, [words, bytes]: [u64; 2]) -> String {
    let is_number = |word: &[u8]| {
        let mut read = Word::default();
        word.iter().for_each(|&byte| read.add(byte));
        // The last word of a long text may be cut down to its sign.
        read.is_number()
            || word.is_empty()
            || (word == b"-" && text.len() > text.head().len() as u64)
    };
    let is_all_numbers = text.head().split(u8::is_ascii_whitespace).all(is_number);
    format!(
        "an input of {}",
        if is_all_numbers { plural(words, "number") } else { plural(bytes, "byte") }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_word_or_a_text_is_measured_in_bytes() {
        for (text, length, largest_number, described) in [
            ("3\n-70 1.5e-07 9\n".to_string(), 4, 70, "4 numbers"),
            (format!("200\n{}", "7".repeat(200)), 201, 200, "204 bytes"),
            ("2 inf nan".to_string(), 7, 2, "9 bytes"),
        ] {
            let text = Spool::from(text);
            let (found, words) = extent(&text).unwrap();
            assert_eq!(found, Extent { length, largest_number });
            assert_eq!(describe(&text, [words, text.len()]), format!("an input of {described}"));
        }
    }
}
