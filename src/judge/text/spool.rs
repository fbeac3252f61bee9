//! Text of any size. What is large lives in a scratch file, because the judge's own size is a
//! floor under every memory figure.

use super::scratch::nameless_file;
use crate::error::{Context, Result};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

const BYTES_IN_MEMORY: usize = 1 << 16;
pub const SCRATCH_TROUBLE: &str =
    "cannot use a scratch file (TMPDIR, or TMP on Windows, chooses where they go)";

pub trait Seekable: io::BufRead + Seek {}
impl<T: io::BufRead + Seek> Seekable for T {}

#[derive(Clone, Default)]
pub struct Spool {
    start: Vec<u8>,
    /// All of the text, if that is more than `start`.
    file: Option<Arc<File>>,
    bytes: u64,
}

impl Spool {
    /// `name` is for the error if `text` cannot be read.
    pub fn read(mut text: impl Read, name: impl std::fmt::Display) -> Result<Spool> {
        let mut spool = Spool::default();
        let mut piece = Vec::new();
        loop {
            text.by_ref().take(BYTES_IN_MEMORY as u64).read_to_end(&mut piece).at(&name)?;
            spool.append(&piece).at(SCRATCH_TROUBLE)?;
            if piece.len() < BYTES_IN_MEMORY {
                return Ok(spool);
            }
            piece.clear();
        }
    }

    pub fn append(&mut self, piece: &[u8]) -> io::Result<()> {
        let room = BYTES_IN_MEMORY.saturating_sub(self.start.len());
        if self.file.is_none() && piece.len() > room {
            let mut file = nameless_file()?;
            file.write_all(&self.start)?;
            self.file = Some(Arc::new(file));
        }
        if let Some(file) = &mut self.file {
            file.write_all(piece)?;
        }
        self.start.extend_from_slice(&piece[..piece.len().min(room)]);
        self.bytes += piece.len() as u64;
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The first 64 KiB.
    pub fn start(&self) -> &[u8] {
        &self.start
    }

    /// From the start. A spool and its clones share a position, so use one reader at a time.
    pub fn reader(&self) -> io::Result<Box<dyn Seekable + '_>> {
        let Some(mut file) = self.file.as_deref() else {
            return Ok(Box::new(Cursor::new(&self.start)));
        };
        file.seek(SeekFrom::Start(0))?;
        Ok(Box::new(BufReader::with_capacity(BYTES_IN_MEMORY, file)))
    }

    pub fn copy_to(&self, target: &mut impl Write) -> io::Result<()> {
        let Some(mut file) = self.file.as_deref() else { return target.write_all(&self.start) };
        file.rewind()?;
        io::copy(&mut file, target).map(drop)
    }
}

impl From<String> for Spool {
    fn from(text: String) -> Spool {
        Spool { bytes: text.len() as u64, start: text.into_bytes(), file: None }
    }
}
