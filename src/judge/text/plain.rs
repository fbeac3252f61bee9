//! Reads a text file the same, however it was saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const CHUNK_BYTES: u64 = 1 << 14;
const CTRL_Z: u8 = 0x1a;

/// A stream with no BOM and no final Ctrl-Z, with LF line ends, and in UTF-8 if it was UTF-16.
pub struct PlainText<R> {
    source: R,
    /// Turns two bytes into a UTF-16 unit, if that is the encoding.
    utf16: Option<fn([u8; 2]) -> u16>,
    /// The meaning of these bytes depends on what follows them.
    undecided: Vec<u8>,
    ready: io::Cursor<Vec<u8>>,
    after_cr: bool,
    started: bool,
    ended: bool,
}

impl PlainText<File> {
    pub fn open(path: &Path) -> io::Result<PlainText<File>> {
        let file = File::open(path)?;
        if file.metadata()?.is_dir() {
            return Err(io::Error::other("it is a folder, not a file"));
        }
        Ok(PlainText::new(file))
    }
}

impl<R: Read> PlainText<R> {
    pub fn new(source: R) -> PlainText<R> {
        let (undecided, ready) = Default::default();
        PlainText {
            source,
            utf16: None,
            undecided,
            ready,
            after_cr: false,
            started: false,
            ended: false,
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.undecided);
        bytes.reserve(CHUNK_BYTES as usize);
        let count = self.source.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes)?;
        self.ended = (count as u64) < CHUNK_BYTES;
        if !std::mem::replace(&mut self.started, true) {
            let mark_bytes;
            (mark_bytes, self.utf16) = match bytes[..] {
                [0xef, 0xbb, 0xbf, ..] => (3, None),
                [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes as fn(_) -> _)),
                [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes as fn(_) -> _)),
                _ => (0, None),
            };
            bytes.drain(..mark_bytes);
        }
        match self.utf16 {
            Some(unit) => bytes = self.decode(bytes, unit),
            None if !self.ended => self.undecided = bytes.split_off(bytes.len() - 1),
            None => {}
        }
        if self.ended && bytes.last() == Some(&CTRL_Z) {
            bytes.pop();
        }
        bytes.retain_mut(|byte| {
            let after_cr = std::mem::replace(&mut self.after_cr, *byte == b'\r');
            if self.after_cr {
                *byte = b'\n';
            }
            self.after_cr || !(after_cr && *byte == b'\n')
        });
        self.ready = io::Cursor::new(bytes);
        Ok(())
    }

    fn decode(&mut self, mut bytes: Vec<u8>, unit: fn([u8; 2]) -> u16) -> Vec<u8> {
        let mut units: Vec<u16> = bytes.chunks_exact(2).map(|two| unit([two[0], two[1]])).collect();
        if !self.ended && matches!(units.last(), Some(0x1a | 0xd800..0xdc00)) {
            units.pop();
            self.undecided = bytes.split_off(bytes.len() - 2);
        }
        String::from_utf16_lossy(&units).into_bytes()
    }
}

impl<R: Read> Read for PlainText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.position() == self.ready.get_ref().len() as u64 && !self.ended {
            self.refill()?;
        }
        self.ready.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_saved_form_reads_alike_wherever_a_chunk_ends() {
        let half = CHUNK_BYTES as usize / 2;
        for padding in (0..2).chain(half - 12..half).chain(2 * half - 16..2 * half) {
            let clean = format!("{}\n😀\x1a\n\n", "x".repeat(padding));
            for end in ["\n", "\r\n", "\r"] {
                let saved = format!("\u{feff}{}\x1a", clean.replace('\n', end));
                let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [clean.as_bytes(), saved.as_bytes(), &little, &big] {
                    assert!(
                        io::read_to_string(PlainText::new(bytes)).unwrap() == clean,
                        "{padding}"
                    );
                }
            }
        }
    }
}
