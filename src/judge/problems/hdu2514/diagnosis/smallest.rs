//! The smallest failing input, and a board beside it that passes.

use super::trials::Trials;
use crate::error::Result;
use crate::judging::tester::Outcome;
use crate::judging::verdict::Verdict;
use crate::judging::what_happened;
use crate::problems::hdu2514::board::{Board, input_text};
use crate::problems::hdu2514::show::wrong_line;
use crate::problems::hdu2514::stress::shrink;
use crate::report::{say, say_indented};

pub struct Smallest {
    boards: Vec<Board>,
    verdict: Verdict,
    /// `None` if the report has shown this input's outcome already.
    outcome: Option<Outcome>,
    /// Stress has shrunk it, and shown it.
    was_shown: bool,
    is_unfinished: bool,
    passing_neighbour: Option<Board>,
}

impl Smallest {
    pub fn new(failing: &[Board], verdict: Verdict, is_shrunk: bool) -> Smallest {
        Smallest {
            boards: failing.to_vec(),
            verdict,
            outcome: None,
            was_shown: is_shrunk,
            is_unfinished: false,
            passing_neighbour: None,
        }
    }

    pub fn shrink(&mut self, trials: &mut Trials) -> Result<()> {
        if self.was_shown {
            return Ok(());
        }
        shrink::shrink(&self.boards.clone(), &mut |boards| Ok(self.fails(trials, boards)))
    }

    /// Starts again from a board that has since failed alone, if several are still needed.
    pub fn reconsider(&mut self, trials: &mut Trials) -> Result<()> {
        let alone = trials.boards_failing_alone().min_by_key(|board| board.given_count());
        match alone.filter(|_| self.boards.len() > 1 && !self.was_shown) {
            Some(board) if self.fails(trials, &[board]) => self.shrink(trials),
            _ => Ok(()),
        }
    }

    fn fails(&mut self, trials: &mut Trials, boards: &[Board]) -> bool {
        let Some(outcome) = trials.run(boards) else {
            self.is_unfinished = true;
            return false;
        };
        let fails = outcome.verdict == self.verdict;
        if fails && shrink::size(boards) < shrink::size(&self.boards) {
            self.boards = boards.to_vec();
            self.outcome = Some(outcome);
        }
        fails
    }

    /// A given is taken away if that helps; else, if `is_worth_searching`, changed or added.
    pub fn find_passing_neighbour(&mut self, trials: &mut Trials, is_worth_searching: bool) {
        let [board] = self.boards[..] else { return };
        let mut neighbours: Vec<Board> =
            board.givens().map(|circle| board.with(circle, 0)).collect();
        if is_worth_searching {
            neighbours.extend(
                (0..8).flat_map(|circle| (1..=8).map(move |number| board.with(circle, number))),
            );
        }
        self.passing_neighbour =
            neighbours.into_iter().find(|&other| trials.passes(&[other]) == Some(true));
    }

    pub fn show(&self) -> Result<()> {
        say("")?;
        if !self.was_shown {
            let unfinished =
                if self.is_unfinished { " (time ran out; there may be a smaller one)" } else { "" };
            say(format!("Smallest failing input:{unfinished}"))?;
            say_indented(input_text(&self.boards).lines())?;
        }
        match &self.outcome {
            Some(outcome) if outcome.mismatch.is_none() => say_indented([what_happened(outcome)])?,
            Some(outcome) => {
                say_indented(wrong_line::wrong_lines(&self.boards, outcome.run.stdout.start()))?
            }
            None => {}
        }
        self.passing_neighbour
            .map_or(Ok(()), |board| say(format!("One given away, this board passes:\n  {board}")))
    }
}
