//! Boards as small pictures.

use super::fault::Fault;
use crate::problems::hdu2514::board::{Board, PLACES};
use crate::terminal::{Colour, paint};

fn rows(board: Board, marked: &[usize]) -> [String; 4] {
    let place = |row: usize, column: usize| {
        let Some(circle) = PLACES.iter().position(|&place| place == (row, column)) else {
            return "   ".to_string();
        };
        match board.0[circle] {
            number if marked.contains(&circle) => paint(Colour::Red, &format!("[{number}]")),
            0 => " . ".to_string(),
            number => format!(" {number} "),
        }
    };
    std::array::from_fn(|row| (0..3).map(|column| place(row, column)).collect())
}

fn join(rows: impl IntoIterator<Item = String>) -> String {
    rows.into_iter()
        .map(|row| format!("  {row}").trim_end().to_string())
        .collect::<Vec<_>>()
        .join("\n")
}

/// The circles at fault are in brackets, and the faults stand beside them.
pub fn marked(board: Board, faults: &[Fault]) -> String {
    let circles: Vec<usize> = faults.iter().flat_map(|fault| fault.circles.clone()).collect();
    let mut rows = rows(board, &circles);
    let mut notes: Vec<String> = faults.iter().map(|fault| fault.text.clone()).collect();
    if notes.len() > rows.len() {
        notes.truncate(rows.len() - 1);
        notes.push(format!("and {} more", faults.len() - notes.len()));
    }
    let top_fault = circles.iter().map(|&circle| PLACES[circle].0).min().unwrap_or(0);
    let first_row = top_fault.min(rows.len() - notes.len());
    for (row, note) in rows[first_row..].iter_mut().zip(notes) {
        *row += &format!("     {note}");
    }
    join(rows)
}

pub fn in_a_row(boards: &[Board]) -> String {
    let pictures: Vec<[String; 4]> = boards.iter().map(|&board| rows(board, &[])).collect();
    join(
        (0..4).map(|row| pictures.iter().map(|picture| format!("{}     ", picture[row])).collect()),
    )
}
