//! Finds the cases in a folder: `NAME.in` with `NAME.out` or `NAME.ans`.

use super::compare::compare;
use crate::error::{Context, Result, fail};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Kept lean, because the judge's size is a floor under every memory figure.
pub struct CaseFiles {
    /// The input's path within the folder.
    input: Box<Path>,
    answer_extension: Box<OsStr>,
}

impl CaseFiles {
    pub fn name(&self) -> String {
        self.input.with_extension("").display().to_string()
    }

    pub fn input_and_answer(&self, root: &Path) -> [PathBuf; 2] {
        [root.join(&self.input), root.join(self.input.with_extension(&self.answer_extension))]
    }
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
    found.cases.sort_unstable_by_key(|case| natural_key(case.name()));
    Ok(found)
}

fn search(root: &Path, folder: &Path, above: &mut Vec<PathBuf>, found: &mut Found) -> Result<()> {
    let real = folder.canonicalize().at(folder.display())?;
    if above.contains(&real) {
        return Ok(()); // A link has led back to a folder that is being searched.
    }
    above.push(real);
    let mut files: Vec<Box<Path>> = Vec::new();
    for entry in fs::read_dir(folder).at(folder.display())? {
        let name = PathBuf::from(entry.at(folder.display())?.file_name());
        let path = folder.join(&name);
        if name.as_os_str().as_encoded_bytes().starts_with(b".") {
            continue; // Such as the ._1.in that macOS puts in archives.
        } else if path.is_dir() {
            search(root, &path, above, found)?;
        } else if ["in", "out", "ans"].iter().any(|extension| ends_in(&name, extension)) {
            if !path.metadata().at(path.display())?.is_file() {
                return fail(format!("{}: not a regular file", path.display()));
            }
            files.push(name.into());
        }
    }
    above.pop();
    files.sort_unstable_by(|a, b| (a.file_stem(), a).cmp(&(b.file_stem(), b)));
    for namesakes in files.chunk_by(|a, b| a.file_stem() == b.file_stem()) {
        let paths = namesakes.iter().map(|name| folder.join(name));
        let (inputs, answers): (Vec<PathBuf>, Vec<PathBuf>) =
            paths.partition(|path| ends_in(path, "in"));
        if inputs.is_empty() {
            found.answers_without_input.extend_from_slice(&answers);
        }
        for input in inputs {
            let answer_extension =
                only_answer(&input, &answers)?.extension().unwrap_or_default().into();
            let input = input.strip_prefix(root).unwrap_or(&input).into();
            found.cases.push(CaseFiles { input, answer_extension });
        }
    }
    Ok(())
}

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn only_answer<'a>(input: &Path, answers: &'a [PathBuf]) -> Result<&'a Path> {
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
    Ok(first)
}

/// Puts the length before each run of digits, so that plain order compares them as numbers.
fn natural_key(name: String) -> (Vec<u8>, String) {
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            key.extend([b'0', (run.len() - zeros) as u8]);
        }
        key.extend(&run[zeros..]);
    }
    (key, name)
}
