//! Follows the includes of a C or C++ source, once for both of its forms. For the judge, each include of
//! a user's header is pointed at a copy. For pasting, it gives way to the header's text.

use super::folders::Folders;
use super::include_tree::{self, IncludedFile};
use crate::error::{Context, Result, fail};
use crate::text::spool::SCRATCH_TROUBLE;
use crate::toolchain::compile::spec::CompileSpec;
use crate::toolchain::compile::{Compiled, compile};
use crate::toolchain::source::Source;
use crate::toolchain::source::file::{MOST_BYTES, read_text};
use crate::toolchain::source::lexer::{Kind, pieces};
use crate::toolchain::source::lines::{Header, Line, lines};
use crate::toolchain::source::own_files::{OwnFile, Pasted};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub struct Written {
    pub source: Source,
    pub pasted: Pasted,
    /// The program may well do without these headers, as it asks `__has_include` about them.
    pub optional: BTreeSet<PathBuf>,
}

struct Writer<'a> {
    spec: &'a CompileSpec,
    folders: &'a Folders,
    is_left_out: &'a dyn Fn(&Path) -> bool,
    /// All paths are real ones, so that each header has only one.
    headers: BTreeMap<PathBuf, Vec<u8>>,
    /// In this file, the line of this number includes this header of the user's.
    includes: BTreeMap<(PathBuf, usize), PathBuf>,
    optional: BTreeSet<PathBuf>,
    pasted: Pasted,
    bytes: usize,
}

/// Each header is here with the first time that the preprocessor read it.
type FirstReadings<'a> = BTreeMap<PathBuf, &'a IncludedFile>;

/// The program is told that an optional header does not exist if it `is_left_out`.
pub fn write(
    spec: &CompileSpec,
    folders: &Folders,
    is_left_out: &dyn Fn(&Path) -> bool,
) -> Result<Compiled<Written>> {
    let (headers, includes, optional, pasted) = Default::default();
    let mut writer =
        Writer { spec, folders, is_left_out, headers, includes, optional, pasted, bytes: 0 };
    let mut tracing = spec.with_goal(&["-E", "-dI", "-dD"]);
    let source = &mut tracing.source;
    source.text = writer.with_answers(&source.text, &source.path);
    let tree = match compile(&tracing, &[])? {
        Ok(artifact) => {
            include_tree::read(&artifact.stdout, &artifact.source_copy()).at(SCRATCH_TROUBLE)?
        }
        Err(error) => return Ok(Err(error)),
    };
    let mut first_readings = FirstReadings::new();
    note_first_readings(&tree, &mut first_readings);
    let Source { text, path, .. } = &tracing.source;
    writer.write(text, path, &tree, &first_readings)?;
    let own_files = writer
        .headers
        .iter()
        .map(|(path, text)| writer.own_file(path, writer.pointed_at_copies(text, path)));
    let source = Source {
        text: writer.pointed_at_copies(text, path),
        own_files: own_files.collect(),
        ..spec.source.clone()
    };
    Ok(Ok(Written { source, pasted: writer.pasted, optional: writer.optional }))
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
        let is_library = path != self.spec.source.path;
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
                self.pasted.add(is_library, written);
                continue;
            }
            for comment in pieces(written, syntax).filter(|piece| piece.kind == Kind::Comment) {
                self.pasted.add(is_library, &[&written[comment.place], b"\n"].concat());
            }
            // A guard may have skipped a header whose first reading lay within one that is left out.
            if let Some((header, read)) = header {
                self.includes.insert((path.into(), line.number), header.clone());
                let first = first_readings
                    .get(&header)
                    .copied()
                    .filter(|_| !self.headers.contains_key(&header));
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
            self.optional.insert(header.clone());
        }
        (!(self.optional.contains(&header) && (self.is_left_out)(&header))).then_some(header)
    }

    fn write_header(
        &mut self,
        path: PathBuf,
        reading: &IncludedFile,
        first_readings: &FirstReadings,
    ) -> Result<()> {
        let mut text = read_text(&path)?;
        self.bytes += text.len();
        if self.bytes as u64 > MOST_BYTES {
            return fail(format!("with {} written in, the source is over 1 MiB", path.display()));
        }
        if !text.ends_with(b"\n") {
            text.push(b'\n');
        }
        let text = self.with_answers(&text, &path);
        self.headers.insert(path.clone(), text.clone());
        self.write(&text, &path, reading, first_readings)
    }

    fn own_file(&self, path: &Path, text: Vec<u8>) -> OwnFile {
        self.spec.source.own_file(
            path,
            self.headers.keys().take_while(|other| *other != path).count(),
            text,
        )
    }

    /// Every line keeps its number. The include of a header that came to nothing is dropped.
    fn pointed_at_copies(&self, text: &[u8], path: &Path) -> Vec<u8> {
        let mut pointed: Vec<u8> = Vec::new();
        for line in lines(text, &self.spec.source.language.syntax) {
            let written = &text[line.place];
            let Some(header) = self.includes.get(&(path.into(), line.number)) else {
                pointed.extend(written);
                continue;
            };
            if self.headers.contains_key(header) {
                pointed.extend(
                    format!("#include \"{}\"", self.own_file(header, Vec::new()).copy.display())
                        .bytes(),
                );
            }
            pointed.extend(written.iter().filter(|&&byte| byte == b'\n'));
        }
        pointed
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
                let answer = if (self.is_left_out)(&header) { b'0' } else { b'1' };
                if let Some(start) =
                    written.windows(question.len()).position(|bytes| bytes == question.as_bytes())
                {
                    written.splice(start..start + question.len(), [answer]);
                }
                self.optional.insert(header);
            }
            answered.extend(written);
        }
        answered
    }
}
