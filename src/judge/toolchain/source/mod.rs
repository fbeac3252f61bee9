//! A source file, read and ready for its compiler.

pub mod file;
mod imports;
pub mod lexer;
pub mod lines;
pub mod own_files;

use super::languages::LANGUAGES;
use super::languages::language::Language;
use super::languages::location::Location;
use crate::error::{Context, Result, fail};
use crate::text::full_width::{self, FullWidth};
use crate::text::is_in_name;
use crate::text::plain::PlainText;
use file::read_text;
use lexer::{Kind, only_code, pieces};
use lines::Line;
use own_files::OwnFile;
use std::borrow::Cow;
use std::path::{self, Path, PathBuf};

#[derive(Clone)]
pub struct Source {
    pub language: &'static Language,
    /// The path is absolute.
    pub path: PathBuf,
    pub text: Vec<u8>,
    /// These are here only once a build has decided on them. The text then names their copies.
    pub own_files: Vec<OwnFile>,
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
            own_files: Vec::new(),
        })
    }

    /// Makes the `number`th own file, for the user's file at `path`.
    pub fn own_file(&self, path: &Path, number: usize, text: Vec<u8>) -> OwnFile {
        let real = |path: &Path| path.canonicalize().unwrap_or(path.into());
        let name =
            real(path).strip_prefix(real(self.folder())).unwrap_or(path).display().to_string();
        let extension = if self.has_preprocessor() { "h" } else { self.language.extensions[0] };
        OwnFile { name, copy: format!("own-{number}.{extension}").into(), text }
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

    /// Writes the location as in "a.cpp:5".
    pub fn place_of(&self, location: &Location) -> String {
        format!("{}:{}", location.file.clone().unwrap_or_else(|| self.file_name()), location.line)
    }

    pub fn code_at(&self, location: &Location) -> Option<Vec<u8>> {
        let own = |name: &String| {
            self.own_files.iter().find(|file| file.name == *name).map(|file| file.text.clone())
        };
        let text = match &location.file {
            Some(name) => own(name).or_else(|| read_text(name.as_ref()).ok())?,
            None => self.text.clone(),
        };
        text.split(|&byte| byte == b'\n').nth(location.line.checked_sub(1)?).map(Vec::from)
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
        stem.chars().all(is_in_name).then_some(stem)
    }

    pub fn mentions(&self, words: &str) -> bool {
        let in_own_file = |file: &OwnFile| String::from_utf8_lossy(&file.text).contains(words);
        self.text().contains(words) || self.own_files.iter().any(in_own_file)
    }
}
