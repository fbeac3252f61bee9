//! The cases in a folder: each input paired with its answer, and every other file accounted for.

use super::listing::{self, Entry};
use super::names::{Name, WordScope};
use super::other_files::{cannot_be_data, is_other_file, is_program};
use super::save::no_answer_marker;
use crate::error::{Result, fail};
use crate::judging::case::{Case, Cases, UnusedFiles};
use crate::judging::check::Comparison;
use crate::text::spool::Spool;
use std::path::{Path, PathBuf};

const MOST_NAMED_FILES: usize = 4;

/// This says what becomes of an input that has no answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Unanswered {
    /// A `.in` file with no answer is an error, unless the judge saved it so. Any other input is not used.
    Refused,
    Kept,
}

pub struct Folder {
    root: PathBuf,
    /// The files are sorted by name. They hold little, since the judge's size is a floor under
    /// every memory figure.
    files: Vec<Entry>,
    /// The cases are in natural order, so 2 comes before 10.
    cases: Vec<CaseFiles>,
    unused: UnusedFiles,
}

/// Both fields are indices into `Folder::files`.
struct CaseFiles {
    input: usize,
    answer: Option<usize>,
}

impl Folder {
    pub fn open(root: &Path, unanswered: Unanswered) -> Result<Folder> {
        let folder = Folder::of_files(root, listing::files(root)?, unanswered)?;
        if folder.cases.is_empty() {
            return fail(format!(
                "{}: no cases; a case is NAME.in with NAME.out or NAME.ans, or a pair such as \
                 input1.txt and output1.txt",
                root.display()
            ));
        }
        Ok(folder)
    }

    /// Pairs these files under `root`, which may give no case at all.
    pub(super) fn of_files(
        root: &Path,
        mut files: Vec<Entry>,
        unanswered: Unanswered,
    ) -> Result<Folder> {
        files.sort_unstable_by_key(|file| (Name::of(&file.path), file.path.clone()));
        let mut folder =
            Folder { root: root.into(), files, cases: Vec::new(), unused: UnusedFiles::default() };
        let mut is_used = vec![false; folder.files.len()];
        let mut cases = folder.pair_up(WordScope::Marks, &mut is_used)?;
        cases.extend(folder.pair_up(WordScope::AllWords, &mut is_used)?);
        for file in (0..folder.files.len()).filter(|&file| !is_used[file]) {
            if folder.is_unanswered_input(file, unanswered)? {
                cases.push(CaseFiles { input: file, answer: None });
            } else {
                folder.count_unless_explained(file);
            }
        }
        cases.sort_unstable_by_key(|case| (folder.name_of(case.input).natural_key(), case.input));
        Ok(Folder { cases, ..folder })
    }

    /// Lists the inputs that lie directly in the folder, and the subfolders that hold the others.
    pub fn places(&self) -> Vec<PathBuf> {
        let place = |case: &CaseFiles| {
            let mut parts = self.files[case.input].path.iter();
            let first = self.root.join(parts.next().unwrap_or_default());
            // An empty last part puts a slash after a folder's name.
            if parts.next().is_some() { first.join("") } else { first }
        };
        let mut places: Vec<PathBuf> = self.cases.iter().map(place).collect();
        places.dedup();
        places
    }

    pub fn is_kattis_package(&self) -> bool {
        self.files.iter().any(|file| file.is_in_kattis_package)
            || self.root.join("problem.yaml").exists()
    }

    /// Finds the answer of the input that has this path within the folder.
    pub(super) fn answer_of(&self, input: &Path) -> Option<PathBuf> {
        let case = self.cases.iter().find(|case| *self.files[case.input].path == *input)?;
        Some(self.path_of(case.answer?))
    }

    fn name_of(&self, file: usize) -> Name {
        Name::of(&self.files[file].path)
    }

    fn path_of(&self, file: usize) -> PathBuf {
        self.root.join(&self.files[file].path)
    }

    /// Several files have one name if they differ only in the case of their extension.
    fn named(&self, name: &Name) -> impl Iterator<Item = usize> {
        let first = self.files.partition_point(|file| Name::of(&file.path) < *name);
        (first..self.files.len()).take_while(move |&file| self.name_of(file) == *name)
    }

