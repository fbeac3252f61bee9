//! The cases in a folder: each input paired with its answer.

use super::listing::{self, Entry};
use super::names::{Name, Sort};
use super::{Case, Cases};
use crate::error::{Context, Result, fail};
use crate::judging::check::Comparison;
use crate::report::note;
use crate::text::plain::PlainText;
use crate::text::spool::Spool;
use std::path::{Path, PathBuf};

const KATTIS_NOTE: &str = "problem.yaml is not read: --time-limit, --memory-limit, --tolerance, \
    --ignore-case, --ignore-spaces and --checker stand in for it; interactive problems cannot be judged";

pub struct Folder {
    root: PathBuf,
    /// In the order of their names. Kept lean: the judge's size is a floor under every memory figure.
    files: Vec<Entry>,
    /// In natural order: 2 before 10.
    pairs: Vec<CaseFiles>,
}

/// Indices into `files`.
struct CaseFiles {
    input: usize,
    answer: usize,
}

impl Folder {
    pub fn open(root: &Path) -> Result<Folder> {
        let mut files = listing::files(root)?;
        files.sort_unstable_by_key(|file| (Name::of(&file.path), file.path.clone()));
        let mut folder = Folder { root: root.into(), files, pairs: Vec::new() };
        let mut pairs = folder.pair_up()?;
        if pairs.is_empty() {
            return fail(format!(
                "{}: no cases; a case is NAME.in with NAME.out or NAME.ans, or a pair such as \
                 input1.txt and output1.txt",
                root.display()
            ));
        }
        pairs.sort_unstable_by_key(|pair| (folder.name_of(pair.input).natural_key(), pair.input));
        folder.pairs = pairs;
        if folder.files.iter().any(|file| file.is_in_kattis_package)
            || root.join("problem.yaml").exists()
        {
            note(KATTIS_NOTE);
        }
        Ok(folder)
    }

    fn name_of(&self, file: usize) -> Name {
        Name::of(&self.files[file].path)
    }

    fn path_of(&self, file: usize) -> PathBuf {
        self.root.join(&self.files[file].path)
    }

    /// More than one, if they differ only in the case of their extension.
    fn named(&self, name: &Name) -> impl Iterator<Item = usize> {
        let first = self.files.partition_point(|file| Name::of(&file.path) < *name);
        (first..self.files.len()).take_while(move |&file| self.name_of(file) == *name)
    }

    fn answers_to(&self, input: &Name) -> Vec<usize> {
        let files_of = |group: Vec<Name>| {
            group.iter().flat_map(|name| self.named(name)).collect::<Vec<usize>>()
        };
        input
            .answers()
            .into_iter()
            .map(files_of)
            .find(|files| !files.is_empty())
            .unwrap_or_default()
    }

    fn pair_up(&self) -> Result<Vec<CaseFiles>> {
        let mut pairs = Vec::new();
        let mut is_paired = vec![false; self.files.len()];
        for input in 0..self.files.len() {
            let name = self.name_of(input);
            let sort = name.sort();
            let is_regular = self.files[input].is_regular;
            if !is_regular && matches!(sort, Sort::Input | Sort::Answer) {
                return fail(format!("{}: not a regular file", self.path_of(input).display()));
            }
            if !is_regular || !matches!(sort, Sort::Input | Sort::PerhapsInput) {
                continue;
            }
            let mut answers = self.answers_to(&name);
            answers.retain(|&answer| self.files[answer].is_regular);
            if let Some(&answer) = answers.first() {
                self.check_agreement(&answers)?;
                pairs.push(CaseFiles { input, answer });
                answers.iter().chain([&input]).for_each(|&file| is_paired[file] = true);
            } else if sort == Sort::Input {
                let path = self.path_of(input);
                return fail(format!(
                    "{}: no answer; add a .out or .ans file of that name",
                    path.display()
                ));
            }
        }
        (0..self.files.len())
            .filter(|&file| !is_paired[file])
            .for_each(|file| self.note_skipped(file));
        Ok(pairs)
    }

    fn note_skipped(&self, file: usize) {
        let name = self.name_of(file);
        let reason = match name.sort() {
            Sort::Answer => "it has no .in file",
            Sort::PerhapsInput => "it has no answer",
            Sort::Unnumbered if !self.answers_to(&name).is_empty() => {
                "a case of such a name needs a number"
            }
            _ => return,
        };
        note(format!("{}: skipped, as {reason}", self.path_of(file).display()));
    }

    fn check_agreement(&self, answers: &[usize]) -> Result<()> {
        // There the `.ans`, which comes first, wins: a sample's `.out` is only for show.
        if self.files[answers[0]].is_in_kattis_package {
            return Ok(());
        }
        for &other in &answers[1..] {
            if Comparison::default()
                .difference(&self.read(answers[0])?, &self.read(other)?)?
                .is_some()
            {
                let (first, other) = (self.path_of(answers[0]), self.path_of(other));
                let (first, other) = (first.display(), other.display());
                return fail(format!("{first} and {other} are different answers; remove one"));
            }
        }
        Ok(())
    }

    fn read(&self, file: usize) -> Result<Spool> {
        let path = self.path_of(file);
        Spool::read(PlainText::open(&path).at(path.display())?, path.display())
    }
}

impl Cases for Folder {
    fn count(&self) -> usize {
        self.pairs.len()
    }

    fn name(&self, index: usize) -> String {
        self.name_of(self.pairs[index].input).shown()
    }

    fn load(&self, index: usize) -> Result<Case> {
        let CaseFiles { input, answer } = self.pairs[index];
        let case = Case::new(self.name(index), self.read(input)?, self.read(answer)?);
        Ok(Case { path: self.path(index), ..case })
    }

    fn path(&self, index: usize) -> Option<PathBuf> {
        Some(self.path_of(self.pairs[index].input))
    }
}
