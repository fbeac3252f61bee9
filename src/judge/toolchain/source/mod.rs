//! A source file, read and ready for its compiler.

pub mod file;
mod imports;
pub mod lexer;
pub mod lines;
mod live;
pub mod modules;

use super::languages::LANGUAGES;
use super::languages::language::{Dialect, Language};
use crate::error::{Context, Result, fail};
use crate::text::full_width::{self, FullWidth};
use crate::text::plain::PlainText;
use file::read_text;
use lexer::{Kind, only_code, pieces};
use lines::Line;
use live::first_live_line;
use modules::{Module, Place};
use std::borrow::Cow;
use std::path::{self, Path, PathBuf};

#[derive(Clone)]
pub struct Source {
    pub language: &'static Language,
    /// The path is absolute.
    pub path: PathBuf,
    pub text: Vec<u8>,
    /// Only Rust has modules, and they are here only once `with_modules` has read them.
    pub modules: Vec<Module>,
}

fn language_of(file: &Path) -> Option<&'static Language> {
    let extension = file.extension()?.to_ascii_lowercase();
    LANGUAGES.iter().find(|language| language.extensions.iter().any(|&known| extension == known))
}

pub fn is_source(file: &Path) -> bool {
    language_of(file).is_some()
}

impl Source {
    pub fn read(file: &Path) -> Result<Source> {
        let name = file.display();
        let Some(language) = language_of(file) else {
            // A file that is missing is reported as that, whatever its extension.
            PlainText::open(file).at(&name)?;
            let known = LANGUAGES.each_ref().map(|language| language.extensions[0]).join(", .");
            return fail(format!(
                "{name}: unknown extension; the judge compiles .{known}\n\
                 For a built program or another language, put its command after --, as in: -- ./a.out"
            ));
        };
        Ok(Source {
            language,
            path: path::absolute(file).at(&name)?,
            text: (language.prepare)(read_text(file)?),
            modules: Vec::new(),
        })
    }

    /// Reads the files of its modules, from beside it or else from one of the `libraries`.
    pub fn with_modules(&self, libraries: &[PathBuf]) -> Result<Source> {
        let mut source = self.clone();
        if self.language.syntax.dialect == Dialect::Rust {
            let folders = [self.folder()].into_iter().chain(libraries.iter().map(PathBuf::as_path));
            let roots: Vec<Place> = folders
                .map(|folder| Place { file: folder.join(self.file_name()), folder: folder.into() })
                .collect();
            let mut reader = modules::Reader::new(self.language);
            source.modules = reader.read(&mut source.text, Path::new(""), &roots)?;
        }
        Ok(source)
    }

    /// Applies a change to its text, and to that of each module.
    pub fn changed_by(&self, change: fn(&mut Vec<u8>)) -> Source {
        let mut source = self.clone();
        change(&mut source.text);
        modules::change_all(&mut source.modules, change);
        source
    }

    /// Says whether `judge solution` can write a library into it.
    pub fn takes_a_library(&self) -> bool {
        matches!(self.language.syntax.dialect, Dialect::C | Dialect::Rust)
    }

    pub fn has_preprocessor(&self) -> bool {
        self.language.has_preprocessor
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.text)
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Lines are counted from 1.
    pub fn line(&self, number: usize) -> Option<&[u8]> {
        self.text.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?)
    }

    /// Gives the words of each comment that has a line to itself, with the number of that line.
    pub fn comment_lines(&self) -> Vec<(usize, &[u8])> {
        let mut comments: Vec<(usize, &[u8])> = Vec::new();
        for line in self.lines().into_iter().filter(|line| line.code.is_empty()) {
            let text = self.text[line.place].trim_ascii();
            let words = text.strip_prefix(self.language.syntax.line_comment.as_bytes());
            comments.extend(words.map(|words| (line.number, words)));
        }
        comments
    }

    /// Finds the first line that `matches`, outside comments and code that an `#if` leaves out.
    /// Strings are looked at too.
    pub fn line_that(&self, matches: impl Fn(&Line) -> bool) -> Option<usize> {
        Some(first_live_line(&self.lines(), matches)?.number)
    }

    pub fn lines(&self) -> Vec<Line> {
        lines::lines(&self.text, &self.language.syntax)
    }

    /// Gives what stands between the quotes of each string.
    pub fn strings(&self) -> Vec<String> {
        let strings =
            pieces(&self.text, &self.language.syntax).filter(|piece| piece.kind == Kind::String);
        strings
            .map(|piece| {
                String::from_utf8_lossy(&self.text[piece.place]).trim_matches(['"', '\'']).into()
            })
            .collect()
    }

    /// Finds the first full-width mark outside comments and strings, with its line.
    pub fn first_full_width_mark(&self) -> Option<(usize, FullWidth)> {
        let code = only_code(&self.text, &self.language.syntax);
        code.split(|&byte| byte == b'\n').zip(1..).find_map(|(line, number)| {
            let mut marks = (0..line.len()).filter_map(|at| full_width::at_start(&line[at..]));
            Some((number, marks.find(|mark| !mark.ascii.is_ascii_alphanumeric())?))
        })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Gives the file's name without extension, if a class or a module could have that name.
    pub fn identifier(&self) -> Option<&str> {
        let stem = self.path.file_stem()?.to_str()?;
        stem.chars().all(|letter| letter.is_alphanumeric() || letter == '_').then_some(stem)
    }

    pub fn mentions(&self, words: &str) -> bool {
        let in_a_module = |module: &&Module| String::from_utf8_lossy(&module.text).contains(words);
        self.text().contains(words) || modules::all(&self.modules).iter().any(in_a_module)
    }
}
