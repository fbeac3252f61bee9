//! Shows a wrong reply with its board.

use super::reply::{self, Reply, same_words};
use super::{drawing, fault};
use crate::judging::values::WrongPart;
use crate::problems::hdu2514::board::{Answer, Board};
use crate::problems::hdu2514::oracle;
use crate::terminal::clip;

/// What was printed for a board.
pub struct PrintedLine<'a> {
    pub board: Board,
    pub case: usize,
    pub printed: Option<&'a [u8]>,
}

pub fn first_wrong_line<'a>(boards: &[Board], output: &'a [u8]) -> Option<PrintedLine<'a>> {
    let mut printed = reply::lines(output);
    let mut lines = boards.iter().zip(1..).map(|(&board, case)| PrintedLine {
        board,
        case,
        printed: printed.next(),
    });
    lines.find(|line| {
        let expected = oracle::answer(line.board).line(line.case);
        line.printed.is_none_or(|printed| !same_words(printed, &expected))
    })
}

pub fn wrong_board(boards: &[Board], output: &[u8]) -> Option<WrongPart> {
    let line = first_wrong_line(boards, output)?;
    Some(WrongPart { place: format!("case {}", line.case), details: line.details() })
}

/// Gives the first wrong line and the right one, for an input that is shown.
pub fn wrong_lines(boards: &[Board], output: &[u8]) -> Vec<String> {
    let Some(PrintedLine { board, case, printed }) = first_wrong_line(boards, output) else {
        return Vec::new();
    };
    vec![
        format!("expected  {}", oracle::answer(board).line(case)),
        format!("printed   {}", printed.map_or("(nothing)".into(), clip)),
    ]
}

impl PrintedLine<'_> {
    pub fn details(&self) -> String {
        let PrintedLine { board, case, printed: line } = *self;
        let answer = oracle::answer(board);
        // Where the label is right, only the answers need comparing.
        let after_label =
            line.and_then(|line| line.strip_prefix(format!("Case {case}: ").as_bytes()));
        let (expected, printed) = match (line, after_label) {
            (None, _) => (answer.to_string(), "(nothing)".into()),
            (_, Some(rest)) => (answer.to_string(), clip(rest)),
            (Some(line), None) => (answer.line(case), clip(line)),
        };
        let text = format!("  board     {board}\n  expected  {expected}\n  printed   {printed}");
        match line.and_then(|line| Reply::read(line).answer) {
            Some(Answer::One(filling)) if answer != Answer::One(filling) => {
                let faults = fault::in_filling(board, filling);
                let remark =
                    if faults.is_empty() { "     is a solution, but not the only one" } else { "" };
                format!("{text}\n{}{remark}", drawing::marked(filling, &faults))
            }
            _ => text,
        }
    }
}
