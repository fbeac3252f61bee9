//! Seeded random boards. A seed gives the same boards on every machine.

use super::board::{Board, MOST_BOARDS};
use super::oracle;
use crate::judging::stress::SplitMix;

pub struct Random(SplitMix);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(SplitMix::new(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next() % bound as u64) as usize
    }

    pub fn pick(&mut self, boards: &[Board]) -> Board {
        boards[self.below(boards.len())]
    }

    /// Keeps some of the givens; few are as likely as many.
    fn thin(&mut self, board: Board) -> Board {
        let eighths = 1 + self.below(8);
        Board(board.0.map(|number| if self.below(8) < eighths { number } else { 0 }))
    }

    /// Takes part of one of `fillings`, half the time with two circles swapped or one changed.
    pub fn near(&mut self, fillings: &[Board]) -> Board {
        let mut board = self.pick(fillings);
        let (circle, other) = (self.below(8), self.below(8));
        match self.below(4) {
            0 => board.0.swap(circle, other),
            1 => board.0[circle] = board.0[other],
            _ => {}
        }
        self.thin(board)
    }

    /// Nearly all boards have no answer, so most draws start from a filling or a near miss.
    pub fn board(&mut self) -> Board {
        let whole = match self.below(10) {
            0..3 => self.pick(oracle::fillings()),
            3..7 => return self.near(oracle::fillings()),
            7..9 => self.pick(oracle::near_fillings()),
            _ => Board([(); 8].map(|()| 1 + self.below(8) as u8)),
        };
        self.thin(whole)
    }

    /// Draws the boards of one legal input, most often as many as are allowed.
    pub fn input(&mut self) -> Vec<Board> {
        let count = MOST_BOARDS.min(1 + self.below(3 * MOST_BOARDS));
        (0..count).map(|_| self.board()).collect()
    }
}
