//! Reads a source line by line, as a preprocessor does. This is the one reader of `#include` lines.

use super::lexer::{Kind, pieces};
use crate::toolchain::languages::language::Syntax;
use std::ops::Range;

/// A comment, a string or a backslash may carry a line over several lines of the file.
pub struct Line {
    /// The code begins on this line of the file, counted from 1.
    pub number: usize,
    /// The place includes the line end.
    pub place: Range<usize>,
    /// Each comment is one space here, and the ends are trimmed.
    pub code: String,
}

pub struct Header<'a> {
    pub name: &'a str,
    pub is_quoted: bool,
}

pub fn lines(text: &[u8], syntax: &Syntax) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut code: Vec<u8> = Vec::new();
    let (mut start, mut number, mut next_number): (usize, usize, usize) = (0, 1, 1);
    for piece in pieces(text, syntax) {
        let bytes = &text[piece.place.clone()];
        if code.is_empty() {
            number = next_number;
        }
        next_number += bytes.iter().filter(|&&byte| byte == b'\n').count();
        let is_continued = bytes == b"\n" && code.ends_with(b"\\");
        if is_continued {
            code.pop();
        } else if piece.kind == Kind::Comment || bytes.trim_ascii().is_empty() {
            code.extend((!code.is_empty()).then_some(b' '));
        } else {
            code.extend(bytes);
        }
        if (bytes == b"\n" && !is_continued) || piece.place.end == text.len() {
            let words = String::from_utf8_lossy(&std::mem::take(&mut code)).trim_end().into();
            lines.push(Line { number, place: start..piece.place.end, code: words });
            start = piece.place.end;
        }
    }
    lines
}

impl Line {
    /// Gives the word after the `#` of a preprocessor line, and what follows that.
    pub fn directive(&self) -> Option<(&str, &str)> {
        let words = self.code.strip_prefix('#')?.trim_start();
        let (keyword, operand) =
            words.split_at(words.bytes().take_while(u8::is_ascii_alphabetic).count());
        Some((keyword, operand.trim_start()))
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.directive().is_some_and(|(word, _)| word == keyword)
    }

    /// Gives nothing for an `#include` whose header is named by a macro.
    pub fn included(&self) -> Option<Header<'_>> {
        Header::at_start(self.directive().filter(|_| self.is("include"))?.1)
    }

    pub fn includes(&self, name: &str) -> bool {
        self.included().is_some_and(|header| header.name == name)
    }
}

impl Header<'_> {
    pub fn at_start(text: &str) -> Option<Header<'_>> {
        let (name, _) = text.strip_prefix(['<', '"'])?.split_once(['>', '"'])?;
        Some(Header { name, is_quoted: text.starts_with('"') })
    }

    /// Says whether the header can only be found in a folder that the compiler searches.
    pub fn has_library_name(&self) -> bool {
        self.name.starts_with(char::is_alphabetic)
            && !self.name.contains("..")
            && !self.name.contains(':')
    }
}
