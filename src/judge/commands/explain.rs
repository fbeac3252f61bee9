//! `judge explain`

use super::drawing;
use crate::args::{Args, Spec};
use crate::error::Result;
use crate::puzzles::board::{Board, letter};
use crate::puzzles::{fault, oracle};
use crate::report::say;
use std::process::ExitCode;

pub const SPEC: Spec = Spec {
    name: "explain",
    summary: "Draw an HDU 2514 board with its completions, or say why it has none",
    usage: "BOARD",
    details: "BOARD is eight numbers from 0 to 8, for the circles A to H, with or without\n\
        spaces. 0 is an empty circle.",
    flags: &[],
    examples: &["judge explain 7 0 0 0 0 0 0 0", "judge explain 00000032"],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let board = read_board(args)?;
    say(format!("Board {board}\n{}\n", drawing::marked(board, &fault::in_givens(board))))?;
    let completions: Vec<Board> = oracle::completions(board).collect();
    let (heading, shown) = match completions[..] {
        [] => {
            ("No answer. These are the only fillings, and none agrees:".into(), oracle::fillings())
        }
        [_] => ("One completion:".into(), &completions[..]),
        _ => (format!("Not unique. It has {} completions:", completions.len()), &completions[..]),
    };
    say(format!("{heading}\n{}", drawing::side_by_side(shown)))?;
    if !completions.is_empty() {
        say(completions
            .iter()
            .fold(String::new(), |text, filling| format!("{text}\n  {filling}")))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn read_board(args: &Args) -> Result<Board> {
    let text = args.operands.join(" ".as_ref()).to_string_lossy().into_owned();
    let mut words: Vec<String> = text.split_whitespace().map(String::from).collect();
    if words.len() == 1 {
        words = words[0].chars().map(String::from).collect();
    }
    let mut board = Board::EMPTY;
    for (circle, word) in words.iter().take(8).enumerate() {
        let Ok(number @ 0..=8) = word.parse() else {
            return args.misuse(&format!("{} must be from 0 to 8, not '{word}'", letter(circle)));
        };
        board.0[circle] = number;
    }
    if words.len() != 8 {
        return args.misuse(&format!("a board has eight numbers, not {}", words.len()));
    }
    Ok(board)
}
