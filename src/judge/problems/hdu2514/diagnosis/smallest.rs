//! The smallest failing input, and a board beside it that passes.

use super::trials::Trials;
use crate::judging::print::failure::what_happened;
use crate::judging::values::hint::Hint;
use crate::judging::values::outcome::Outcome;
use crate::problems::hdu2514::board::{Board, input_text};
use crate::problems::hdu2514::show::wrong_line;
use crate::problems::hdu2514::stress::shrink;
use crate::terminal::indented;

pub struct Smallest {
    boards: Vec<Board>,
    /// The outcome is `None` if the report has shown it already.
    outcome: Option<Outcome>,
    is_unfinished: bool,
}

impl Smallest {
    pub fn new(failing: &[Board]) -> Smallest {
        Smallest { boards: failing.to_vec(), outcome: None, is_unfinished: false }
    }

    /// `first` has the verdict that a smaller input must earn.
    pub fn shrunk(mut self, trials: &mut Trials, first: &Outcome) -> Smallest {
        shrink::shrink(&self.boards.clone(), &mut |boards| {
            let Some(outcome) = trials.fails_like(first, boards) else { return false };
            if shrink::size(boards) < shrink::size(&self.boards) {
                (self.boards, self.outcome) = (boards.to_vec(), Some(outcome));
            }
            true
        });
        Smallest { is_unfinished: trials.is_spent(), ..self }
    }

    /// Starts again from a board that fails alone, if this input needs several.
    pub fn or_from(self, board: Board, trials: &mut Trials, first: &Outcome) -> Smallest {
        match (self.boards.len() > 1).then(|| trials.fails_like(first, &[board])).flatten() {
            None => self,
            outcome => Smallest { outcome, ..Smallest::new(&[board]) }.shrunk(trials, first),
        }
    }

    /// Takes a given away if that helps. Otherwise, if `is_worth_searching`, it changes or adds
    /// one.
    pub fn passing_neighbour(&self, trials: &mut Trials, is_worth_searching: bool) -> Option<Hint> {
        let [board] = self.boards[..] else { return None };
        let mut neighbours: Vec<Board> =
            board.givens().map(|circle| board.with(circle, 0)).collect();
        if is_worth_searching {
            neighbours.extend(
                (0..8).flat_map(|circle| (1..=8).map(move |number| board.with(circle, number))),
            );
        }
        let passing =
            neighbours.into_iter().find(|&other| trials.passes(&[other]) == Some(true))?;
        // The empty board is beside every board with one given, so it tells nothing about this one.
        let text = format!(
            "Your program is right on this board, which differs in one number:\n  {passing}"
        );
        (passing != Board::EMPTY).then(|| Hint::new(text))
    }

    pub fn hint(&self) -> Hint {
        let unfinished =
            if self.is_unfinished { " (time ran out; there may be a smaller one)" } else { "" };
        let mut lines = vec![format!("Smallest failing input:{unfinished}")];
        lines.extend(indented(input_text(&self.boards).lines()));
        lines.extend(indented(match &self.outcome {
            Some(outcome) if outcome.has_wrong_output() => {
                wrong_line::wrong_lines(&self.boards, outcome.output.head())
            }
            Some(outcome) => vec![what_happened(outcome)],
            None => Vec::new(),
        }));
        Hint::new(lines.join("\n"))
    }
}
