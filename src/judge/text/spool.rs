//! Text of any size. What is large lives in a scratch file, because the judge's own size is a
//! floor under every memory figure.

use super::plain::PlainText;
use super::scratch::nameless_file;
use crate::error::{Context, Result};
use crate::parallel::lock;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

const BYTES_IN_MEMORY: usize = 1 << 16;
const NO_BREAK_SPACE: &str = "\u{a0}";
pub const SCRATCH_TROUBLE: &str =
    "cannot use a scratch file (TMPDIR, or TMP on Windows, chooses where they go)";

#[derive(Clone, Default)]
pub struct Spool {
    head: Vec<u8>,
    /// The file holds all of the text, if there is more than `head`.
    file: Option<Arc<Mutex<File>>>,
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

    /// Reads a user's file, with the same result however it was saved.
    pub fn load(path: &Path) -> Result<Spool> {
        Spool::read(PlainText::open(path).at(path.display())?, path.display())?.with_plain_spaces()
    }

    /// Gives the text as it would be read back from a saved file.
    pub fn as_loaded(&self) -> Result<Spool> {
        Spool::read(PlainText::new(self.reader(0)), SCRATCH_TROUBLE)?.with_plain_spaces()
    }

    /// Turns the no-break spaces of a web page into spaces. In a text that is not UTF-8, their bytes
    /// mean something else.
    fn with_plain_spaces(self) -> Result<Spool> {
        let mut may_have_one = false;
        self.each_piece(|piece| may_have_one |= piece.contains(&NO_BREAK_SPACE.as_bytes()[0]))?;
        if !may_have_one {
            return Ok(self);
        }
        let (mut plain, mut reader) = (Spool::default(), self.reader(0));
        let mut piece: Vec<u8> = Vec::new();
        while reader
            .by_ref()
            .take(BYTES_IN_MEMORY as u64)
            .read_to_end(&mut piece)
            .at(SCRATCH_TROUBLE)?
            > 0
        {
            // A character that the piece cuts in two waits for its rest.
            let text = piece.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            if piece.len() - text.len() >= size_of::<char>() {
                break;
            }
            plain.append(text.replace(NO_BREAK_SPACE, " ").as_bytes()).at(SCRATCH_TROUBLE)?;
            piece.drain(..text.len());
        }
        Ok(if piece.is_empty() { plain } else { self })
    }

    pub fn append(&mut self, piece: &[u8]) -> io::Result<()> {
        let room = BYTES_IN_MEMORY.saturating_sub(self.head.len());
        if self.file.is_none() && piece.len() > room {
            let mut file = nameless_file()?;
            file.write_all(&self.head)?;
            self.file = Some(Arc::new(Mutex::new(file)));
        }
        if let Some(mut file) = self.file() {
            file.write_all(piece)?;
        }
        self.head.extend_from_slice(&piece[..piece.len().min(room)]);
        self.bytes += piece.len() as u64;
        Ok(())
    }

    /// Adds a last line end if there is none. A loop that reads up to one would never stop without it.
    pub fn end_last_line(&mut self) -> Result<()> {
        let last =
            self.reader(self.bytes.saturating_sub(1)).bytes().next().and_then(io::Result::ok);
        if last.is_some_and(|byte| byte != b'\n') {
            // A copy of this text shares its file, so the line end goes into a new one.
            *self = Spool::read(self.reader(0).chain(&b"\n"[..]), SCRATCH_TROUBLE)?;
        }
        Ok(())
    }

    pub fn len(&self) -> u64 {
        self.bytes
    }

    /// Gives the first 64 KiB.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    pub fn is_blank(&self) -> bool {
        self.head.trim_ascii().is_empty() && self.bytes == self.head.len() as u64
    }

    pub fn reader(&self, offset: u64) -> BufReader<Reader<'_>> {
        let capacity = self.bytes.clamp(1, BYTES_IN_MEMORY as u64) as usize;
        BufReader::with_capacity(capacity, Reader { spool: self, offset })
    }

    /// Finds the word that holds this offset or ends at it. A very long one is cut.
    pub fn word_at(&self, offset: u64) -> Option<String> {
        const REACH: u64 = 40;
        let start = offset.saturating_sub(REACH);
        let mut around: Vec<u8> = Vec::new();
        self.reader(start).take(2 * REACH).read_to_end(&mut around).ok()?;
        let (before, after) = around.split_at_checked((offset - start) as usize)?;
        let word = [
            before.rsplit(u8::is_ascii_whitespace).next()?,
            after.split(u8::is_ascii_whitespace).next()?,
        ]
        .concat();
        (!word.is_empty()).then(|| String::from_utf8_lossy(&word).into_owned())
    }

    /// Hands all of the text to `take`, a piece at a time.
    pub fn each_piece(&self, mut take: impl FnMut(&[u8])) -> Result<()> {
        let mut reader = self.reader(0);
        while let piece @ [_, ..] = reader.fill_buf().at(SCRATCH_TROUBLE)? {
            take(piece);
            let count = piece.len();
            reader.consume(count);
        }
        Ok(())
    }

    pub fn digest(&self) -> Result<u64> {
        let mut hasher = DefaultHasher::new();
        self.each_piece(|piece| hasher.write(piece))?;
        Ok(hasher.finish())
    }

    pub fn copy_to(&self, target: &mut impl Write) -> io::Result<()> {
        let Some(mut file) = self.file() else { return target.write_all(&self.head) };
        file.rewind()?;
        io::copy(&mut *file, target).map(drop)
    }

    fn file(&self) -> Option<MutexGuard<'_, File>> {
        self.file.as_deref().map(lock)
    }
}

pub struct Reader<'a> {
    spool: &'a Spool,
    offset: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self.spool.file() {
            Some(mut file) => {
                file.seek(SeekFrom::Start(self.offset))?;
                file.read(buffer)?
            }
            None => self.spool.head.get(self.offset as usize..).unwrap_or_default().read(buffer)?,
        };
        self.offset += count as u64;
        Ok(count)
    }
}

impl From<Vec<u8>> for Spool {
    fn from(bytes: Vec<u8>) -> Spool {
        Spool { bytes: bytes.len() as u64, head: bytes, file: None }
    }
}

impl From<String> for Spool {
    fn from(text: String) -> Spool {
        text.into_bytes().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_no_break_space_is_a_space_wherever_a_piece_ends_but_only_in_utf8() {
        let loaded = |bytes: Vec<u8>| {
            Spool::from(bytes).as_loaded().unwrap().reader(0).bytes().flatten().collect::<Vec<u8>>()
        };
        for padding in BYTES_IN_MEMORY - 6..=BYTES_IN_MEMORY {
            let text = format!("{}\u{a0}方\u{a0}", "x".repeat(padding));
            assert!(loaded(text.clone().into()) == text.replace('\u{a0}', " ").as_bytes());
            let in_gbk = [text.as_bytes(), b"\xb7\xbd"].concat();
            assert!(loaded(in_gbk.clone()) == in_gbk);
        }
    }
}
