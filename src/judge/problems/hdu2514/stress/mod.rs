//! Random boards as a source of inputs for `judge stress`.

pub mod all_boards;
mod counting_order;
pub mod shrink;

use crate::error::Result;
use crate::judging::stress::{Input, InputSource, Shrinker};
use crate::problems::hdu2514::board::Board;
use crate::problems::hdu2514::cases;
use crate::problems::hdu2514::random::Random;
use crate::report::plural;
use crate::runner::run::Runner;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

pub struct RandomBoards {
    random: Mutex<Random>,
    boards_drawn: AtomicU64,
}

impl RandomBoards {
    pub fn new(seed: u64) -> RandomBoards {
        RandomBoards { random: Mutex::new(Random::new(seed)), boards_drawn: AtomicU64::new(0) }
    }
}

pub fn input_of(boards: &[Board]) -> Input<Vec<Board>> {
    Input {
        case: cases::of_boards("the shrunk input", boards),
        form: boards.to_vec(),
        size: shrink::size(boards),
    }
}

impl InputSource for RandomBoards {
    type Form = Vec<Board>;

    /// A seed stands for one sequence of inputs.
    fn workers(&self) -> usize {
        1
    }

    fn draw(&self, _: u64, _: &mut Runner) -> Result<Input<Vec<Board>>> {
        let boards = self.random.lock().unwrap_or_else(PoisonError::into_inner).input();
        self.boards_drawn.fetch_add(boards.len() as u64, Relaxed);
        Ok(input_of(&boards))
    }

    fn shrink(&self, shrinker: &mut Shrinker<Vec<Board>>) -> Result<()> {
        let failing = shrinker.smallest.input.form.clone();
        shrink::shrink(&failing, &mut |boards| shrinker.fails(input_of(boards)))
    }

    fn describe(&self, input: &Input<Vec<Board>>) -> String {
        let [boards, givens] = input.size;
        format!("{} with {}", plural(boards, "board"), plural(givens, "given"))
    }

    fn tally(&self) -> String {
        format!(", {}", plural(self.boards_drawn.load(Relaxed), "board"))
    }
}
