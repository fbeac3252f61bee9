//! One input that the user names or pastes, with its answer if that lies beside it.

use super::folder::check_agreement;
use super::names::{Name, WordScope};
use super::other_files::is_program;
use crate::error::{Context, Result};
use crate::judging::case::Case;
use crate::text::plain::PlainText;
use crate::text::spool::Spool;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

pub fn from_stdin() -> Result<Case> {
    let input = Spool::read(PlainText::new(io::stdin()), "stdin")?;
    Ok(Case { name: "stdin".into(), input, answer: None, path: None })
}

pub fn from_file(path: &Path) -> Result<Case> {
    let input = Spool::load(path)?;
    let answers = answers_beside(&path::absolute(path).at(path.display())?);
    check_agreement(&answers)?;
    Ok(Case {
        name: Name::of(path.file_name().unwrap_or_default().as_ref()).shown(),
        input,
        answer: answers.first().map(|answer| Spool::load(answer)).transpose()?,
        path: Some(path.into()),
    })
}

/// By the rule for a folder, applied to the file and the folder that holds it.
fn answers_beside(input: &Path) -> Vec<PathBuf> {
    let root = input.ancestors().nth(2).unwrap_or(input);
    let within = input.strip_prefix(root).unwrap_or(input);
    let name = Name::of(within);
    let by_extension =
        ["ans", "out"].map(|extension| Name::of(&within.with_extension(extension))).to_vec();
    let by_rule =
        |scope: WordScope| if name.may_be_input() { name.answers(scope) } else { Vec::new() };
    let files_named = |names: Vec<Name>| {
        let mut folders: Vec<PathBuf> = names.iter().map(Name::folder).collect();
        folders.sort();
        folders.dedup();
        let mut files: Vec<PathBuf> = Vec::new();
        for folder in folders {
            let entries = fs::read_dir(root.join(&folder)).into_iter().flatten().flatten();
            let fitting =
                entries.filter(|entry| names.contains(&Name::of(&folder.join(entry.file_name()))));
            files.extend(fitting.map(|entry| entry.path()));
        }
        files.retain(|file| file != input && file.is_file() && !is_program(file));
        files.sort();
        files
    };
    let groups = [by_rule(WordScope::Marks), by_rule(WordScope::AllWords), by_extension];
    groups.into_iter().map(files_named).find(|files| !files.is_empty()).unwrap_or_default()
}
