//! Writes a user's headers into a C or C++ source, in place of the lines that include them.

use super::folders::Folders;
use super::include_tree::{self, IncludedFile};
use crate::error::{Context, Result, fail};
use crate::text::spool::SCRATCH_TROUBLE;
use crate::toolchain::compile::spec::CompileSpec;
use crate::toolchain::compile::{Compiled, compile};
use crate::toolchain::source::file::{MOST_BYTES, read_text};
use crate::toolchain::source::lexer::{Kind, pieces};
use crate::toolchain::source::lines::{Header, Line, lines};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub struct Written {
    pub text: Vec<u8>,
    /// The program may well do without these headers, as it asks `__has_include` about them.
    pub optional: BTreeSet<PathBuf>,
}

struct Writer<'a> {
    spec: &'a CompileSpec,
    folders: &'a Folders,
    left_out: &'a BTreeSet<PathBuf>,
    /// All paths are real ones, so that each header has only one.
    done: BTreeSet<PathBuf>,
    result: Written,
}

/// Each header is here with the first time that the preprocessor read it.
type FirstReadings<'a> = BTreeMap<PathBuf, &'a IncludedFile>;

/// The program is told that the headers of `left_out` do not exist.
pub fn write_in(
    spec: &CompileSpec,
    folders: &Folders,
    left_out: &BTreeSet<PathBuf>,
) -> Result<Compiled<Written>> {
    let result = Written { text: Vec::new(), optional: BTreeSet::new() };
    let mut writer = Writer { spec, folders, left_out, done: BTreeSet::new(), result };
    let mut tracing = spec.with_goal(&["-E", "-dI", "-dD"]);
    let source = &mut tracing.source;
    source.text = writer.with_answers(&source.text, &source.path);
    let tree = match compile(&tracing, &[])? {
        Ok(artifact) => include_tree::read(&artifact.stdout).at(SCRATCH_TROUBLE)?,
        Err(error) => return Ok(Err(error)),
    };
    let mut first_readings = FirstReadings::new();
    note_first_readings(&tree, &mut first_readings);
    writer.write(&tracing.source.text, &spec.source.path, &tree, &first_readings)?;
    Ok(Ok(writer.result))
}

fn note_first_readings<'a>(file: &'a IncludedFile, found: &mut FirstReadings<'a>) {
    for header in file.includes.values().flatten() {
        if let Ok(path) = header.path.canonicalize() {
            found.entry(path).or_insert(header);
        }
        note_first_readings(header, found);
    }
}

impl Writer<'_> {
    fn write(
        &mut self,
        text: &[u8],
        path: &Path,
        reading: &IncludedFile,
        first_readings: &FirstReadings,
    ) -> Result<()> {
        let syntax = &self.spec.source.language.syntax;
        for line in lines(text, syntax) {
            let written = &text[line.place.clone()];
            // The preprocessor may name any line of a directive that runs over several.
            let last = line.number
                + written.trim_ascii_end().iter().filter(|&&byte| byte == b'\n').count();
            let included =
                reading.includes.range(line.number..=last).next().filter(|_| line.is("include"));
            let header =
                included.and_then(|(_, read)| Some((self.users_header(&line, path, read)?, read)));
            if header.is_none() && line.directive() != Some(("pragma", "once")) {
                self.result.text.extend(written);
                continue;
            }
            for comment in pieces(written, syntax).filter(|piece| piece.kind == Kind::Comment) {
                self.result.text.extend([&written[comment.place], b"\n"].concat());
            }
            // A guard may have skipped a header whose first reading lay within one that is left out.
            if let Some((header, read)) = header {
                let first =
                    first_readings.get(&header).copied().filter(|_| !self.done.contains(&header));
                if let Some(reading) = read.as_ref().filter(|read| !read.is_empty).or(first) {
                    self.write_header(header, reading, first_readings)?;
                }
            }
        }
        Ok(())
    }

    /// Finds the header of an `#include` that was switched on, if it is to be written in.
    fn users_header(
        &mut self,
        line: &Line,
        includer: &Path,
        read: &Option<IncludedFile>,
    ) -> Option<PathBuf> {
        let header = match read {
            Some(read) => read.path.canonicalize().ok()?,
            None => self.folders.locate(&line.included()?, includer)?,
        };
        if !self.folders.is_users(&header) {
            return None;
        }
        // People whose compiler lacks this header keep a copy of it, which an online judge does not need.
        if self.spec.source.language.large_header.is_some_and(|name| line.includes(name)) {
            self.result.optional.insert(header.clone());
        }
        (!self.left_out.contains(&header)).then_some(header)
    }

    fn write_header(
        &mut self,
        path: PathBuf,
        reading: &IncludedFile,
        first_readings: &FirstReadings,
    ) -> Result<()> {
        let mut text = read_text(&path)?;
        if (self.result.text.len() + text.len()) as u64 > MOST_BYTES {
            return fail(format!("with {} written in, the source is over 1 MiB", path.display()));
        }
        if !text.ends_with(b"\n") {
            text.push(b'\n');
        }
        self.done.insert(path.clone());
        let text = self.with_answers(&text, &path);
        self.write(&text, &path, reading, first_readings)
    }

    /// Replaces each `__has_include` of a user's header by its answer, as an online judge cannot know.
    fn with_answers(&mut self, text: &[u8], path: &Path) -> Vec<u8> {
        let mut answered: Vec<u8> = Vec::new();
        for line in lines(text, &self.spec.source.language.syntax) {
            let mut written = text[line.place.clone()].to_vec();
            for (at, _) in
                line.code.match_indices("__has_include").filter(|_| line.directive().is_some())
            {
                let question = line.code[at..].split_inclusive(')').next().unwrap_or_default();
                let asked = question
                    .split_once('(')
                    .and_then(|(_, name)| Header::at_start(name.trim_start()));
                let header = asked.and_then(|asked| self.folders.locate(&asked, path));
                let Some(header) = header.filter(|header| self.folders.is_users(header)) else {
                    continue;
                };
                let answer = if self.left_out.contains(&header) { b'0' } else { b'1' };
                if let Some(start) =
                    written.windows(question.len()).position(|bytes| bytes == question.as_bytes())
                {
                    written.splice(start..start + question.len(), [answer]);
                }
                self.result.optional.insert(header);
            }
            answered.extend(written);
        }
        answered
    }
}
