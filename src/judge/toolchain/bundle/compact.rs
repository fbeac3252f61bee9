//! Makes a library's text shorter, without changing what it means.

use crate::toolchain::languages::language::Syntax;
use crate::toolchain::source::lexer::{Kind, Piece, pieces};

const NOTICE_WORDS: [&str; 5] = ["copyright", "licen", "spdx-", "public domain", "©"];

/// Drops the comments, the indentation and the empty lines. Strings and licence notices stay.
pub fn compact(text: &[u8], syntax: &Syntax) -> Vec<u8> {
    let pieces: Vec<Piece> = pieces(text, syntax).collect();
    let is_gap = |piece: &Piece| {
        piece.kind == Kind::Comment
            || (piece.kind == Kind::Code && text[piece.place.start].is_ascii_whitespace())
    };
    let mut short: Vec<u8> = Vec::new();
    // A gap is taken whole, since a notice may run over many comments.
    for run in pieces.chunk_by(|one, next| is_gap(one) && is_gap(next)) {
        let written = &text[run[0].place.start..run[run.len() - 1].place.end];
        let is_notice = || {
            NOTICE_WORDS
                .iter()
                .any(|word| String::from_utf8_lossy(written).to_lowercase().contains(word))
        };
        let line_ends = run.iter().filter(|piece| &text[piece.place.clone()] == b"\n").count();
        if !is_gap(&run[0]) || is_notice() {
            short.extend(written);
        } else if short.ends_with(b"\\") && line_ends == 1 {
            // A macro goes on after a backslash, where a space may keep two words apart.
            short.extend(if written.len() > 1 { &b"\n "[..] } else { b"\n" });
        } else if short.ends_with(b"\\") && line_ends > 1 {
            short.extend(b"\n\n");
        } else {
            short.push(if line_ends > 0 { b'\n' } else { b' ' });
        }
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolchain::languages::language::DEFAULTS;

    #[test]
    fn only_what_means_nothing_is_dropped() {
        for (text, short) in [
            ("  a /* b\n c */ d; // e\n\n\tf(\"  // g\");\n", " a d;\nf(\"  // g\");\n"),
            (
                "// Copyright 2020\n// All rights reserved.\nint a;\n",
                "// Copyright 2020\n// All rights reserved.\nint a;\n",
            ),
            ("#define A int\\\n    x \\\n\n  y;\n", "#define A int\\\n x \\\n\ny;\n"),
            ("R\"(\n  a\n\n)\"/**/b", "R\"(\n  a\n\n)\" b"),
        ] {
            assert_eq!(
                String::from_utf8(compact(text.as_bytes(), &DEFAULTS.syntax)).unwrap(),
                short
            );
        }
    }
}
