//! The cases in a folder: each input paired with its answer, and every other file accounted for.

use super::listing::{self, Entry};
use super::names::{Name, WordScope};
use super::other_files::{cannot_be_data, is_other_file, is_output_pane, is_program};
use super::own_output::{OwnOutput, why_no_answer};
use crate::error::{Result, fail};
use crate::judging::check::{Comparison, Spacing};
use crate::judging::values::{Case, Cases, Caveat, Doubt};
use crate::text::spool::Spool;
use std::path::{Path, PathBuf};

const KATTIS_NOTE: &str = "problem.yaml is not read: --time-limit, --memory-limit, --tolerance, \
    --ignore-case, --ignore-spaces and --checker stand in for it; interactive problems cannot be judged";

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
    /// These files are in no case.
    loose: Vec<usize>,
    /// These cases, and folders of cases, were found but do not seem to be the source's.
    pub left_out: Vec<String>,
    /// These are the cases of `left_out` that may be the source's all the same.
    pub(super) unused_cases: Vec<String>,
}

/// The fields are indices into `Folder::files`.
#[derive(Default)]
struct CaseFiles {
    input: usize,
    /// The first answer is used, and any others must agree with it.
    answers: Vec<usize>,
    /// This file has an answer's name, but the attempt may have written it.
    own_output: Option<usize>,
    /// The answer is used, although it could be the attempt's own output.
    is_in_doubt: bool,
    /// These further answers may differ from the one that is used.
    overruled: Vec<usize>,
}

