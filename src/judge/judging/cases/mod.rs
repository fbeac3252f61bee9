//! Finds cases in files, and saves them there.

pub mod cargo;
pub mod folder;
mod listing;
mod names;
mod other_files;
pub mod own;
pub mod own_output;
mod ownership;
pub mod save;
pub mod single;

use super::values::{Case, Cases};
use crate::error::{Result, fail};
use crate::terminal::first_few;
use std::path::Path;

/// `wanted` is a case's name, its input's path, the end of either, or the last number in its name.
pub fn find(cases: &dyn Cases, wanted: &Path) -> Result<Case> {
    let real_path = wanted.canonicalize().ok();
    let has_its_name = |index: usize| Path::new(&cases.name(index)) == wanted;
    let has_its_path = |index: usize| {
        real_path.is_some()
            && cases.path(index).and_then(|path| path.canonicalize().ok()) == real_path
    };
    let ends_alike = |index: usize| {
        cases.path(index).is_some_and(|path| path.ends_with(wanted))
            || Path::new(&cases.name(index)).ends_with(wanted)
    };
    let number: Option<u64> = wanted.to_str().and_then(|text| text.parse().ok());
    let has_its_number = |index: usize| {
        let name = cases.name(index);
        let last =
            name.split(|next: char| !next.is_ascii_digit()).rfind(|digits| !digits.is_empty());
        number.is_some() && last.and_then(|digits| digits.parse().ok()) == number
    };
    let all = 0..cases.count();
    let tests: [&dyn Fn(usize) -> bool; 4] =
        [&has_its_name, &has_its_path, &ends_alike, &has_its_number];
    let mut matches = tests
        .into_iter()
        .map(|fits| all.clone().filter(|&index| fits(index)).collect::<Vec<usize>>());
    let wanted = wanted.display();
    match matches.find(|found| !found.is_empty()).as_deref() {
        Some(&[index]) => cases.load(index),
        Some(several) => fail(format!(
            "'{wanted}' fits several cases: {}",
            first_names(cases, several.iter().copied())
        )),
        None => fail(format!("no case is named '{wanted}'; there are {}", first_names(cases, all))),
    }
}

fn first_names(cases: &dyn Cases, indices: impl Iterator<Item = usize>) -> String {
    first_few(indices.map(|index| cases.name(index))).join(", ")
}
