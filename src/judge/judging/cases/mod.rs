//! A case, and a list of cases that are loaded one at a time.

pub mod folder;
mod listing;
mod names;
mod other_files;
pub mod save;
pub mod single;

use crate::error::{Result, fail};
use crate::text::spool::Spool;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub input: Spool,
    /// `None` where nothing is known to be right.
    pub answer: Option<Spool>,
    /// The input's file, if it has one.
    pub path: Option<PathBuf>,
}

impl Case {
    pub fn new(name: impl Into<String>, input: impl Into<Spool>, answer: impl Into<Spool>) -> Case {
        Case { name: name.into(), input: input.into(), answer: Some(answer.into()), path: None }
    }
}

pub trait Cases {
    fn count(&self) -> usize;

    fn name(&self, index: usize) -> String;

    fn load(&self, index: usize) -> Result<Case>;

    /// The input's file, if it has one.
    fn path(&self, _index: usize) -> Option<PathBuf> {
        None
    }

    fn has_answer(&self, _index: usize) -> bool {
        true
    }

    fn unused_files(&self) -> Option<&UnusedFiles> {
        None
    }
}

/// Files that are in no case, and are not plainly something else.
#[derive(Default)]
pub struct UnusedFiles {
    pub count: usize,
    pub first: Vec<PathBuf>,
}

impl Cases for Vec<Case> {
    fn count(&self) -> usize {
        self.len()
    }

    fn name(&self, index: usize) -> String {
        self[index].name.clone()
    }

    fn load(&self, index: usize) -> Result<Case> {
        Ok(self[index].clone())
    }
}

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

fn first_names(cases: &dyn Cases, mut indices: impl Iterator<Item = usize>) -> String {
    let mut names: Vec<String> = indices.by_ref().take(8).map(|index| cases.name(index)).collect();
    names.extend(indices.next().map(|_| "...".into()));
    names.join(", ")
}
