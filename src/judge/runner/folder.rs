//! Finds the cases in a folder: `NAME.in` with `NAME.out` or `NAME.ans`.

use super::compare::compare;
use crate::error::{Context, Result, fail};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub struct CaseFiles {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
}

#[derive(Default)]
pub struct Found {
    /// In natural order: 2 before 10.
    pub cases: Vec<CaseFiles>,
    pub answers_without_input: Vec<PathBuf>,
}

pub fn find(root: &Path) -> Result<Found> {
    let mut found = Found::default();
    search(root, root, &mut Vec::new(), &mut found)?;
    if found.cases.is_empty() {
        let root = root.display();
        return fail(format!("{root}: no cases; a case is NAME.in with NAME.out or NAME.ans"));
    }
    found.cases.sort_by_cached_key(|case| natural_key(&case.name));
    Ok(found)
}

fn search(root: &Path, folder: &Path, above: &mut Vec<PathBuf>, found: &mut Found) -> Result<()> {
    let real = folder.canonicalize().at(folder.display())?;
    if above.contains(&real) {
        return Ok(()); // A link has led back to a folder that is being searched.
    }
    above.push(real);
    let mut by_stem: BTreeMap<OsString, [Vec<PathBuf>; 2]> = BTreeMap::new();
    for entry in fs::read_dir(folder).at(folder.display())? {
        let path = entry.at(folder.display())?.path();
        let stem = path.file_stem().unwrap_or_default().to_owned();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if stem.as_encoded_bytes().starts_with(b".") {
            continue; // Such as the ._1.in that macOS puts in archives.
        } else if path.is_dir() {
            search(root, &path, above, found)?;
        } else if extension == "in" || extension == "out" || extension == "ans" {
            if !path.metadata().at(path.display())?.is_file() {
                return fail(format!("{}: not a regular file", path.display()));
            }
            by_stem.entry(stem).or_default()[usize::from(extension != "in")].push(path);
        }
    }
    above.pop();
    for (stem, [inputs, answers]) in by_stem {
        if inputs.is_empty() {
            found.answers_without_input.extend_from_slice(&answers);
        }
        for input in inputs {
            let name =
                folder.strip_prefix(root).unwrap_or(folder).join(&stem).display().to_string();
            found.cases.push(CaseFiles { name, answer: only_answer(&input, &answers)?, input });
        }
    }
    Ok(())
}

fn only_answer(input: &Path, answers: &[PathBuf]) -> Result<PathBuf> {
    let Some((first, others)) = answers.split_first() else {
        return fail(format!(
            "{}: no answer; add a .out or .ans file of that name",
            input.display()
        ));
    };
    let open = |path: &Path| File::open(path).at(path.display());
    for other in others {
        if compare(open(first)?, open(other)?).at(other.display())?.is_some() {
            let (first, other) = (first.display(), other.display());
            return fail(format!("{first} and {other} are different answers; remove one"));
        }
    }
    Ok(first.clone())
}

/// Puts the length before each run of digits, so that plain order compares them as numbers.
fn natural_key(name: &str) -> (Vec<u8>, String) {
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            key.extend([b'0', (run.len() - zeros) as u8]);
        }
        key.extend(&run[zeros..]);
    }
    (key, name.to_string())
}