    fn may_be_input(&self, file: usize) -> bool {
        let Entry { path, is_regular, is_stray, .. } = &self.files[file];
        *is_regular && !is_stray && !cannot_be_data(path) && Name::of(path).may_be_input()
    }

    /// Pairs the files that are not used yet.
    fn pair_up(&self, scope: WordScope, is_used: &mut [bool]) -> Result<Vec<CaseFiles>> {
        let mut cases = Vec::new();
        // Two inputs may share an answer, so what this round takes is still free for it.
        let was_used = is_used.to_vec();
        for input in
            (0..self.files.len()).filter(|&file| !was_used[file] && self.may_be_input(file))
        {
            let names = self.name_of(input).answers(scope);
            let mut answers: Vec<usize> = names.iter().flat_map(|name| self.named(name)).collect();
            answers.retain(|&answer| !was_used[answer] && self.files[answer].is_regular);
            // A compiler leaves its `a.out` beside `a.in`.
            answers.retain(|&answer| {
                !self.files[answer].path.ends_with("a.out") || !is_program(&self.path_of(answer))
            });
            let Some(&answer) = answers.first() else { continue };
            // In a Kattis package the `.ans`, which comes first, wins: a sample's `.out` is only for show.
            if answers.len() > 1 && !self.files[answer].is_in_kattis_package {
                check_agreement(
                    &answers.iter().map(|&file| self.path_of(file)).collect::<Vec<PathBuf>>(),
                )?;
            }
            cases.push(CaseFiles { input, answer: Some(answer) });
            answers.iter().chain([&input]).for_each(|&file| is_used[file] = true);
        }
        Ok(cases)
    }

    /// Decides whether a file that is in no pair is a case all the same.
    fn is_unanswered_input(&self, file: usize, unanswered: Unanswered) -> Result<bool> {
        let (name, path) = (self.name_of(file), self.path_of(file));
        if !self.files[file].is_regular && (name.must_have_answer() || name.ends_as_an_answer()) {
            return fail(format!("{}: not a regular file", path.display()));
        }
        match unanswered {
            _ if !self.may_be_input(file) => Ok(false),
            Unanswered::Kept => Ok(name.must_have_answer() || !is_other_file(&path)),
            Unanswered::Refused if no_answer_marker(&path).exists() => Ok(true),
            Unanswered::Refused if name.must_have_answer() => fail(format!(
                "{}: no answer; add a .out or .ans file of that name, or give --reference PROGRAM to make the answers",
                path.display()
            )),
            Unanswered::Refused => Ok(false),
        }
    }

    fn count_unless_explained(&mut self, file: usize) {
        let path = self.path_of(file);
        if self.files[file].is_regular && is_other_file(&path) {
            return;
        }
        self.unused.count += 1;
        if self.unused.first.len() < MOST_NAMED_FILES {
            self.unused.first.push(path);
        }
    }
}

fn check_agreement(answers: &[PathBuf]) -> Result<()> {
    for other in answers.iter().skip(1) {
        if Comparison::default()
            .difference(&Spool::load(&answers[0])?, &Spool::load(other)?)?
            .is_some()
        {
            let (first, other) = (answers[0].display(), other.display());
            return fail(format!("{first} and {other} are different answers; remove one"));
        }
    }
    Ok(())
}

impl Cases for Folder {
    fn count(&self) -> usize {
        self.cases.len()
    }

    fn name(&self, index: usize) -> String {
        self.name_of(self.cases[index].input).shown()
    }

    fn load(&self, index: usize) -> Result<Case> {
        let CaseFiles { input, answer } = self.cases[index];
        Ok(Case {
            name: self.name(index),
            input: Spool::load(&self.path_of(input))?,
            answer: answer.map(|answer| Spool::load(&self.path_of(answer))).transpose()?,
            path: self.path(index),
        })
    }

    fn path(&self, index: usize) -> Option<PathBuf> {
        Some(self.path_of(self.cases[index].input))
    }

    fn has_answer(&self, index: usize) -> bool {
        self.cases[index].answer.is_some()
    }

    fn unused_files(&self) -> Option<&UnusedFiles> {
        Some(&self.unused).filter(|unused| unused.count > 0)
    }
}
