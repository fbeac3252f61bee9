//! Known misreadings of the Lanqiao statement. Each one's count comes from running its rules.

use super::count::{CELLS, Cell, Reading, touch};

fn beside(a: Cell, b: Cell) -> bool {
    (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1
}

/// Cells are numbered from 0 in reading order, as in the statement.
fn number(cell: Cell) -> usize {
    CELLS.iter().take_while(|&&other| other != cell).count()
}

/// The places around the cells hold a number that is consecutive with `digit`. A program sees those
/// of them for which `looks_at` holds.
fn padded(digit: u8, padding: &[Cell], looks_at: fn(Cell, Cell) -> bool) -> Reading {
    let mut reading = Reading::new(touch);
    let is_barred = |cell: Cell| padding.iter().any(|&place| looks_at(cell, place));
    reading.barred = CELLS.map(|cell| u16::from(is_barred(cell)) << digit);
    reading
}

/// Many programs check only the four neighbours that are already filled.
fn touches_earlier(cell: Cell, place: Cell) -> bool {
    place < cell && touch(cell, place)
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
            "the border around the cells holds 0, which keeps 1 away from it",
            padded(1, &border, touches_earlier),
        ),
        (
            "the border around the cells holds -1, which keeps 0 away from it",
            padded(0, &border, touches_earlier),
        ),
        (
            "the two missing corners hold 0, which keeps 1 away from them",
            padded(1, &corners, touch),
        ),
        (
            "the two missing corners hold -1, which keeps 0 away from them",
            padded(0, &corners, touch),
        ),
        (
            "the missing top corner holds 0, which keeps 1 away from it",
            padded(1, &corners, touches_earlier),
        ),
        (
            "the missing top corner holds -1, which keeps 0 away from it",
            padded(0, &corners, touches_earlier),
        ),
        ("9 and 0 are taken as consecutive", circular),
        (
            "rows wrap around, so the last cell of a row touches the first of another",
            Reading::new(wrapping),
        ),
        (
            "the top row is left-aligned, but it starts in the second column",
            Reading::new(|a, b| touch(shift(a), shift(b))),
        ),
        ("the \\ diagonals are not checked", Reading::new(rising)),
        ("the / diagonals are not checked", Reading::new(falling)),
        ("diagonals are ignored, but cells that meet at a corner touch too", Reading::new(beside)),
    ]
}

/// Finds the misreading whose rules give this count, if there is one.
pub fn giving(count: u64) -> Option<String> {
    // Far too many mistakes leave no filling at all.
    if count == 0 {
        return None;
    }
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
    (!left_out.is_empty()).then(|| {
        format!("one pair of touching cells is not checked: {cells} (numbered from 0, row by row)")
    })
}
