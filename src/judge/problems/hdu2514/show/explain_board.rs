//! `judge explain`: a board with its completions, or the reason why it has none.

use super::{drawing, fault};
use crate::problems::hdu2514::board::{Board, letter};
use crate::problems::hdu2514::oracle;

pub fn explain(text: &str) -> Result<String, String> {
    let board = read_board(text)?;
    let completions: Vec<Board> = oracle::completions(board).collect();
    let heading = match completions.len() {
        0 => "No answer. These are the only ways to fill the circles, and none has these givens:"
            .into(),
        1 => "It has one solution:".into(),
        count => format!("Not unique. It has {count} solutions:"),
    };
    let drawn = if completions.is_empty() { oracle::fillings() } else { &completions };
    let mut lines =
        vec![format!("Board {board}"), drawing::marked(board, &fault::in_givens(board))];
    lines.extend([String::new(), heading, drawing::in_a_row(drawn)]);
    if !completions.is_empty() {
        lines.push(String::new());
        lines.extend(completions.iter().map(|filling| format!("  {filling}")));
    }
    Ok(lines.join("\n"))
}

fn read_board(text: &str) -> Result<Board, String> {
    let mut words: Vec<String> = text.split_whitespace().map(String::from).collect();
    if words.len() == 1 {
        words = words[0].chars().map(String::from).collect();
    }
    let mut board = Board::EMPTY;
    for (circle, word) in words.iter().take(8).enumerate() {
        let Ok(number @ 0..=8) = word.parse() else {
            return Err(format!("{} must be from 0 to 8, not '{word}'", letter(circle)));
        };
        board.0[circle] = number;
    }
    if words.len() != 8 {
        return Err(format!("a board has eight numbers, not {}", words.len()));
    }
    Ok(board)
}
