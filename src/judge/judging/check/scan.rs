//! Walks the answer and the output side by side, in constant memory. CRLF counts as one LF.

use crate::judging::values::Place;
use crate::text::spool::{Reader, Spool};
use std::io::{self, BufRead, BufReader};

/// A longer word comes in several pieces.
pub const PIECE_BYTES: usize = 1 << 12;

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// How many bytes two texts have in common at their start.
pub fn common_length(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 64;
    let blocks = left.chunks_exact(BLOCK).zip(right.chunks_exact(BLOCK));
    let start = BLOCK * blocks.take_while(|(left, right)| left == right).count();
    start + left[start..].iter().zip(&right[start..]).take_while(|(a, b)| a == b).count()
}

pub struct Scans<'a> {
    pub expected: Scan<'a>,
    pub printed: Scan<'a>,
}

impl<'a> Scans<'a> {
    pub fn new(expected: &'a Spool, printed: &'a Spool) -> Scans<'a> {
        Scans { expected: Scan::new(expected, 0), printed: Scan::new(printed, 0) }
    }

    pub fn place(&self) -> Place {
        Place { expected: Some(self.expected.offset), printed: Some(self.printed.offset) }
    }

    /// Skips text that is the same byte for byte, up to the end of a word. Most of an output is.
    pub fn skip_same(&mut self) -> io::Result<()> {
        let (expected, printed) = (self.expected.ahead()?, self.printed.ahead()?);
        let same = &expected[..common_length(expected, printed)];
        let is_word_end = |two: &[u8]| !is_space(two[0]) && is_space(two[1]);
        if let Some(last) = same.windows(2).rposition(is_word_end) {
            self.expected.advance(last + 1);
            self.printed.advance(last + 1);
        }
        Ok(())
    }
}

pub struct Scan<'a> {
    reader: BufReader<Reader<'a>>,
    pub offset: u64,
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a Spool, offset: u64) -> Scan<'a> {
        Scan { reader: text.reader(offset), offset }
    }

    /// Gives some of what comes next. It is empty only at the end.
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    pub fn advance(&mut self, count: usize) {
        self.reader.consume(count);
        self.offset += count as u64;
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead()?.first().copied())
    }

    pub fn byte(&mut self) -> io::Result<Option<u8>> {
        let Some(byte) = self.peek()? else { return Ok(None) };
        self.advance(1);
        if byte == b'\r' && self.peek()? == Some(b'\n') {
            self.advance(1);
            return Ok(Some(b'\n'));
        }
        Ok(Some(byte))
    }

    /// Takes the next byte if it is white space. At a word or the end, nothing is taken.
    pub fn space(&mut self) -> io::Result<Option<u8>> {
        if self.peek()?.is_some_and(is_space) { self.byte() } else { Ok(None) }
    }

    /// Skips white space, and says whether a line or the text ends there.
    pub fn gap(&mut self) -> io::Result<bool> {
        let mut ends_line = false;
        while let Some(space) = self.space()? {
            ends_line |= space == b'\n';
        }
        Ok(ends_line || self.peek()?.is_none())
    }

    /// Fills `piece` with the next of a word, and says whether more of the word follows.
    pub fn word(&mut self, piece: &mut Vec<u8>) -> io::Result<bool> {
        piece.clear();
        loop {
            let ahead = self.ahead()?;
            let room = ahead.iter().take(PIECE_BYTES - piece.len());
            let count = room.take_while(|&&byte| !is_space(byte)).count();
            if count == 0 {
                return Ok(ahead.first().is_some_and(|&byte| !is_space(byte)));
            }
            piece.extend_from_slice(&ahead[..count]);
            self.advance(count);
        }
    }

    pub fn skip_word(&mut self, room: &mut Vec<u8>) -> io::Result<()> {
        while self.word(room)? {}
        Ok(())
    }
}
