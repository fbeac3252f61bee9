//! Looks for the right answer among other text: debug lines, a prompt, a listing.
//!
//! Each line of the answer must be there whole and in order. It may share a line only with words
//! that cannot be part of a wrong answer, and only a label such as `Case 1:` may stand apart.

use crate::judging::check::last_common_line;
use crate::text::spool::Spool;
use std::io::{BufRead, Read};

/// A line that is longer than this ends the search.
const MOST_LINE_BYTES: u64 = 1 << 20;
/// So many numbers before the answer on its line are a listing, and no part of a wrong answer.
const LISTING_BYTES: usize = 80;
/// In a line that is not UTF-8, such as a GBK prompt, each byte beyond ASCII is kept as the
/// private-use character that is this much higher, and counts as a letter.
const RAW_BYTES: u32 = 0xf700;

pub struct Extra {
    pub line: u64,
    pub text: Vec<u8>,
}

/// Finds the first piece of extra text, if all of the answer is there too.
pub fn first_piece(answer: &Spool, printed: &Spool) -> Option<Extra> {
    let start = last_common_line(answer, printed).ok()?;
    let mut parts = lines(answer, start.start).flat_map(|line| parts_of(&line)).peekable();
    let mut printed = lines(printed, start.start).zip(start.number..);
    let mut first: Option<Extra> = None;
    let mut note = |text: &str, line: u64| {
        if first.is_none() && !text.trim().is_empty() {
            first = Some(Extra { line, text: encode(text.trim()) });
        }
    };
    let mut last_part = parts.peek()?.clone();
    let mut last_line = String::new();
    while parts.peek().is_some() {
        let (text, line) = printed.next()?;
        let mut rest = text.as_str();
        while let Some(at) = parts.peek().and_then(|part| find(rest, part)) {
            note(&rest[..at], line);
            last_part = parts.next()?;
            rest = &rest[at + last_part.len()..];
        }
        // A full stop after the answer is wrong wording, and not a piece of output of its own.
        if rest.len() == text.len() || !is_full_stop(rest) {
            note(rest, line);
        }
        last_line = text;
    }
    // A counter that runs past the right number has not given that number as its answer.
    let answer_shapes = [shape(&last_line), shape(&last_part)];
    let mut is_superseded = false;
    for (text, line) in printed {
        if answer_shapes.contains(&shape(&text)) {
            is_superseded = find(&text, &last_part).is_none();
        }
        note(&text, line);
    }
    first.filter(|_| !is_superseded)
}

/// Gives the lines from `offset` on, with single spaces between their words.
fn lines(text: &Spool, offset: u64) -> impl Iterator<Item = String> {
    let mut reader = text.reader(offset);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let count = reader.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        let is_whole = (1..MOST_LINE_BYTES).contains(&(count as u64));
        is_whole.then(|| decode(&line).split_ascii_whitespace().collect::<Vec<&str>>().join(" "))
    })
}

fn decode(line: &[u8]) -> String {
    let character =
        |&byte: &u8| char::from_u32(u32::from(byte) + if byte.is_ascii() { 0 } else { RAW_BYTES });
    String::from_utf8(line.into()).unwrap_or_else(|_| line.iter().filter_map(character).collect())
}

fn encode(text: &str) -> Vec<u8> {
    let bytes = |character: char| -> Vec<u8> {
        raw_byte(character).map_or_else(|| character.to_string().into(), |byte| vec![byte])
    };
    text.chars().flat_map(bytes).collect()
}

fn raw_byte(character: char) -> Option<u8> {
    u8::try_from(u32::from(character).checked_sub(RAW_BYTES)?).ok()
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() || raw_byte(character).is_some()
}

/// Splits a line after its label, if it has one.
fn parts_of(line: &str) -> Vec<String> {
    line.split_inclusive(": ").map(|part| part.trim().to_string()).collect()
}

/// Writes each number of the line as one 0.
fn shape(line: &str) -> Vec<u8> {
    let is_numeric = |byte: u8| byte.is_ascii_digit() || byte == b'-';
    let mut shape: Vec<u8> =
        line.bytes().map(|byte| if is_numeric(byte) { b'0' } else { byte }).collect();
    shape.dedup();
    shape
}

/// Finds where `part` stands in `text`, other than within a longer answer.
fn find(text: &str, part: &str) -> Option<usize> {
    let mut places = text.match_indices(part).map(|(at, _)| at);
    places.find(|&at| may_precede(&text[..at], part) && may_follow(part, &text[at + part.len()..]))
}

