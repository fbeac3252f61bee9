//! Writes the headers of a user's library into a C or C++ source, so that it can be submitted.

pub mod include_tree;

use super::build::{BuildRequest, COMPILE_LIMITS, build_with_first};
use super::compile::compiler::FOLDER_VARIABLES;
use super::compile::spec::CompileSpec;
use super::compile::{Cause, Compiled, compile};
use super::source::lines::{Header, lines};
use super::source::{MOST_BYTES, Source};
use crate::error::{Context, Result, fail};
use crate::text::plain::PlainText;
use crate::text::spool::SCRATCH_TROUBLE;
use include_tree::IncludedFile;
use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;

/// Gives the one file, if it compiles alone.
pub fn bundle(request: &BuildRequest) -> Result<Compiled<Vec<u8>>> {
    let mut bundler = Bundler { request, text: Vec::new(), written: BTreeSet::new() };
    let reading = match find_includes(request)? {
        Ok(reading) => reading,
        Err(error) => return Ok(Err(error)),
    };
    bundler.write(&request.source.text, &reading)?;
    let text = bundler.finish();
    let source = Source { text: text.clone(), ..request.source.clone() };
    let alone = BuildRequest { source, includes: Vec::new(), ..request.clone() };
    Ok(build_with_first(&as_on_a_judge(&alone))?.map(|_| text))
}

/// An online judge has none of the user's flags, such as `-DLOCAL`, but its standard can be chosen.
fn as_on_a_judge(request: &BuildRequest) -> Vec<CompileSpec> {
    let mut request = request.clone();
    request.flags.retain(|flag| flag.starts_with("-std="));
    let mut specs = request.toolchains(COMPILE_LIMITS);
    for spec in &mut specs {
        (spec.compiler.hidden_variables, spec.is_one_off) = (FOLDER_VARIABLES, true);
    }
    specs
}

fn find_includes(request: &BuildRequest) -> Result<Compiled<IncludedFile>> {
    // With no compiler nothing is included, and the build that follows says what is missing.
    let mut found: Compiled<IncludedFile> = Ok(IncludedFile::default());
    for spec in as_on_a_judge(request) {
        match compile(&spec.with_goal(&["-E", "-dI"]), &[])? {
            Ok(artifact) => {
                return include_tree::read(&artifact.stdout).at(SCRATCH_TROUBLE).map(Ok);
            }
            Err(error) if error.cause == Cause::NotInstalled => {}
            Err(error) => found = Err(error),
        }
    }
    Ok(found)
}

struct Bundler<'a> {
    request: &'a BuildRequest,
    text: Vec<u8>,
    /// The headers were included under these names.
    written: BTreeSet<String>,
}

impl Bundler<'_> {
    fn write(&mut self, text: &[u8], reading: &IncludedFile) -> Result<()> {
        let is_header = !reading.path.as_os_str().is_empty();
        for line in lines(text, &self.request.source.language.syntax) {
            let included = reading.includes.get(&line.number).filter(|_| line.is("include"));
            let named = line.included();
            match included {
                Some(Some(header)) if self.is_users(header) => self.write_header(header)?,
                Some(None)
                    if named
                        .as_ref()
                        .is_some_and(|named| self.is_users_name(named, &reading.path)) => {}
                _ if is_header && line.directive() == Some(("pragma", "once")) => {}
                _ => {
                    self.text.extend(&text[line.place]);
                    continue;
                }
            }
            self.written.extend(named.map(|header| header.name.into()));
        }
        Ok(())
    }

    fn write_header(&mut self, header: &IncludedFile) -> Result<()> {
        let mut text: Vec<u8> = Vec::new();
        let read = PlainText::open(&header.path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut text));
        read.at(header.path.display())?;
        if (self.text.len() + text.len()) as u64 > MOST_BYTES {
            return fail(format!(
                "with {} written in, the source is over 1 MiB",
                header.path.display()
            ));
        }
        if !text.ends_with(b"\n") {
            text.push(b'\n');
        }
        self.write(&text, header)
    }

    /// A library may call itself a system header, to be spared warnings.
    fn is_users(&self, header: &IncludedFile) -> bool {
        !header.is_system_header
            || self.request.includes.iter().any(|folder| header.path.starts_with(folder))
    }

    /// The preprocessor does not say where it found a header that it did not read again.
    fn is_users_name(&self, header: &Header, includer: &Path) -> bool {
        let beside = includer.parent().filter(|_| header.is_quoted);
        let mut folders = self.request.includes.iter().map(AsRef::as_ref).chain(beside);
        folders.any(|folder: &Path| folder.join(header.name).is_file())
    }

    /// The judge has no such headers, but the code that asks for them now has their contents.
    fn finish(self) -> Vec<u8> {
        let mut text: Vec<u8> = Vec::new();
        for line in lines(&self.text, &self.request.source.language.syntax) {
            let mut code = line.code.clone();
            for (at, _) in
                line.code.match_indices("__has_include").filter(|_| line.directive().is_some())
            {
                let question = line.code[at..].split_inclusive(')').next().unwrap_or_default();
                let asked = question
                    .split_once('(')
                    .and_then(|(_, name)| Header::at_start(name.trim_start()));
                if asked.is_some_and(|header| self.written.contains(header.name)) {
                    code = code.replace(question, "1");
                }
            }
            text.extend(if code == line.code {
                self.text[line.place].to_vec()
            } else {
                (code + "\n").into()
            });
        }
        text
    }
}
