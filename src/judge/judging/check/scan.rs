//! Walks a text by bytes or by words, in constant memory. CRLF counts as one LF.

use crate::text::spool::{Seekable, Spool};
use std::io::{self, SeekFrom};

/// How much of a long line is kept on each side of a difference.
pub const CONTEXT_BYTES: u64 = 60;
/// A longer word comes in several pieces.
const PIECE_BYTES: usize = 1 << 12;

pub struct Excerpt {
    pub line: u64,
    /// `None` if there was nothing more. "..." stands for the far parts of a long line.
    pub text: Option<Vec<u8>>,
}

/// The white space before a word, or before the end.
pub struct Gap {
    pub offset: u64,
    pub ends_line: bool,
}

pub struct Scan<'a> {
    pub reader: Box<dyn Seekable + 'a>,
    pub offset: u64,
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a Spool) -> io::Result<Scan<'a>> {
        Ok(Scan { reader: text.reader()?, offset: 0 })
    }

    pub fn go_to(&mut self, offset: u64) -> io::Result<()> {
        self.offset = self.reader.seek(SeekFrom::Start(offset))?;
        Ok(())
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    pub fn byte(&mut self) -> io::Result<Option<u8>> {
        let Some(byte) = self.peek()? else { return Ok(None) };
        self.reader.consume(1);
        self.offset += 1;
        if byte == b'\r' && self.peek()? == Some(b'\n') { self.byte() } else { Ok(Some(byte)) }
    }

    /// The next byte if it is white space; at a word or the end, nothing is taken.
    pub fn space(&mut self) -> io::Result<Option<u8>> {
        if self.peek()?.is_some_and(is_space) { self.byte() } else { Ok(None) }
    }

    pub fn gap(&mut self) -> io::Result<Gap> {
        let mut gap = Gap { offset: self.offset, ends_line: false };
        while let Some(space) = self.space()? {
            gap.ends_line |= space == b'\n';
        }
        gap.ends_line |= self.peek()?.is_none();
        Ok(gap)
    }

    /// Fills `piece` with the next of a word, and says whether more of the word follows.
    pub fn word(&mut self, piece: &mut Vec<u8>) -> io::Result<bool> {
        piece.clear();
        while let Some(byte) = self.peek()?.filter(|&byte| !is_space(byte)) {
            if piece.len() == PIECE_BYTES {
                return Ok(true);
            }
            piece.push(byte);
            self.byte()?;
        }
        Ok(false)
    }

    /// The line around `offset`.
    pub fn excerpt(&mut self, offset: u64) -> io::Result<Excerpt> {
        self.go_to(0)?;
        let (mut line, mut line_start) = (1, 0);
        while self.offset < offset {
            if self.byte()? == Some(b'\n') {
                (line, line_start) = (line + 1, self.offset);
            }
        }
        let first = line_start.max(offset.saturating_sub(CONTEXT_BYTES));
        let mut text = if first > line_start { b"...".to_vec() } else { Vec::new() };
        self.go_to(first)?;
        if self.peek()?.is_none() {
            return Ok(Excerpt { line, text: None });
        }
        while let Some(byte) = self.byte()?.filter(|&byte| byte != b'\n') {
            if self.offset > offset + CONTEXT_BYTES {
                text.extend(b"...");
                break;
            }
            text.push(byte);
        }
        Ok(Excerpt { line, text: Some(text) })
    }
}
