//! Writes cases as `.in` and `.out` pairs, whole or not at all.

use super::folder::{Folder, Unanswered, no_answer_marker};
use super::own_output::OwnOutput;
use crate::error::{Context, Result, fail};
use crate::judging::check::{Comparison, Spacing};
use crate::judging::values::{Case, Cases};
use crate::store::{self, EntryKind};
use crate::text::scratch::{make_private_folders, temp_dir};
use crate::text::spool::Spool;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Leaves no file if it fails.
fn write_new(path: &Path, text: &Spool) -> io::Result<()> {
    let written = text.copy_to(&mut File::create_new(path)?);
    if written.is_err() {
        let _ = fs::remove_file(path);
    }
    written
}

/// A file is written under a hidden name first, so that a kill or a full disk leaves no part of a case.
struct Draft {
    hidden: PathBuf,
    path: PathBuf,
}

impl Draft {
    fn write(path: &Path, text: &Spool) -> io::Result<Draft> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let hidden = path.with_file_name(format!(".{name}.judge-{}", std::process::id()));
        write_new(&hidden, text).map(|()| Draft { hidden, path: path.into() })
    }

    /// Fails if the name is taken.
    fn publish(self) -> io::Result<()> {
        match fs::hard_link(&self.hidden, &self.path) {
            // Some file systems have no links.
            Err(_) if self.path.symlink_metadata().is_err() => self.overwrite(),
            linked => linked,
        }
    }

    fn overwrite(self) -> io::Result<()> {
        fs::rename(&self.hidden, &self.path)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.hidden);
    }
}

/// Finds the case of the folder that has this input already, but for spaces at the ends of lines.
fn same_case_in(folder: &Path, input: &Spool) -> Option<Case> {
    let cases = Folder::open(folder, Unanswered::Kept, &OwnOutput::default()).ok()?;
    let comparison = Comparison { spacing: Spacing::IgnoreTrailing, ..Comparison::default() };
    // A subfolder may hold another problem's cases, whose answers mean nothing here.
    let is_directly_in_it = |&index: &usize| !cases.name(index).contains('/');
    let mut loaded =
        (0..cases.count()).filter(is_directly_in_it).filter_map(|index| cases.load(index).ok());
    loaded.find(|case| matches!(comparison.difference(&case.input, input), Ok(None)))
}

/// Keeps the case in the folder, unless that has the input already. Then only a missing answer is
/// added. Gives the case as the folder has it, and says whether anything was written.
pub fn in_folder(folder: &Path, purpose: &str, case: &Case) -> Result<(Case, bool)> {
    let Some(old) = same_case_in(folder, &case.input) else {
        let path = under_free_number(folder, purpose, case)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        return Ok((Case { name, path: Some(path), ..case.clone() }, true));
    };
    match (&old.path, &old.answer, &case.answer) {
        (Some(path), None, Some(answer)) if path.extension() == Some("in".as_ref()) => {
            add_answer(path, answer)?;
            Ok((Case { answer: case.answer.clone(), ..old }, true))
        }
        _ => Ok((old, false)),
    }
}

/// Writes `NN-purpose.in` and its answer, under the first number that has neither. Gives the input's path.
fn under_free_number(folder: &Path, purpose: &str, case: &Case) -> Result<PathBuf> {
    fs::create_dir_all(folder).at(folder.display())?;
    let mut number: u32 = 0;
    loop {
        number += 1;
        let path = |extension: &str| folder.join(format!("{number:02}-{purpose}.{extension}"));
        let input = path("in");
        let names = [path("in"), path("out"), path("ans"), no_answer_marker(&input)];
        if names.iter().any(|file| file.symlink_metadata().is_ok()) {
            continue;
        }
        let (companion, text) = match &case.answer {
            Some(answer) => (path("out"), answer.clone()),
            None => (no_answer_marker(&input), Spool::default()),
        };
        let input_draft = Draft::write(&input, &case.input).at(input.display())?;
        match Draft::write(&companion, &text).and_then(Draft::publish) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            published => published.at(companion.display())?,
        }
        // The input gets its name last, since only that makes the two a case.
        match input_draft.publish().inspect_err(|_| drop(fs::remove_file(&companion))) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            published => return published.at(input.display()).map(|()| input),
        }
    }
}

/// Adds the answer to an input that was saved with none.
fn add_answer(input: &Path, answer: &Spool) -> Result<()> {
    let path = input.with_extension("out");
    Draft::write(&path, answer).and_then(Draft::publish).at(path.display())?;
    let _ = fs::remove_file(no_answer_marker(input));
    Ok(())
}

/// Keeps a failing input in a folder of its own in the cache, and gives it with its path.
pub fn in_cache(case: &Case) -> Result<Case> {
    let write_in = |folder: PathBuf| -> io::Result<PathBuf> {
        let input = folder.join("failing.in");
        for (extension, text) in [("in", Some(&case.input)), ("out", case.answer.as_ref())] {
            let path = input.with_extension(extension);
            let _ = fs::remove_file(&path);
            text.map_or(Ok(()), |text| write_new(&path, text))?;
        }
        Ok(input)
    };
    let answer = case.answer.as_ref().map(Spool::digest).transpose()?;
    let key = case.input.digest()? ^ answer.unwrap_or(0).rotate_left(1);
    let elsewhere = || {
        let folder = temp_dir().join(format!("failing-input-{key:016x}"));
        make_private_folders(&folder).and_then(|()| write_in(folder))
    };
    let kept = store::open_entry(EntryKind::FailingInput, key).and_then(write_in);
    let path = kept.or_else(|_| elsewhere()).at("cannot keep the failing input")?;
    Ok(Case { path: Some(path), ..case.clone() })
}

/// Writes each case under its name, and gives the number of files that had to be written.
pub fn under_their_names(folder: &Path, cases: &[Case], overwrite: bool) -> Result<usize> {
    let mut to_write: Vec<(PathBuf, &Spool)> = Vec::new();
    for case in cases {
        let answer = case.answer.iter().map(|answer| ("out", answer));
        for (extension, text) in [("in", &case.input)].into_iter().chain(answer) {
            let path = folder.join(&case.name).with_extension(extension);
            match holds(&path, text) {
                Ok(true) => {}
                Ok(false) if !overwrite => {
                    let path = path.display();
                    return fail(format!("{path} differs; nothing written (--force overwrites)"));
                }
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(error).at(path.display());
                }
                _ => to_write.push((path, text)),
            }
        }
    }
    fs::create_dir_all(folder).at(folder.display())?;
    // All are written before any gets its name, so that a full disk spoils no pair.
    let drafts = to_write.iter().map(|(path, text)| Draft::write(path, text).at(path.display()));
    for draft in drafts.collect::<Result<Vec<Draft>>>()? {
        let path = draft.path.clone();
        draft.overwrite().at(path.display())?;
    }
    Ok(to_write.len())
}

fn holds(path: &Path, text: &Spool) -> io::Result<bool> {
    Ok(fs::metadata(path)?.len() == text.len() && fs::read(path)? == text.head())
}
