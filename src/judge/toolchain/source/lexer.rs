//! Tells a source's code from its comments, its strings and what an `#if` leaves out.

use crate::toolchain::languages::language::Syntax;
use std::ops::Range;

/// A piece is a comment, a string, or one byte of anything else.
struct Piece {
    place: Range<usize>,
    /// So many bytes at each end are code, as the quotes of a string are.
    code_at_each_end: usize,
}

fn pieces(text: &[u8], syntax: &Syntax) -> impl Iterator<Item = Piece> {
    let mut at: usize = 0;
    std::iter::from_fn(move || {
        let rest = &text[at..];
        let (length, code_at_each_end) = match rest {
            [] => return None,
            _ if rest.starts_with(syntax.line_comment.as_bytes()) => (length_to(rest, 0, b"\n"), 0),
            [b'/', b'*', ..] if syntax.has_block_comments => (length_to(rest, 2, b"*/"), 0),
            [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => {
                (length_to(rest, 3, &rest[..3]), 1)
            }
            [b'"' | b'\'', ..] => (string_length(rest), 1),
            _ => (1, 1),
        };
        at += length;
        Some(Piece { place: at - length..at, code_at_each_end })
    })
}

/// Turns each comment, and the inside of each string, into spaces. Line ends are kept.
pub fn only_code(text: &[u8], syntax: &Syntax) -> Vec<u8> {
    blanked(text, pieces(text, syntax))
}

/// Turns each comment into spaces. Line ends are kept.
pub fn without_comments(text: &[u8], syntax: &Syntax) -> Vec<u8> {
    blanked(text, pieces(text, syntax).filter(|piece| piece.code_at_each_end == 0))
}

fn blanked(text: &[u8], pieces: impl Iterator<Item = Piece>) -> Vec<u8> {
    let mut code: Vec<u8> = text.to_vec();
    for Piece { place, code_at_each_end } in pieces {
        let inside =
            code[place.start..place.end - code_at_each_end].iter_mut().skip(code_at_each_end);
        inside.filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    code
}

/// Gives the words of each comment that has a line to itself, with the number of that line.
pub fn comment_lines<'a>(text: &'a [u8], syntax: &Syntax) -> Vec<(usize, &'a [u8])> {
    let mut comments: Vec<(usize, &[u8])> = Vec::new();
    let mut line: usize = 1;
    let mut is_line_blank = true;
    for piece in pieces(text, syntax).map(|piece| &text[piece.place]) {
        let words = piece.strip_prefix(syntax.line_comment.as_bytes()).filter(|_| is_line_blank);
        comments.extend(words.map(|words| (line, words)));
        line += piece.iter().filter(|&&byte| byte == b'\n').count();
        is_line_blank = piece.ends_with(b"\n") || (is_line_blank && piece.trim_ascii().is_empty());
    }
    comments
}

/// Measures up to and including the first `end` after `opening` bytes, or else all of the text.
fn length_to(text: &[u8], opening: usize, end: &[u8]) -> usize {
    let found = text[opening..].windows(end.len()).position(|window| window == end);
    found.map_or(text.len(), |at| opening + at + end.len())
}

/// A quote that is not closed on its line, as in `1'000` or a lifetime, is only itself.
fn string_length(text: &[u8]) -> usize {
    let mut at: usize = 1;
    loop {
        match text.get(at) {
            Some(b'\\') => at += 2,
            None | Some(b'\n') => return 1,
            Some(&byte) if byte == text[0] => return at + 1,
            Some(_) => at += 1,
        }
    }
}

/// Gives what follows the `#` of a preprocessor line.
pub fn directive(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('#').map(str::trim_start)
}

/// Finds the number of the first line that `matches` and is surely compiled. A macro that is never
/// used does not count.
pub fn first_live_line(lines: &[String], matches: impl Fn(&str) -> bool) -> Option<usize> {
    let is_unused = |definition: &str| {
        let name = definition.trim_start().split(['(', ' ', '\t']).next().unwrap_or_default();
        lines.iter().filter(|line| line.contains(name)).count() == 1
    };
    let is_unused_macro = |line: &str| {
        directive(line).and_then(|words| words.strip_prefix("define")).is_some_and(is_unused)
    };
    let mut lines = lines.iter().zip(surely_compiled(lines));
    Some(
        lines.position(|(line, is_compiled)| {
            is_compiled && matches(line) && !is_unused_macro(line)
        })? + 1,
    )
}

/// Says for each line of code whether an online judge compiles it, as far as a plain `#ifdef`
/// shows.
fn surely_compiled(lines: &[String]) -> impl Iterator<Item = bool> {
    let is_defined = |name: &str| {
        let defines_it = |line: &String| {
            directive(line)
                .is_some_and(|words| words.split_whitespace().take(2).eq(["define", name]))
        };
        // Only the compiler knows which of its own names it defines.
        let is_compilers = name.starts_with("__") || matches!(name, "linux" | "unix");
        let is_defined = name == "ONLINE_JUDGE" || lines.iter().any(defines_it);
        (is_defined || !is_compilers).then_some(is_defined)
    };
    // Each open `#if` has an entry, which says whether it holds, if that is known.
    let mut conditions: Vec<Option<bool>> = Vec::new();
    lines.iter().map(move |line| {
        let words: Vec<&str> = directive(line).unwrap_or_default().split_whitespace().collect();
        match words[..] {
            ["ifdef", name] => conditions.push(is_defined(name)),
            ["ifndef", name] => conditions.push(is_defined(name).map(|is_defined| !is_defined)),
            [word, ..] if word.starts_with("if") => conditions.push(None),
            [word, ..] if word.starts_with("el") => {
                let before = conditions.pop().flatten().filter(|_| word == "else");
                conditions.push(before.map(|held| !held));
            }
            ["endif", ..] => conditions.truncate(conditions.len().saturating_sub(1)),
            _ => {}
        }
        conditions.iter().all(|&holds| holds == Some(true))
    })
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
        assert_eq!(code(r#"f("/*\"") '"' g 1'0"#), r#"f("    ") ' ' g 1'0"#);
        assert_eq!(code("/* never closed"), " ".repeat(15));
    }
}
