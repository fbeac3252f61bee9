//! Finds cases in files, and saves them there.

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

/// `wanted` is a case's name, its input's path, or the end of either.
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
    let all = 0..cases.count();
    let tests: [&dyn Fn(usize) -> bool; 3] = [&has_its_name, &has_its_path, &ends_alike];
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