fn may_precede(before: &str, part: &str) -> bool {
    let is_prompt = has_word(before) && before.trim_end().ends_with([':', '：', '=', '?', '？']);
    let is_before_label = part.ends_with(':') && part.starts_with(char::is_alphabetic);
    let is_before_number = part.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    let is_sentence = has_word(before) && is_own_word(before.chars().rev());
    let is_listing = before.len() > LISTING_BYTES && before.ends_with(' ') && !part.contains(' ');
    before.trim().is_empty()
        || is_prompt
        || is_before_label
        || (is_before_number && (is_sentence || is_listing))
}

fn may_follow(part: &str, after: &str) -> bool {
    let is_after_number = part.ends_with(|last: char| last.is_ascii_digit());
    let is_sentence = has_word(after) && is_own_word(after.chars());
    part.ends_with(':')
        || after.is_empty()
        || is_full_stop(after)
        || (is_after_number && is_sentence)
}

fn is_full_stop(text: &str) -> bool {
    matches!(text, "." | "。" | "!")
}

/// A single letter is as likely to be part of a formula.
fn has_word(text: &str) -> bool {
    let is_word = |letters: &str| letters.len() > 1;
    text.split(|character: char| !is_letter(character)).any(is_word)
}

/// Says whether the text beside a number, read outwards, is a word. Chinese needs no space.
fn is_own_word(mut outwards: impl Iterator<Item = char>) -> bool {
    match outwards.next() {
        Some(' ') => outwards.next().is_some_and(is_letter),
        next => next.is_some_and(|next| is_letter(next) && !next.is_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_answer_only_where_it_stands_whole() {
        let two_cases = "Case 1: No answer\nCase 2: 7 3\n";
        let listing = "1 2 3 4 ".repeat(20);
        for (answer, printed, extra) in [
            ("1580", "found\nfound\n1580\n", Some("found")),
            ("1580", "1579\n1580\n1581\n1580\n", Some("1579")),
            ("1580", "The answer is 1580.", Some("The answer is")),
            ("1580", "ans=1580", Some("ans=")),
            ("1580", "共1580种", Some("共")),
            ("1580", "1580\nPress any key", Some("Press any key")),
            ("1580", &format!("{listing}1580"), Some(listing.trim())),
            (two_cases, "T?Case 1: No answer\nCase 2: 7 3", Some("T?")),
            (two_cases, "Case 1: cnt=0\nNo answer\nCase 2: 7 3", Some("cnt=0")),
            (two_cases, "Case 1: No answer.\nCase 2: 7 3", None),
            (two_cases, "dbg\nCase 1: No answer\nCase 2: 7 4", None),
            (two_cases, "dbg\nCase 2: 7 3\nCase 1: No answer", None),
            ("1580", "15800", None),
            ("1580", "n 21580", None),
            ("1580", "-1580", None),
            ("1580", "1580.5", None),
            ("580", "1,580", None),
            ("1580", "1579\n1580\n1581\n", None),
            ("5", "n = 5\n7\n", None),
            ("2 3 5", "1 2 3 5", None),
            ("possible", "not possible", None),
            ("possible", "impossible", None),
            ("", "anything", None),
            ("()", "(())", None),
            ("..#", "...#", None),
            ("x", "x^2", None),
            ("x", "y=x", None),
            ("2", "2 x", None),
            ("ab", "ab+cd", None),
            ("1\n2\n3\n", "1\n2\n3\ndone\n", Some("done")),
            ("1\n2\n3\n", "1\n2\n3\n4\n", None),
        ] {
            let found = first_piece(&answer.to_string().into(), &printed.to_string().into());
            assert_eq!(
                found.map(|found| found.text).as_deref(),
                extra.map(str::as_bytes),
                "{printed}"
            );
        }
    }

    #[test]
    fn a_gbk_prompt_is_extra_text_too() {
        let extra = |printed: &[u8]| {
            first_piece(&"1580".to_string().into(), &printed.to_vec().into())
                .map(|extra| extra.text)
        };
        assert_eq!(extra(b"\xb9\xb21580\xd6\xd6").unwrap(), b"\xb9\xb2");
        assert_eq!(extra(b"\xb4\xf0\xb0\xb8\xa3\xba 1580").unwrap(), b"\xb4\xf0\xb0\xb8\xa3\xba");
        assert_eq!(extra(b"\xb9\xb221580\xd6\xd6"), None);
    }
}
