//! Puts boards to the attempt, and reads its replies.

use crate::problems::hdu2514::board::Board;
use crate::problems::hdu2514::show::reply::{self, Reply};

/// A board, the boards before it in its input, and what the attempt printed for it.
#[derive(Clone)]
pub struct Evidence {
    pub before: Vec<Board>,
    pub board: Board,
    pub reply: Reply,
}

/// The attempt crashed, ran out of time, or did not print one line a board.
pub struct NoUsableReply;

/// Runs the attempt on an input, and gives its output if the run was clean.
pub type RunAttempt<'a> = &'a mut dyn FnMut(&[Board]) -> Option<Vec<u8>>;

pub struct Prober<'a> {
    pub run: RunAttempt<'a>,
}

impl Prober<'_> {
    pub fn ask(&mut self, boards: &[Board]) -> Result<Vec<Evidence>, NoUsableReply> {
        let output = (self.run)(boards).ok_or(NoUsableReply)?;
        let replies: Vec<Reply> = reply::lines(&output).map(Reply::read).collect();
        if replies.len() != boards.len() {
            return Err(NoUsableReply);
        }
        let evidence = |(index, reply): (usize, Reply)| Evidence {
            before: boards[..index].to_vec(),
            board: boards[index],
            reply,
        };
        Ok(replies.into_iter().enumerate().map(evidence).collect())
    }

    pub fn ask_after(&mut self, before: &[Board], board: Board) -> Result<Evidence, NoUsableReply> {
        self.ask(&[before, &[board]].concat())?.pop().ok_or(NoUsableReply)
    }

    pub fn ask_in_batches(
        &mut self,
        boards: &[Board],
        size: usize,
    ) -> Result<Vec<Evidence>, NoUsableReply> {
        let mut evidence = Vec::new();
        for batch in boards.chunks(size) {
            evidence.extend(self.ask(batch)?);
        }
        Ok(evidence)
    }
}
