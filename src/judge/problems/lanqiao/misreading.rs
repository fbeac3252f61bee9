//! Names the misreading of the Lanqiao statement that gives a count or a list. What each one gives
//! comes from running its rules.

use super::count::{CELLS, Cell, Filling, Reading, touch, touching_pairs};
use std::collections::BTreeSet;

const NUMBERING: &str = "numbered from 0, row by row";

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
            "the border around the cells holds 0, so a 1 beside it is wrongly refused",
            padded(1, &border, touches_earlier),
        ),
        (
            "the border around the cells holds -1, so a 0 beside it is wrongly refused",
            padded(0, &border, touches_earlier),
        ),
        (
            "the two missing corners hold 0, so a 1 beside them is wrongly refused",
            padded(1, &corners, touch),
        ),
        (
            "the two missing corners hold -1, so a 0 beside them is wrongly refused",
            padded(0, &corners, touch),
        ),
        (
            "the missing top corner holds 0, so a 1 beside it is wrongly refused",
            padded(1, &corners, touches_earlier),
        ),
        (
            "the missing top corner holds -1, so a 0 beside it is wrongly refused",
            padded(0, &corners, touches_earlier),
        ),
        (
            "the missing bottom corner holds 0, so a 1 beside it is wrongly refused",
            padded(1, &corners[1..], touch),
        ),
        (
            "the missing bottom corner holds -1, so a 0 beside it is wrongly refused",
            padded(0, &corners[1..], touch),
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
pub fn of_count(count: u64) -> Option<String> {
    // Far too many mistakes leave no filling at all.
    if count == 0 {
        return None;
    }
    if count == (1..=CELLS.len() as u64).product() {
        return Some("nothing is checked, so every permutation counts".into());
    }
    // The board looks the same upside down, so two slips may give one count.
    let fitting: Vec<&str> = misreadings()
        .into_iter()
        .filter(|(_, rules)| rules.count() == count)
        .map(|(words, _)| words)
        .collect();
    if !fitting.is_empty() {
        return Some(fitting.join(".\nOr "));
    }
    let left_out: Vec<(usize, usize)> =
        touching_pairs().filter(|&pair| Reading::without(&[pair]).count() == count).collect();
    let cells = pairs_in_words(&left_out, ", or ");
    (!left_out.is_empty())
        .then(|| format!("one pair of touching cells is not checked: {cells} ({NUMBERING})"))
}

/// Finds rules that give exactly the listed fillings, which are not the right ones.
pub fn of_list(listed: &BTreeSet<Filling>) -> Vec<String> {
    let known = || {
        let (words, _) = misreadings().into_iter().find(|(_, rules)| rules.gives(listed))?;
        Some(vec![words.into()])
    };
    read_off_the_list(listed).or_else(known).unwrap_or_default()
}

/// The list itself shows which pairs go unchecked, and which cells a digit keeps out of.
fn read_off_the_list(listed: &BTreeSet<Filling>) -> Option<Vec<String>> {
    let is_unchecked = |&(a, b): &(usize, usize)| {
        listed.iter().any(|filling| filling[a].abs_diff(filling[b]) == 1)
    };
    let unchecked: Vec<(usize, usize)> = touching_pairs().filter(is_unchecked).collect();
    let mut causes: Vec<String> = Vec::new();
    if !unchecked.is_empty() {
        let cells = pairs_in_words(&unchecked, ", ");
        causes.push(format!("these touching cells are never checked: {cells} ({NUMBERING})"));
    }
    if Reading::without(&unchecked).gives(listed) {
        return Some(causes);
    }
    let barring = |digit: i32| {
        let cells: Vec<usize> = (0..CELLS.len())
            .filter(|&cell| listed.iter().all(|filling| filling[cell] != digit))
            .collect();
        let mut reading = Reading::without(&unchecked);
        cells.iter().for_each(|&cell| reading.barred[cell] = 1 << digit);
        (!cells.is_empty() && reading.gives(listed)).then(|| barred_in_words(digit, &cells))
    };
    causes.push((0..=9).find_map(barring)?);
    Some(causes)
}

fn barred_in_words(digit: i32, cells: &[usize]) -> String {
    let numbers: Vec<String> = cells.iter().map(usize::to_string).collect();
    let words = format!(
        "the digit {digit} never stands in these cells: {} ({NUMBERING})",
        numbers.join(", ")
    );
    // A digit that is barred from all cells but one was more likely put there and never moved.
    let padding = match digit {
        _ if cells.len() == CELLS.len() - 1 => return words,
        0 | 1 => digit - 1,
        9 => 10,
        _ => return words,
    };
    format!(
        "{words}.\nThat happens when the places around the cells hold {padding}, and are compared too"
    )
}

fn pairs_in_words(pairs: &[(usize, usize)], separator: &str) -> String {
    let words: Vec<String> = pairs.iter().map(|(a, b)| format!("{a} and {b}")).collect();
    words.join(separator)
}
