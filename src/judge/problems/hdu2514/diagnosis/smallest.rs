//! The smallest failing input, and a board beside it that passes.

use super::trials::{FailingBoards, Trials};
use crate::judging::print::failure::what_happened;
use crate::judging::values::Hint;
use crate::problems::hdu2514::board::{Board, input_text};
use crate::problems::hdu2514::show::wrong_line;
use crate::terminal::indented;

/// `is_new` says that the report has not shown this input yet.
pub fn hint(smallest: &FailingBoards, is_new: bool, is_unfinished: bool) -> Hint {
    let (boards, outcome) = (&smallest.boards, &smallest.outcome);
    let unfinished = if is_unfinished { " (time ran out; there may be a smaller one)" } else { "" };
    let mut lines = vec![format!("Smallest failing input:{unfinished}")];
    lines.extend(indented(input_text(boards).lines()));
    if is_new && outcome.has_wrong_output() {
        lines.extend(indented(wrong_line::wrong_lines(boards, outcome.output.head())));
    } else if is_new {
        lines.extend(indented([what_happened(outcome)]));
    }
    Hint::new(lines.join("\n"))
}

/// Takes a given away if that helps. Otherwise, if `is_worth_searching`, it changes or adds one.
pub fn passing_neighbour(
    boards: &[Board],
    trials: &mut Trials,
    is_worth_searching: bool,
) -> Option<Hint> {
    let &[board] = boards else { return None };
    let mut neighbours: Vec<Board> = board.givens().map(|circle| board.with(circle, 0)).collect();
    if is_worth_searching {
        neighbours.extend(
            (0..8).flat_map(|circle| (1..=8).map(move |number| board.with(circle, number))),
        );
    }
    let passing = neighbours.into_iter().find(|&other| trials.passes(&[other]) == Some(true))?;
    // The empty board is beside every board with one given, so it tells nothing about this one.
    let text =
        format!("Your program is right on this board, which differs in one number:\n  {passing}");
    (passing != Board::EMPTY).then(|| Hint::new(text))
}
