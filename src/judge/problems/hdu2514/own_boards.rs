//! `--input`: a user's own boards, cut into legal inputs.

use super::board::{Board, MOST_BOARDS};
use super::{cases, input};
use crate::error::{Context, Result};
use crate::judging::values::{Case, Cases};
use crate::parallel::lock;
use crate::terminal::note;
use crate::text::plain::PlainText;
use crate::text::scratch::nameless_file;
use crate::text::spool::SCRATCH_TROUBLE;
use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

/// The boards wait in a scratch file, as the judge must stay small however many there are.
struct OwnBoards {
    /// Cases are loaded side by side, and each load moves the file's position.
    stored: Mutex<File>,
    boards: usize,
}

pub fn read(path: &Path) -> Result<Box<dyn Cases>> {
    let name = path.display().to_string();
    let text = BufReader::new(PlainText::open(path).at(&name)?);
    let mut stored = BufWriter::new(nameless_file().at(SCRATCH_TROUBLE)?);
    let summary = input::read(&name, text, |board| stored.write_all(&board.0).at(SCRATCH_TROUBLE))?;
    if let Some(line) = summary.ignored_from {
        note(format!("{name}: line {line}: the text after the last board is ignored"));
    }
    Ok(Box::new(OwnBoards {
        stored: stored.into_inner().at(SCRATCH_TROUBLE)?.into(),
        boards: summary.boards as usize,
    }))
}

impl OwnBoards {
    fn range(&self, index: usize) -> Range<usize> {
        index * MOST_BOARDS..self.boards.min((index + 1) * MOST_BOARDS)
    }
}

impl Cases for OwnBoards {
    fn count(&self) -> usize {
        self.boards.div_ceil(MOST_BOARDS)
    }

    fn name(&self, index: usize) -> String {
        let Range { start, end } = self.range(index);
        format!("boards {}-{end}", start + 1)
    }

    fn load(&self, index: usize) -> Result<Case> {
        let range = self.range(index);
        let mut stored = lock(&self.stored);
        stored
            .seek(SeekFrom::Start(range.start as u64 * size_of::<Board>() as u64))
            .at(SCRATCH_TROUBLE)?;
        let mut boards = vec![Board::EMPTY; range.len()];
        boards
            .iter_mut()
            .try_for_each(|board| stored.read_exact(&mut board.0))
            .at(SCRATCH_TROUBLE)?;
        Ok(cases::of_boards(self.name(index), &boards))
    }
}
