//! Tells a source's code from its comments and its strings.

use crate::toolchain::languages::language::{Dialect, Syntax};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Comment,
    String,
    /// This is one byte of anything else.
    Code,
}

pub struct Piece {
    pub kind: Kind,
    pub place: Range<usize>,
}

pub fn pieces(text: &[u8], syntax: &Syntax) -> impl Iterator<Item = Piece> {
    let mut at: usize = 0;
    std::iter::from_fn(move || {
        let (before, rest) = text.split_at(at);
        if rest.is_empty() {
            return None;
        }
        let comment = comment_length(rest, syntax).map(|length| (Kind::Comment, length));
        let string =
            || string_length(before, rest, syntax.dialect).map(|length| (Kind::String, length));
        let (kind, length) = comment.or_else(string).unwrap_or((Kind::Code, 1));
        at += length;
        Some(Piece { kind, place: at - length..at })
    })
}

/// Turns each comment and each string into spaces. Line ends are kept.
pub fn only_code(text: &[u8], syntax: &Syntax) -> Vec<u8> {
    let mut code: Vec<u8> = text.to_vec();
    for piece in pieces(text, syntax).filter(|piece| piece.kind != Kind::Code) {
        code[piece.place].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    code
}

/// Measures up to and including the first `end` after `opening` bytes, or else all of the text.
fn length_to(text: &[u8], opening: usize, end: &[u8]) -> usize {
    let found = text[opening..].windows(end.len()).position(|window| window == end);
    found.map_or(text.len(), |at| opening + at + end.len())
}

fn comment_length(text: &[u8], syntax: &Syntax) -> Option<usize> {
    if text.starts_with(syntax.line_comment.as_bytes()) {
        let is_continued = |at: usize| syntax.dialect == Dialect::C && text[at - 1] == b'\\';
        return Some(
            (1..text.len())
                .find(|&at| text[at] == b'\n' && !is_continued(at))
                .unwrap_or(text.len()),
        );
    }
    match syntax.dialect {
        _ if !text.starts_with(b"/*") => None,
        Dialect::Python => None,
        Dialect::C | Dialect::Java => Some(length_to(text, 2, b"*/")),
        Dialect::Rust => Some(nested_comment_length(text)),
    }
}

fn nested_comment_length(text: &[u8]) -> usize {
    let (mut at, mut depth): (usize, usize) = (2, 1);
    while depth > 0 && at < text.len() {
        (at, depth) = match text[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

/// Measures the string or the character that `text` starts with. A prefix such as `R` is in `before`.
fn string_length(before: &[u8], text: &[u8], dialect: Dialect) -> Option<usize> {
    let quote = *text.first().filter(|byte| matches!(byte, b'"' | b'\''))?;
    let hashes = before.iter().rev().take_while(|&&byte| byte == b'#').count();
    let before = &before[..before.len() - hashes];
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let prefix = before.rsplit(|byte| !is_in_word(byte)).next().unwrap_or_default();
    match (dialect, quote, prefix) {
        (Dialect::Java | Dialect::Python, ..) if text.starts_with(&[quote; 3]) => {
            Some(length_to(text, 3, &[quote; 3]))
        }
        (Dialect::C, b'"', b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => {
            let opening = text.iter().position(|&byte| byte == b'(')?;
            Some(length_to(text, opening, &[b")", &text[1..opening], b"\""].concat()))
        }
        // This is a number such as 1'000'000.
        (Dialect::C, b'\'', [b'0'..=b'9', ..]) => None,
        (Dialect::Rust, b'"', b"r" | b"br" | b"cr") => {
            Some(length_to(text, 1, &[vec![b'"'], vec![b'#'; hashes]].concat()))
        }
        (Dialect::Rust, b'"', _) => quoted_length(text, true),
        // This is a lifetime or a label.
        (Dialect::Rust, ..)
            if text.get(1).is_some_and(is_in_word) && text.get(2) != Some(&quote) =>
        {
            None
        }
        _ => quoted_length(text, false),
    }
}

fn quoted_length(text: &[u8], may_span_lines: bool) -> Option<usize> {
    let mut at: usize = 1;
    loop {
        match *text.get(at)? {
            b'\\' => at += 2,
            b'\n' if !may_span_lines => return None,
            byte if byte == text[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolchain::languages::language::DEFAULTS;

    #[test]
    fn comments_and_strings_are_blanked_and_lines_stay() {
        for (dialect, text, code) in [
            (Dialect::C, "a /* b\nc */ d // e\\\nf\ng", "a\nd\n\ng"),
            (Dialect::C, r#"f("/*\"") '"' 1'0 /* ' */ g"#, "f()1'0g"),
            (Dialect::C, "R\"x(\n)\"\n#pragma once\n)x\" a \"\"\"b\" c", "R\n\n\nac"),
            (Dialect::C, "a /* never closed", "a"),
            (Dialect::Java, "a \"\"\"\n\"b\"\n\"\"\" c", "a\n\nc"),
            (
                Dialect::Rust,
                "/* /* a */ b */ c<'a, 'b>('\"', \"\nd\") r#\"\"e\\\"# f",
                "c<'a,'b>(,\n)r#f",
            ),
        ] {
            let found = only_code(text.as_bytes(), &Syntax { dialect, ..DEFAULTS.syntax });
            assert_eq!(String::from_utf8(found).unwrap().replace(' ', ""), code);
        }
    }
}
