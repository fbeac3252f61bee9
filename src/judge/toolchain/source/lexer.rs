//! Tells a source's code from its comments and its strings.

use crate::toolchain::languages::language::Syntax;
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
        let rest = &text[at..];
        let (kind, length) = match rest {
            [] => return None,
            _ if rest.starts_with(syntax.line_comment.as_bytes()) => {
                (Kind::Comment, rest.iter().take_while(|&&byte| byte != b'\n').count())
            }
            [b'/', b'*', ..] if syntax.has_block_comments => {
                (Kind::Comment, length_to(rest, 2, b"*/"))
            }
            [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => {
                (Kind::String, length_to(rest, 3, &rest[..3]))
            }
            [b'"' | b'\'', ..] => {
                string_length(rest).map_or((Kind::Code, 1), |length| (Kind::String, length))
            }
            _ => (Kind::Code, 1),
        };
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

/// A quote that is not closed on its line, as in `1'000` or a lifetime, begins no string.
fn string_length(text: &[u8]) -> Option<usize> {
    let mut at: usize = 1;
    loop {
        match *text.get(at)? {
            b'\\' => at += 2,
            b'\n' => return None,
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
        let code =
            |text: &str| String::from_utf8(only_code(text.as_bytes(), &DEFAULTS.syntax)).unwrap();
        assert_eq!(code("a /* b\nc */ d // e\nf"), "a     \n     d     \nf");
        assert_eq!(code(r#"f("/*\"") '"' g 1'0"#), "f(      )     g 1'0");
        assert_eq!(code("/* never closed"), " ".repeat(15));
    }
}
