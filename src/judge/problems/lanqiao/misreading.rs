//! Known misreadings of the Lanqiao statement. Each one's count comes from running its rules.

use super::count::{CELLS, Cell, Reading, touch};

fn beside(a: Cell, b: Cell) -> bool {
    (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1
}

/// Numbered from 0 in reading order, as in the statement.
fn number(cell: Cell) -> usize {
    CELLS.iter().take_while(|&&other| other != cell).count()
}

/// A `digit` that no cell touching one of the `padding` places may hold.
fn barring(digit: u8, padding: &[Cell]) -> Reading {
    let mut rules = Reading::new(touch);
    let is_barred = |cell: Cell| padding.iter().any(|&place| touch(cell, place));
    rules.barred = CELLS.map(|cell| u16::from(is_barred(cell)) << digit);
    rules
}

fn misreadings() -> Vec<(&'static str, Reading)> {
    let falling = |a: Cell, b: Cell| beside(a, b) || (a.0 + 1, a.1 + 1) == b;
    let rising = |a: Cell, b: Cell| beside(a, b) || (a.0 + 1, a.1 - 1) == b;
    let wrapping = |a: Cell, b: Cell| [1, 3, 4, 5].contains(&(number(b) - number(a)));
    let shift = |cell: Cell| (cell.0, cell.1 - i32::from(cell.0 == 0));
    let mut circular = Reading::new(touch);
    circular.clashes[0] |= 1 << 9;
    circular.clashes[9] |= 1 << 0;
    let corners = [(0, 0), (2, 3)];
    let grid = (-1..=3).flat_map(|row| (-1..=4).map(move |column| (row, column)));
    let border: Vec<Cell> = grid.filter(|place| !CELLS.contains(place)).collect();
    vec![
        (
            "a border padded with 0 or -1 blocks a digit (other bugs give 0 too)",
            barring(1, &border),
        ),
        ("the two missing corners hold 0, which keeps 1 away from them", barring(1, &corners)),
        ("the two missing corners hold -1, which keeps 0 away from them", barring(0, &corners)),
        ("9 and 0 are taken as consecutive", circular),
        (
            "rows wrap around: index offsets 1, 3, 4 and 5 join a row's two ends",
            Reading::new(wrapping),
        ),
        (
            "the top row is left-aligned, but it starts in the second column",
            Reading::new(|a, b| touch(shift(a), shift(b))),
        ),
        ("only the / diagonals are checked", Reading::new(rising)),
        ("only the \\ diagonals are checked", Reading::new(falling)),
        ("diagonals are ignored, but cells that meet at a corner touch too", Reading::new(beside)),
    ]
}

/// The misreading whose rules give this count, if there is one.
pub fn giving(count: u64) -> Option<String> {
    if count == (1..=CELLS.len() as u64).product() {
        return Some("nothing is checked, so every permutation counts".into());
    }
    if let Some((words, _)) = misreadings().into_iter().find(|(_, rules)| rules.count() == count) {
        return Some(words.into());
    }
    let pairs = CELLS.into_iter().flat_map(|a| CELLS.map(|b| (a, b)));
    let left_out: Vec<String> = pairs
        .filter(|&(a, b)| a < b && touch(a, b))
        .filter(|&pair| Reading::new(|a, b| touch(a, b) && (a, b) != pair).count() == count)
        .map(|(a, b)| format!("{} and {}", number(a), number(b)))
        .collect();
    let cells = left_out.join(", or ");
    (!left_out.is_empty())
        .then(|| format!("one pair of cells is left out: {cells} (numbered from 0, row by row)"))
}
