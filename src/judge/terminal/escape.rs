//! Makes any bytes safe to print, and shows what would be invisible.

use crate::text::readable;
use std::ffi::OsStr;
use std::path::Path;

/// Gives one line of text with no control character, odd space or invalid byte left in it.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for character in readable(bytes.as_ref()).chars() {
        match character {
            '\t' | '\r' | '\n' => text.extend(character.escape_default()),
            ' '..='~' => text.push(character),
            '\0'..='\x7f' => text += &format!("\\x{:02x}", u32::from(character)),
            _ => text.extend(character.escape_debug()),
        }
    }
    text
}

/// Counts the columns that escaped text takes on a terminal, where Chinese characters take two.
pub fn columns(text: &str) -> usize {
    let is_wide =
        |character: char| matches!(character, '\u{2e80}'..='\u{d7a3}' | '\u{ff01}'..='\u{ff60}');
    text.chars().map(|character| 1 + usize::from(is_wide(character))).sum()
}

pub fn escape_path(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}

/// Writes a word as it would be typed in a command, in quotes if it needs them.
pub fn as_typed(word: impl AsRef<OsStr>) -> String {
    let word = escape(word.as_ref().as_encoded_bytes());
    let needs_quotes = word.is_empty() || word.contains([' ', '(', ')', '&', ';', '\'']);
    if needs_quotes { format!("\"{word}\"") } else { word }
}

/// Works like `escape`, but cuts a line that is too long to read.
pub fn clip(line: impl AsRef<[u8]>) -> String {
    const MOST_CHARACTERS: usize = 240;
    let line = readable(line.as_ref());
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => escape(&line[..end]) + "...",
        None => escape(line),
    }
}

/// Works like `clip`, for a line of source or of a message, where a tab is only white space.
pub fn prose(line: impl AsRef<[u8]>) -> String {
    let between_tabs: Vec<&[u8]> =
        line.as_ref().trim_ascii_end().split(|&byte| byte == b'\t').collect();
    clip(between_tabs.join(&b"    "[..]))
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn shows_the_invisible_and_keeps_the_rest() {
        assert_eq!(escape(b"\x1b[2J\t\r\n\0\x7f\xff"), r"\x1b[2J\t\r\n\x00\x7f\xff");
        assert_eq!(escape("\u{a0}\u{feff}\u{9b}\u{202e}"), r"\u{a0}\u{feff}\u{9b}\u{202e}");
        assert_eq!(escape(r#"方格 'é' "\n""#), r#"方格 'é' "\n""#);
    }
}
