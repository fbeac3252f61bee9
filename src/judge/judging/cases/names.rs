//! The one rule that leads from an input's name to its answer's.
//!
//! A word that means input becomes one that means answer, wherever it stands: `x.in`, `in/x.txt`,
//! `input1.txt`, `task.in.1`, `I.1`. Polygon's `01` with `01.a` is the one layout with no such word.

use std::ops::Range;
use std::path::{Path, PathBuf};

const ANSWER_WORDS: &[&str] = &["ans", "answer", "out", "output"];
const WORDS: [(&str, &[&str]); 5] = [
    ("in", ANSWER_WORDS),
    ("inp", ANSWER_WORDS),
    ("input", ANSWER_WORDS),
    ("inputs", &["answers", "outputs"]),
    ("i", &["o"]),
];
/// Each word doubles the names to look for at least, so their number is bounded.
const MOST_WORDS: usize = 4;

/// A name is a path within the folder, with `/` between its parts and its extension in lower case.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(Box<[u8]>);

/// This says which words of a name may change.
#[derive(Clone, Copy, PartialEq)]
pub enum WordScope {
    /// Only a whole folder or an extension may change, since those surely say what the file is.
    Marks,
    /// A word within the name may change too. It may be part of the case's own name, as in
    /// `star_in_01`.
    AllWords,
}

struct Word {
    place: Range<usize>,
    answers: &'static [&'static str],
    is_mark: bool,
}

impl Name {
    pub fn of(path: &Path) -> Name {
        let extension = path.extension().unwrap_or_default().len();
        let parts: Vec<&[u8]> = path.iter().map(|part| part.as_encoded_bytes()).collect();
        let mut bytes = parts.join(&b'/');
        let stem_end = bytes.len() - extension;
        bytes[stem_end..].make_ascii_lowercase();
        Name(bytes.into())
    }

    pub fn folder(&self) -> PathBuf {
        String::from_utf8_lossy(&self.0[..self.file_start()]).into_owned().into()
    }

    fn file_start(&self) -> usize {
        self.0.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1)
    }

    /// The digits in `I.1` and `sum.in1` tell cases apart, so only letters make an extension.
    fn without_extension(&self) -> &[u8] {
        let dot = self.0.iter().rposition(|byte| !byte.is_ascii_alphabetic());
        dot.filter(|&dot| self.0[dot] == b'.').map_or(&self.0, |dot| &self.0[..dot])
    }

    /// Gives the name that the report uses for the case.
    pub fn shown(&self) -> String {
        String::from_utf8_lossy(self.without_extension()).into_owned()
    }

    fn is_bare_number(&self) -> bool {
        self.0[self.file_start()..].iter().all(u8::is_ascii_digit)
    }

    pub fn must_have_answer(&self) -> bool {
        self.0.ends_with(b".in")
    }

    pub fn ends_as_an_answer(&self) -> bool {
        self.0.ends_with(b".out") || self.0.ends_with(b".ans")
    }

    /// A name with no mark needs a number, so that the `input.txt` of a `freopen` is not a case.
    pub fn may_be_input(&self) -> bool {
        let words = self.words();
        let is_numbered = self.0[self.file_start()..].iter().any(u8::is_ascii_digit);
        let is_named_so = words.iter().any(|word| word.is_mark || is_numbered);
        !self.ends_as_an_answer() && (is_named_so || self.is_bare_number())
    }

    /// Finds the words that mean input, from the last to the first.
    fn words(&self) -> Vec<Word> {
        let (name, file_start) = (&self.0, self.file_start());
        let mut words = Vec::new();
        let mut start = 0;
        for run in name.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
            let place = start..start + run.len();
            start = place.end;
            let Some(&(word, answers)) =
                WORDS.iter().find(|(word, _)| run.eq_ignore_ascii_case(word.as_bytes()))
            else {
                continue;
            };
            let (before, after) = (name[..place.start].last(), &name[place.end..]);
            let begins_a_part = matches!(before, None | Some(b'/'));
            let is_in_file = place.start >= file_start;
            let is_folder = begins_a_part && after.starts_with(b"/");
            let is_extension =
                is_in_file && before == Some(&b'.') && !after.iter().any(u8::is_ascii_alphabetic);
            // One letter is a word only as in `I.1`.
            let counts = match word.len() {
                1 => {
                    is_in_file
                        && begins_a_part
                        && after.starts_with(b".")
                        && after.last().is_some_and(u8::is_ascii_digit)
                }
                _ => is_in_file || is_folder,
            };
            if counts {
                words.push(Word { place, answers, is_mark: is_folder || is_extension });
            }
        }
        words.into_iter().rev().take(MOST_WORDS).collect()
    }

    /// Lists the names that this input's answer may have.
    pub fn answers(&self, scope: WordScope) -> Vec<Name> {
        let mut names: Vec<Vec<u8>> = vec![self.0.to_vec()];
        for word in self.words().iter().filter(|word| word.is_mark || scope == WordScope::AllWords)
        {
            let changed = |name: &Vec<u8>, answer: &str| {
                let answer = in_the_case_of(&name[word.place.clone()], answer);
                [&name[..word.place.start], answer.as_bytes(), &name[word.place.end..]].concat()
            };
            let more: Vec<Vec<u8>> = names
                .iter()
                .flat_map(|name| word.answers.iter().map(|answer| changed(name, answer)))
                .collect();
            names.extend(more);
        }
        if self.is_bare_number() {
            names.push([&self.0[..], b".a"].concat());
        }
        let answers = names.into_iter().skip(1).map(|name| Name(name.into()));
        answers.filter(|answer| !answer.must_have_answer()).collect()
    }

    /// Puts the length before each run of digits, so that plain order compares them as numbers.
    pub fn natural_key(&self) -> Vec<u8> {
        let mut key = Vec::new();
        for run in
            self.without_extension().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        {
            let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
            if run[0].is_ascii_digit() {
                key.extend([b'0', (run.len() - zeros) as u8]);
            }
            key.extend(&run[zeros..]);
        }
        key
    }
}

/// Writes `word` as `model` is written: in lower case, in capitals, or with one capital.
fn in_the_case_of(model: &[u8], word: &str) -> String {
    let capitals = match model.iter().filter(|letter| letter.is_ascii_uppercase()).count() {
        0 => 0,
        count if count == model.len() => word.len(),
        _ => 1,
    };
    word[..capitals].to_ascii_uppercase() + &word[capitals..]
}
