//! The wide look-alikes of ASCII that a Chinese input method types.

use std::fmt;

/// In Unicode, the full-width forms lie this far above their ASCII characters.
const DISTANCE: u32 = 0xfee0;

pub struct FullWidth {
    wide: char,
    pub ascii: char,
}

/// Finds the full-width mark that `text` starts with, in UTF-8 or in GBK.
pub fn at_start(text: &[u8]) -> Option<FullWidth> {
    let in_utf8 = text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    let wide = match (in_utf8, text) {
        (Some(character), _) => character,
        (None, &[0xa3, second @ 0xa1..=0xfe, ..]) => {
            char::from_u32(u32::from(second - 0x80) + DISTANCE)?
        }
        _ => return None,
    };
    let ascii = match wide {
        '！'..='～' => char::from_u32(u32::from(wide) - DISTANCE)?,
        '\u{3000}' => ' ',
        '。' => '.',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '【' => '[',
        '】' => ']',
        _ => return None,
    };
    Some(FullWidth { wide, ascii })
}

impl fmt::Display for FullWidth {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.ascii {
            ' ' => out.write_str("a full-width space instead of an ordinary space"),
            ascii => write!(out, "the full-width '{}' instead of the ASCII '{ascii}'", self.wide),
        }
    }
}
