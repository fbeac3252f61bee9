//! Reads what an attempt meant by a line, however it is worded.

use crate::problems::hdu2514::board::{Answer, Board};

#[derive(Clone, PartialEq)]
pub struct Reply {
    pub line: Vec<u8>,
    pub case: Option<usize>,
    pub answer: Option<Answer>,
}

/// The lines of an output that are not blank.
pub fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

pub fn same_words(a: &[u8], b: &str) -> bool {
    String::from_utf8_lossy(a).split_ascii_whitespace().eq(b.split_ascii_whitespace())
}

impl Reply {
    pub fn read(line: &[u8]) -> Reply {
        let lower = String::from_utf8_lossy(line).to_lowercase();
        let is_digit = |character: char| character.is_ascii_digit();
        let (label, body) = lower.split_once([':', '：']).unwrap_or_else(|| {
            let after_label =
                lower.trim_start_matches(|c| !is_digit(c)).trim_start_matches(is_digit);
            lower.split_at(if lower.starts_with("case") {
                lower.len() - after_label.len()
            } else {
                0
            })
        });
        let case = label.trim_matches(|character| !is_digit(character)).parse().ok();
        Reply { case, answer: meaning(body), line: line.to_vec() }
    }

    /// Says whether the line is in the statement's words, whatever its case number and its answer.
    pub fn is_well_worded(&self) -> bool {
        self.case
            .zip(self.answer)
            .is_some_and(|(k, answer)| same_words(&self.line, &answer.line(k)))
    }
}

/// This reading is loose on purpose. No cause is named unless it then fits every board that was
/// asked.
fn meaning(body: &str) -> Option<Answer> {
    let letters: String = body.chars().filter(|character| character.is_alphabetic()).collect();
    let has = |words: &[&str]| words.iter().any(|word| letters.contains(word));
    if has(&["notun", "uniq", "multi", "many", "several", "不唯一", "多解"]) {
        Some(Answer::Several)
    } else if letters.starts_with("no") || has(&["impossible", "无解"]) || body.trim() == "-1" {
        Some(Answer::None)
    } else if letters.is_empty() && !body.contains('-') {
        let digits: Vec<u8> = body.bytes().filter(u8::is_ascii_digit).map(|d| d - b'0').collect();
        digits.try_into().ok().map(|digits| Answer::One(Board(digits)))
    } else {
        None
    }
}
