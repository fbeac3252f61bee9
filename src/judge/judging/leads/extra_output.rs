//! Looks for the right answer among other text: debug lines, a prompt, a listing.
//!
//! Each line of the answer must be there whole and in order. Only a label such as `Case 1:` may
//! stand apart from the rest of its line.

use crate::text::spool::Spool;
use std::io::{BufRead, Read};

/// A longer line is read as several, which at worst hides the answer.
const MOST_LINE_BYTES: u64 = 1 << 20;
/// So many numbers before the answer on its line are a listing, and no part of a wrong answer.
const LISTING_BYTES: usize = 80;

pub struct Extra {
    pub line: usize,
    pub text: String,
}

pub fn first_piece(answer: &Spool, printed: &Spool) -> Option<Extra> {
    let parts_of = |line: String| {
        line.split_inclusive(": ").map(|part| part.trim().to_string()).collect::<Vec<_>>()
    };
    let mut parts = lines(answer).flat_map(parts_of).peekable();
    let mut printed = lines(printed).zip(1..);
    let mut first: Option<Extra> = None;
    let mut last_part = parts.peek()?.clone();
    let mut last_line = String::new();
    while parts.peek().is_some() {
        let (text, line) = printed.next()?;
        let mut note = |text: &str| {
            if !text.trim().is_empty() {
                first.get_or_insert(Extra { line, text: text.trim().into() });
            }
        };
        let mut rest = text.as_str();
        while let Some(at) = parts.peek().and_then(|part| find(rest, part)) {
            note(&rest[..at]);
            last_part = parts.next()?;
            rest = &rest[at + last_part.len()..];
        }
        // A full stop after the answer is wrong wording, and not a piece of output of its own.
        if rest.len() == text.len() || rest.contains(char::is_alphanumeric) {
            note(rest);
        }
        last_line = text;
    }
    // A counter that runs past the right number has not given that number as its answer.
    let answer_shapes = [shape(&last_line), shape(&last_part)];
    let mut is_superseded = false;
    for (text, line) in printed.filter(|(text, _)| !text.is_empty()) {
        if answer_shapes.contains(&shape(&text)) {
            is_superseded = find(&text, &last_part).is_none();
        }
        first.get_or_insert(Extra { line, text });
    }
    first.filter(|_| !is_superseded)
}

/// With single spaces between words.
fn lines(text: &Spool) -> impl Iterator<Item = String> {
    let mut reader = text.reader().ok();
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let count = reader.as_mut()?.take(MOST_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        let line = String::from_utf8_lossy(&line);
        (count > 0).then(|| line.split_ascii_whitespace().collect::<Vec<&str>>().join(" "))
    })
}

/// The line with each number as one 0.
fn shape(line: &str) -> Vec<u8> {
    let is_numeric = |byte: u8| byte.is_ascii_digit() || byte == b'-';
    let mut shape: Vec<u8> =
        line.bytes().map(|byte| if is_numeric(byte) { b'0' } else { byte }).collect();
    shape.dedup();
    shape
}

/// Where `part` stands in `text`, other than within a longer word, number, phrase or list.
fn find(text: &str, part: &str) -> Option<usize> {
    let is_label = part.ends_with(':');
    text.match_indices(part).map(|(at, _)| at).find(|&at| {
        let (before, after) = (&text[..at], &text[at + part.len()..]);
        let follows_listing = before.len() > LISTING_BYTES && before.ends_with(' ');
        let follows_prompt = is_label && part.starts_with(char::is_alphabetic);
        let is_signed =
            before.ends_with(['-', '.']) && part.starts_with(|first: char| first.is_ascii_digit());
        (follows_listing || follows_prompt || !(is_signed || run_together(before, part)))
            && !run_together(part, after)
    })
}

fn run_together(left: &str, right: &str) -> bool {
    let (Some(last), Some(first)) =
        (left.trim_end().chars().next_back(), right.trim_start().chars().next())
    else {
        return false;
    };
    let is_digit = |character: char| character.is_ascii_digit();
    let are_digits = is_digit(last) && is_digit(first);
    let are_letters =
        last.is_alphabetic() && first.is_alphabetic() && last.is_ascii() == first.is_ascii();
    if left.ends_with(' ') || right.starts_with(' ') {
        return are_digits || are_letters;
    }
    // Such as 1580.5, 1,580 and 15/8.
    let marks = ['.', ',', '/'];
    let is_one_number = (is_digit(last)
        && right.strip_prefix(marks).is_some_and(|rest| rest.starts_with(is_digit)))
        || (is_digit(first)
            && left.strip_suffix(marks).is_some_and(|rest| rest.ends_with(is_digit)));
    are_letters || is_one_number || (last.is_ascii_alphanumeric() && first.is_ascii_alphanumeric())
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
        ] {
            let found = first_piece(&answer.to_string().into(), &printed.to_string().into());
            assert_eq!(found.map(|found| found.text).as_deref(), extra, "{printed}");
        }
    }
}