impl Folder {
    pub fn open(root: &Path, unanswered: Unanswered, own_output: &OwnOutput) -> Result<Folder> {
        let folder = Folder::paired(root, listing::files(root)?, unanswered, own_output);
        folder.validate(unanswered)?;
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
    pub(super) fn paired(
        root: &Path,
        mut files: Vec<Entry>,
        unanswered: Unanswered,
        own_output: &OwnOutput,
    ) -> Folder {
        files.sort_unstable_by_key(|file| (Name::of(&file.path), file.path.clone()));
        let (cases, loose, left_out, unused_cases) = Default::default();
        let mut folder = Folder { root: root.into(), files, cases, loose, left_out, unused_cases };
        let mut is_used = vec![false; folder.files.len()];
        let mut cases = folder.pair_up(WordScope::Marks, own_output, &mut is_used);
        cases.extend(folder.pair_up(WordScope::AllWords, own_output, &mut is_used));
        for file in (0..folder.files.len()).filter(|&file| !is_used[file]) {
            if folder.is_unanswered_input(file, unanswered) {
                cases.push(CaseFiles { input: file, ..CaseFiles::default() });
            } else {
                folder.loose.push(file);
            }
        }
        cases.sort_unstable_by_key(|case| (folder.name_of(case.input).natural_key(), case.input));
        Folder { cases, ..folder }
    }

    pub(super) fn validate(&self, unanswered: Unanswered) -> Result<()> {
        for &file in self.loose.iter().filter(|&&file| !self.files[file].is_regular) {
            if self.name_of(file).must_have_answer() || self.name_of(file).ends_as_an_answer() {
                return fail(format!("{}: not a regular file", self.path_of(file).display()));
            }
        }
        for case in &self.cases {
            let input = self.path_of(case.input);
            if let [first, others @ ..] = &case.answers[..] {
                let agrees =
                    |&other: &usize| check_agreement(&self.path_of(*first), &self.path_of(other));
                others.iter().try_for_each(agrees)?;
            } else if unanswered == Unanswered::Refused && !no_answer_marker(&input).exists() {
                let advice = match case.own_output {
                    Some(file) => why_no_answer(&self.path_of(file)),
                    None => "add a .out or .ans file of that name, or give --reference PROGRAM to make the answers".into(),
                };
                return fail(format!("{}: no answer; {advice}", input.display()));
            }
        }
        Ok(())
    }

    pub(super) fn case_names(&self) -> Vec<String> {
        (0..self.count()).map(|index| self.name(index)).collect()
    }

    /// Keeps the cases, and the files in no case, whose names are wanted.
    pub(super) fn retain(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let is_wanted = |file: usize| is_wanted(&Name::of(&self.files[file].path).shown());
        self.cases.retain(|case| is_wanted(case.input));
        self.loose.retain(|&file| is_wanted(file));
    }

    /// Leaves out the input at this path if it has no answer, and another case has one.
    pub fn leave_out_unanswered(&mut self, input: &Path) {
        let has_others = self.cases.iter().any(|case| !case.answers.is_empty());
        let is_it =
            |case: &CaseFiles| case.answers.is_empty() && *self.files[case.input].path == *input;
        if let Some(index) = self.cases.iter().position(is_it).filter(|_| has_others) {
            self.cases.remove(index);
            self.left_out.push(input.display().to_string());
        }
    }

    /// Says which files were not used as the user may expect.
    pub fn notes(&self) -> Vec<String> {
        let unanswered = self.cases.iter().filter(|case| case.answers.is_empty());
        let why =
            unanswered.filter_map(|case| Some(why_no_answer(&self.path_of(case.own_output?))));
        why.chain(self.is_kattis_package().then(|| KATTIS_NOTE.into())).collect()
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

    fn is_kattis_package(&self) -> bool {
        self.files.iter().any(|file| file.is_in_kattis_package)
            || self.root.join("problem.yaml").exists()
    }

    /// Finds the case whose input has this path within the folder, if it has an answer.
    pub(super) fn answered_case(&self, input: &Path) -> Option<usize> {
        self.cases
            .iter()
            .position(|case| *self.files[case.input].path == *input && !case.answers.is_empty())
    }

    /// Gives the case's answer, if it has one, and any doubt about that.
    pub(super) fn load_answer(&self, index: usize) -> Result<(Option<Spool>, Option<Doubt>)> {
        let CaseFiles { answers, is_in_doubt, overruled, .. } = &self.cases[index];
        let Some(used) = answers.first().map(|&file| self.path_of(file)) else {
            return Ok((None, None));
        };
        let answer = Spool::load(&used)?;
        for other in overruled.iter().map(|&file| self.path_of(file)) {
            if differs(&answer, &other)? {
                return Ok((Some(answer), Some(Doubt::TwoAnswers { used, other })));
            }
        }
        Ok((Some(answer), is_in_doubt.then_some(Doubt::OwnOutput(used))))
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
    fn pair_up(
        &self,
        scope: WordScope,
        own_output: &OwnOutput,
        is_used: &mut [bool],
    ) -> Vec<CaseFiles> {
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
            if answers.is_empty() {
                continue;
            }
            answers.iter().chain([&input]).for_each(|&file| is_used[file] = true);
            let (written, mut answers): (Vec<usize>, Vec<usize>) =
                answers.into_iter().partition(|&file| own_output.is_named(&self.path_of(file)));
            // The `.ans` comes first. A Kattis sample's `.out` is only for show, and near a source
            // people keep the program's last output under that name.
            let mut overruled: Vec<usize> = Vec::new();
            if self.files[input].is_in_kattis_package {
                answers.truncate(1);
            } else if answers.len() > 1 && own_output.is_near(&self.path_of(input)) {
                overruled = answers.split_off(1);
            }
            let is_in_doubt =
                answers.first().is_some_and(|&file| own_output.may_be(&self.path_of(file)));
            cases.push(CaseFiles {
                input,
                answers,
                own_output: written.first().copied(),
                is_in_doubt,
                overruled,
            });
        }
        cases
    }

    /// Decides whether a file that is in no pair is a case all the same.
    fn is_unanswered_input(&self, file: usize, unanswered: Unanswered) -> bool {
        let is_kept = || unanswered == Unanswered::Kept && !is_other_file(&self.path_of(file));
        self.may_be_input(file)
            && !is_output_pane(&self.files[file].path)
            && (self.name_of(file).must_have_answer() || is_kept())
    }
}

/// The judge puts this hidden file beside an input that it saves with no answer. A user's own input
/// has none, so a forgotten answer is still an error.
pub fn no_answer_marker(input: &Path) -> PathBuf {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    input.with_file_name(format!(".{name}.no-answer"))
}

fn differs(answer: &Spool, other: &Path) -> Result<bool> {
    let comparison = Comparison { spacing: Spacing::IgnoreTrailing, ..Comparison::default() };
    Ok(comparison.difference(answer, &Spool::load(other)?)?.is_some())
}

fn check_agreement(first: &Path, other: &Path) -> Result<()> {
    if differs(&Spool::load(first)?, other)? {
        let (first, other) = (first.display(), other.display());
        return fail(format!("{first} and {other} are different answers; remove one"));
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
        let input = Spool::load(&self.path_of(self.cases[index].input))?;
        let (answer, doubt) = self.load_answer(index)?;
        Ok(Case { name: self.name(index), input, answer, doubt, path: self.path(index) })
    }

    fn path(&self, index: usize) -> Option<PathBuf> {
        Some(self.path_of(self.cases[index].input))
    }

    fn has_answer(&self, index: usize) -> bool {
        !self.cases[index].answers.is_empty()
    }

    fn caveats(&self) -> Vec<Caveat> {
        let is_unexplained =
            |&&file: &&usize| !self.files[file].is_regular || !is_other_file(&self.path_of(file));
        let files = self.loose.iter().filter(is_unexplained).map(|&file| self.path_of(file));
        let (cases, files): (Vec<String>, Vec<PathBuf>) =
            (self.unused_cases.clone(), files.collect());
        let cases = (!cases.is_empty()).then_some(Caveat::UnusedCases(cases));
        cases.into_iter().chain((!files.is_empty()).then_some(Caveat::UnusedFiles(files))).collect()
    }
}
