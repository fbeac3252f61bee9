//! Finds one filling that shows what is wrong with a list, and draws it.

use super::count::{CELLS, Filling, touching_pairs};
use std::collections::{BTreeMap, BTreeSet};

/// Describes the first listed filling that breaks a rule or comes again.
pub fn first_wrong(listed: &[Filling]) -> Option<String> {
    let mut seen: BTreeMap<&Filling, usize> = BTreeMap::new();
    listed.iter().zip(1..).find_map(|(filling, number)| {
        let printed_twice =
            |earlier: usize| (format!("was printed before, as filling {earlier}"), Vec::new());
        let (words, marked) =
            broken_rule(filling).or_else(|| seen.insert(filling, number).map(printed_twice))?;
        Some(format!("Filling {number} of your list {words}:\n{}", drawing(filling, &marked)))
    })
}

pub fn first_missing(listed: &BTreeSet<Filling>, right: &BTreeSet<Filling>) -> Option<String> {
    let missing = right.difference(listed).next()?;
    Some(format!("This right filling is missing from your list:\n{}", drawing(missing, &[])))
}

/// Gives the fault in words, and the cells that show it.
fn broken_rule(filling: &Filling) -> Option<(String, Vec<usize>)> {
    let cells = || 0..CELLS.len();
    if let Some(cell) = cells().find(|&cell| !(0..=9).contains(&filling[cell])) {
        return Some(("has a cell with no digit from 0 to 9".into(), vec![cell]));
    }
    for digit in filling {
        let holding: Vec<usize> = cells().filter(|&cell| filling[cell] == *digit).collect();
        if holding.len() > 1 {
            return Some((format!("repeats the digit {digit}"), holding));
        }
    }
    let (a, b) = touching_pairs().find(|&(a, b)| filling[a].abs_diff(filling[b]) == 1)?;
    let words =
        format!("has the consecutive digits {} and {} in cells that touch", filling[a], filling[b]);
    Some((words, vec![a, b]))
}

/// The marked cells stand in brackets.
pub fn drawing(filling: &Filling, marked: &[usize]) -> String {
    let place = |row: i32, column: i32| match CELLS.iter().position(|&cell| cell == (row, column)) {
        Some(cell) if marked.contains(&cell) => format!("[{}]", filling[cell]),
        Some(cell) => format!(" {} ", filling[cell]),
        None => "   ".into(),
    };
    let row = |row: i32| {
        let places: String = (0..4).map(|column| place(row, column)).collect();
        format!("  {}", places.trim_end())
    };
    [0, 1, 2].map(row).join("\n")
}
