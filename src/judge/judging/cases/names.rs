//! The one rule that leads from an input's name to its answer's.
//!
//! The word `in` becomes `out`, and `input` becomes `output`, wherever it stands: `x.in`,
//! `in/x.txt`, `in/x.in`, `input1.txt`, `in_1.txt`. Kattis' `.ans` and Polygon's `.a` are the two
//! answers with a name of their own.

use std::ops::Range;
use std::path::Path;

const WORDS: [(&str, &str); 6] = [
    ("in", "out"),
    ("In", "Out"),
    ("IN", "OUT"),
    ("input", "output"),
    ("Input", "Output"),
    ("INPUT", "OUTPUT"),
];
/// Each may change or stay, so their number is bounded.
const MOST_WORDS: usize = 4;

/// A path within the folder, with `/` between its parts and its extension in lower case.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(Box<[u8]>);

/// What a file's name says of it.
#[derive(PartialEq)]
pub enum Sort {
    /// `NAME.in`, which must have an answer.
    Input,
    /// An input of another layout, if it has an answer.
    PerhapsInput,
    /// Such as `input.txt`, which a `freopen` reads, or `input_format.txt`.
    Unnumbered,
    /// `NAME.out` or `NAME.ans`.
    Answer,
    Other,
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

    fn file_start(&self) -> usize {
        self.0.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1)
    }

    fn extension(&self) -> &[u8] {
        let file = &self.0[self.file_start()..];
        file.iter().rposition(|&byte| byte == b'.').map_or(&[], |dot| &file[dot..])
    }

    fn without_extension(&self) -> &[u8] {
        &self.0[..self.0.len() - self.extension().len()]
    }

    /// What the report calls the case.
    pub fn shown(&self) -> String {
        String::from_utf8_lossy(self.without_extension()).into_owned()
    }

    fn is_bare_number(&self) -> bool {
        self.0[self.file_start()..].iter().all(u8::is_ascii_digit)
    }

    pub fn sort(&self) -> Sort {
        let words = self.words();
        let is_in_input_folder = words.iter().any(|(word, _)| word.start < self.file_start());
        let is_numbered = self.0[self.file_start()..].iter().any(u8::is_ascii_digit);
        match self.extension() {
            b".in" => Sort::Input,
            b".out" | b".ans" => Sort::Answer,
            b"" if self.is_bare_number() => Sort::PerhapsInput,
            b"" | b".txt" | b".dat" if words.is_empty() => Sort::Other,
            b"" | b".txt" | b".dat" if is_in_input_folder || is_numbered => Sort::PerhapsInput,
            b".txt" => Sort::Unnumbered,
            _ => Sort::Other,
        }
    }

    /// Where a word may change, the last first, and to what. A folder changes only as a whole.
    fn words(&self) -> Vec<(Range<usize>, &'static str)> {
        let name = self.without_extension();
        let mut words = Vec::new();
        let mut start = 0;
        for run in name.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
            let end = start + run.len();
            let is_whole_folder =
                (start == 0 || name[start - 1] == b'/') && name.get(end) == Some(&b'/');
            if start >= self.file_start() || is_whole_folder {
                let known = WORDS.iter().find(|(input, _)| input.as_bytes() == run);
                words.extend(known.map(|&(_, output)| (start..end, output)));
            }
            start = end;
        }
        words.into_iter().rev().take(MOST_WORDS).collect()
    }

    /// The names that its answer may have, in groups. The first group that has a file decides.
    pub fn answers(&self) -> Vec<Vec<Name>> {
        let is_dot_in = self.extension() == b".in";
        let extensions: &[&[u8]] =
            if is_dot_in { &[b".ans", b".out"] } else { &[self.extension()] };
        let words = self.words();
        let mut groups: Vec<Vec<Name>> = Vec::new();
        // With no word changed, only the extension tells the answer from the input.
        for changed in usize::from(!is_dot_in)..1 << words.len() {
            let mut stem = self.without_extension().to_vec();
            for (bit, (word, output)) in words.iter().enumerate() {
                if changed >> bit & 1 == 1 {
                    stem.splice(word.clone(), output.bytes());
                }
            }
            groups.push(
                extensions.iter().map(|end| Name([&stem[..], end].concat().into())).collect(),
            );
        }
        if self.is_bare_number() {
            groups.push(vec![Name([&self.0[..], b".a"].concat().into())]);
        }
        groups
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
