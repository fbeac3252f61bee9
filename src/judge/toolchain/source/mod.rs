//! A source file, read and ready for its compiler.

pub mod file;
pub mod lexer;
pub mod lines;
mod live;
pub mod modules;

use super::languages::language::{Dialect, Language};
use super::languages::messages::names_in;
use super::languages::{LANGUAGES, is_cpp_header};
use crate::error::{Context, Result, fail};
use crate::text::full_width::{self, FullWidth};
use crate::text::plain::PlainText;
use file::read_text;
use lexer::only_code;
use lines::Line;
use live::{first_live_line, is_in_unused_function, possibly_compiled};
use modules::{Module, Place};
use std::borrow::Cow;
use std::path::{self, Path, PathBuf};

pub const STDIN_PATH: &str = "/dev/stdin";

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

    /// Finds the first line that opens a file other than stdin or stdout. Comments, code that an
    /// `#if` leaves out, and a macro or a function that is never used do not count.
    pub fn line_opening_a_file(&self) -> Option<usize> {
        let calls = self.language.syntax.file_calls;
        let lines = self.lines();
        let opens = |line: &Line| {
            calls.iter().any(|call| line.code.contains(call))
                && !line.is("include")
                && !line.code.contains("/dev/std")
                && !is_in_unused_function(&lines, line)
        };
        Some(first_live_line(&lines, opens)?.number)
    }

    /// Says whether an `if` stands before the call that opens a file, on its line or on the one before.
    pub fn opens_under_an_if(&self, number: usize) -> bool {
        let has_an_if = |line: &Line| {
            let call = self
                .language
                .syntax
                .file_calls
                .iter()
                .filter_map(|call| line.code.find(call))
                .min();
            let before = &line.code[..call.unwrap_or(line.code.len())];
            line.directive().is_none()
                && before.split([' ', '(', '{', ';']).any(|word| word == "if")
        };
        self.lines()
            .iter()
            .rev()
            .filter(|line| line.number <= number && line.code.len() > 1)
            .take(2)
            .any(has_an_if)
    }

    pub fn is_c_with_cpp_header(&self, header: &str) -> bool {
        self.language.extensions == ["c"] && is_cpp_header(header)
    }

    /// Says whether a string holds this file's name, or that name without its extension.
    pub fn names_file(&self, name: &str) -> bool {
        let stem = name.split('.').next().unwrap_or(name);
        let holds_it = |line: &Line| {
            line.code.split(['"', '\'', '/']).any(|part| part == name || part == stem)
        };
        self.line_that(holds_it).is_some()
    }

    /// Finds the first line that `matches`, outside comments and code that an `#if` leaves out.
    /// Strings are looked at too.
    pub fn line_that(&self, matches: impl Fn(&Line) -> bool) -> Option<usize> {
        Some(first_live_line(&self.lines(), matches)?.number)
    }

    pub fn lines(&self) -> Vec<Line> {
        lines::lines(&self.text, &self.language.syntax)
    }

    /// Finds the first full-width mark outside comments and strings, with its line.
    pub fn first_full_width_mark(&self) -> Option<(usize, FullWidth)> {
        let code = only_code(&self.text, &self.language.syntax);
        code.split(|&byte| byte == b'\n').zip(1..).find_map(|(line, number)| {
            let mut marks = (0..line.len()).filter_map(|at| full_width::at_start(&line[at..]));
            Some((number, marks.find(|mark| !mark.ascii.is_ascii_alphanumeric())?))
        })
    }

    /// Says whether the line includes, in quotes, a header that is found from the source's folder.
    pub fn includes_neighbour(&self, line: &Line) -> bool {
        let header = line.included().filter(|header| header.is_quoted && self.has_preprocessor());
        header.is_some_and(|header| self.folder().join(header.name).is_file())
    }

    /// Lists the headers that it may include on an online judge, but for the one of the whole standard.
    pub fn own_includes(&self) -> Vec<String> {
        let lines = self.lines();
        let names = possibly_compiled(&lines).filter_map(|line| Some(line.included()?.name));
        names.filter(|&name| Some(name) != self.language.large_header).map(String::from).collect()
    }

    /// Finds the first header that these errors miss.
    pub fn missed_header<'a>(&self, errors: &'a str) -> Option<&'a str> {
        names_in(errors, self.language.missing_import).next().filter(|_| self.has_preprocessor())
    }

    /// Finds a header or a module that lies beside the source, and that these errors miss.
    pub fn missed_neighbour(&self, errors: &str) -> Option<PathBuf> {
        let names = names_in(errors, self.language.missing_import);
        let extension = self.language.extensions[0];
        let mut files = names.flat_map(|name| {
            [name.to_string(), format!("{name}.{extension}"), name.replace('.', "/")]
                .map(PathBuf::from)
        });
        files.find(|file| {
            let path = self.folder().join(file);
            file.is_relative() && file.file_name().is_some() && path != self.path && path.exists()
        })
    }

    /// Finds a Python module of the user's that it imports, beside it or in one of the `folders`.
    pub fn imported_module(&self, folders: &[PathBuf]) -> Option<PathBuf> {
        let lines = self.lines();
        let imports = lines.iter().filter_map(|line| {
            line.code.strip_prefix("import ").or(line.code.strip_prefix("from "))
        });
        let lists =
            imports.flat_map(|words| words.split(" import ").next().unwrap_or_default().split(','));
        let names = lists.filter_map(|item| item.trim().split([' ', '.']).next());
        let files = names.flat_map(|name| [format!("{name}.py"), format!("{name}/__init__.py")]);
        let is_there = |file: &PathBuf| {
            folders
                .iter()
                .map(PathBuf::as_path)
                .chain([self.folder()])
                .map(|folder| folder.join(file))
                .any(|path| path != self.path && path.is_file())
        };
        files
            .map(PathBuf::from)
            .find(is_there)
            .filter(|_| self.language.import_path_variable.is_some())
    }

    /// Says whether nothing but macros comes before the `#include` of this header.
    pub fn begins_with_header(&self, header: &str) -> bool {
        let is_harmless = |line: &&Line| {
            line.code.is_empty()
                || (line.directive().is_some() && !line.is("include") && !line.is("pragma"))
        };
        self.lines()
            .iter()
            .find(|line| !is_harmless(line))
            .is_some_and(|line| line.includes(header))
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
