//! A source file, read and ready for its compiler.

use super::languages::LANGUAGES;
use super::languages::Language;
use crate::error::{Context, Result, fail};
use crate::runner::limits::MIB;
use crate::text::plain::PlainText;
use std::io::Read;
use std::path::{self, Path, PathBuf};

const MOST_BYTES: u64 = MIB;

#[derive(Clone)]
pub struct Source {
    pub(super) language: &'static Language,
    /// Absolute.
    pub(super) path: PathBuf,
    pub(super) text: Vec<u8>,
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
        let opened = PlainText::open(file).at(&name)?;
        let Some(language) = language_of(file) else {
            let known = LANGUAGES.each_ref().map(|language| language.extensions[0]).join(", .");
            return fail(format!(
                "{name}: unknown extension; the judge compiles .{known}\n\
                 For a built program or another language, put its command after --, as in: -- ./a.out"
            ));
        };
        let mut text = Vec::new();
        opened.take(MOST_BYTES + 1).read_to_end(&mut text).at(&name)?;
        if text.len() as u64 > MOST_BYTES {
            return fail(format!("{name}: a source file may be at most 1 MiB"));
        }
        Ok(Source {
            language,
            path: path::absolute(file).at(&name)?,
            text: (language.prepare)(text),
        })
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Counted from 1.
    pub fn line(&self, number: usize) -> Option<&[u8]> {
        self.text.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?)
    }

    /// Whether a line starts with this call, in a source that has no conditional compilation.
    pub fn has_unguarded(&self, call: &str) -> bool {
        let mut lines = self.text.split(|&byte| byte == b'\n');
        !self.mentions("#if")
            && lines.any(|line| line.trim_ascii_start().starts_with(call.as_bytes()))
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The file's name without extension, if a class or a module could have that name.
    pub(super) fn identifier(&self) -> Option<&str> {
        let stem = self.path.file_stem()?.to_str()?;
        stem.chars().all(|letter| letter.is_alphanumeric() || letter == '_').then_some(stem)
    }

    pub(super) fn mentions(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.text).contains(words)
    }
}
