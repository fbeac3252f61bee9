//! One input that the user names, with its answer if that lies beside it.

use super::folder::{Folder, Unanswered};
use super::listing::{Entry, is_in_kattis_package};
use super::names::{Name, WordScope};
use super::own_output::OwnOutput;
use crate::error::{Context, Result};
use crate::judging::values::{Case, Doubt};
use crate::text::spool::Spool;
use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};

/// Gives the case, and the notes on a file that was not taken for its answer.
pub fn from_file(path: &Path, own_output: &OwnOutput) -> Result<(Case, Vec<String>)> {
    let input = Spool::load(path)?;
    let mut notes: Vec<String> = Vec::new();
    let (answer, doubt) =
        find_answer(&path::absolute(path).at(path.display())?, own_output, &mut notes)?;
    let name = Name::of(path.file_name().unwrap_or_default().as_ref()).shown();
    let case = Case { name, input, answer, doubt, path: Some(path.into()) };
    Ok((case, notes))
}

/// The answer is the one that the input has as a case of the nearest folder that gives it any.
fn find_answer(
    input: &Path,
    own_output: &OwnOutput,
    notes: &mut Vec<String>,
) -> Result<(Option<Spool>, Option<Doubt>)> {
    let folder = input.parent().unwrap_or(input);
    // The user has said that this file is an input, so at last it is taken as if it ended in `.in`.
    let renamed = input.with_extension("in");
    let tries = folder.ancestors().skip(1).chain([folder]).map(|root| (root, input));
    for (root, known_as) in tries.chain([(folder, renamed.as_path())]) {
        let within = known_as.strip_prefix(root).unwrap_or(known_as);
        let mut files = possible_answers(root, within);
        files.retain(|file| root.join(file) != input);
        files.push(within.into());
        let is_in_kattis_package = is_in_kattis_package(folder);
        let entry = |path: PathBuf| Entry { is_in_kattis_package, ..Entry::plain(&path) };
        let entries = files.into_iter().map(entry).collect();
        let paired = Folder::paired(root, entries, Unanswered::Kept, own_output);
        paired.validate(Unanswered::Kept)?;
        *notes = paired.notes();
        if let Some(index) = paired.answered_case(within) {
            return paired.load_answer(index);
        }
    }
    Ok((None, None))
}

/// Only the folders that could hold an answer are listed, since `root` may be very large.
fn possible_answers(root: &Path, input: &Path) -> Vec<PathBuf> {
    let names: Vec<Name> = Name::of(input).answers(WordScope::AllWords);
    let folders: BTreeSet<PathBuf> = names.iter().map(Name::folder).collect();
    let mut files: Vec<PathBuf> = Vec::new();
    for folder in folders {
        let entries = fs::read_dir(root.join(&folder)).into_iter().flatten().flatten();
        files.extend(entries.map(|entry| folder.join(entry.file_name())));
    }
    files.retain(|file| names.contains(&Name::of(file)) && root.join(file).is_file());
    files
}
