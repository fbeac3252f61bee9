//! Makes one file of a source and the user's library, so that it can be submitted.

mod compact;
mod library;

use super::build::crates;
use super::build::files::Built;
use super::build::request::{BuildRequest, Purpose};
use super::compile::crates::{Crate, Crates};
use super::compile::other_standard::other_standard;
use super::compile::{CompileError, Compiled};
use super::program::Executable;
use super::source::Source;
use super::source::own_files::Pasted;
use crate::error::Result;
use compact::compact;
use std::path::PathBuf;

/// Many online judges refuse a longer source.
pub const USUAL_MOST_BYTES: usize = 64 * 1024;
const ONLINE_JUDGE: &str = "ONLINE_JUDGE";

pub struct OneFile {
    pub text: Vec<u8>,
    /// This standard must be chosen on the online judge.
    pub standard: Option<&'static str>,
    /// It does not compile on a judge that leaves `ONLINE_JUDGE` undefined.
    pub needs_online_judge: bool,
    /// The online judge must have these crates.
    pub crates: Vec<String>,
    /// The program that was judged had these flags, and this one will not.
    pub dropped_flags: Vec<String>,
    /// Each of these libraries was built in another edition than the one that it is now compiled in.
    pub other_editions: Vec<String>,
}

/// This says why there is no one file.
pub enum Refusal {
    /// It does not compile, with these library crates written in.
    Errors(Box<CompileError>, Vec<String>),
    /// It compiles only because this file of the user's is on this machine.
    NeedsFile(PathBuf),
    /// This library is built with something that one file cannot have.
    Library { name: String, built_with: &'static str },
}

type OrRefusal<T> = std::result::Result<T, Refusal>;

/// This is the one text, and what the compiler made of it alone.
type Checked = (Vec<u8>, Executable);

pub fn bundle(request: &BuildRequest) -> Result<OrRefusal<OneFile>> {
    let build_and_paste = |asked: &BuildRequest| -> Result<OrRefusal<OneFile>> {
        let built = match asked.build()? {
            Ok(built) => built,
            Err(error) => return Ok(Err(Refusal::Errors(error, Vec::new()))),
        };
        match paste(&built)? {
            Ok(checked) => describe(request, &built, checked).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        }
    };
    // An online judge has none of the user's flags, such as `-DLOCAL`, but its standard can be chosen.
    let flags =
        flags_that_start(request, &[request.source.language.judges_flags, &["-I"]].concat());
    let mut on_a_judge = BuildRequest { purpose: Purpose::Paste, flags, ..request.clone() };
    let bundled = build_and_paste(&on_a_judge)?;
    let Some(other) = option_that_cures(request, &bundled) else { return Ok(bundled) };
    on_a_judge.flags.push(other);
    build_and_paste(&on_a_judge)
}

impl Built {
    /// Says whether `bundle` will give one file. Headers are pasted just as they were compiled, so only a
    /// flag can make a difference to them.
    pub fn can_be_pasted(&self) -> bool {
        let works = |pasted: OrRefusal<Checked>| {
            pasted.is_ok() || option_that_cures(&self.request, &pasted).is_some()
        };
        (self.request.source.has_preprocessor() && dropped_flags(&self.request).is_empty())
            || paste(self).is_ok_and(works)
    }

    fn libraries(&self) -> impl Iterator<Item = (&Crate, &PathBuf)> {
        self.executable.spec().crates.iter().flat_map(Crates::libraries)
    }
}

fn option_that_cures<T>(request: &BuildRequest, result: &OrRefusal<T>) -> Option<String> {
    let Err(Refusal::Errors(error, _)) = result else { return None };
    if request.has_chosen_standard() { None } else { Some(other_standard(error)?.option) }
}

fn paste(built: &Built) -> Result<OrRefusal<Checked>> {
    let (source, mut pasted, mut names) = (&built.request.source, built.pasted.clone(), Vec::new());
    for (library, root) in built.libraries() {
        let name = library.name.clone();
        for part in pasted.parts.iter_mut().filter(|part| !part.is_library) {
            part.text = library::without_extern_crate(&part.text, library);
        }
        match library::as_module(library, root)? {
            Ok(module) => pasted.add(true, &module),
            Err(built_with) => return Ok(Err(Refusal::Library { name, built_with })),
        }
        names.push(name);
    }
    let text = short_enough(pasted, source);
    let checked =
        check_alone(&built.request, &text)?.map_err(|error| Refusal::Errors(error, names));
    Ok(checked.and_then(|alone| {
        // What the preprocessor read is the system's, since the user's headers are written in.
        let needed = alone.artifact.inputs.iter().flatten().find(|_| !source.has_preprocessor());
        needed.cloned().map_or(Ok((text, alone)), |file| Err(Refusal::NeedsFile(file)))
    }))
}

/// `asked` is the request as the user made it, with all its flags.
fn describe(asked: &BuildRequest, built: &Built, (text, alone): Checked) -> Result<OneFile> {
    let (request, used) = (&built.request, built.executable.spec().standard.as_deref());
    let readable = String::from_utf8_lossy(&text);
    let where_undefined = readable.replace(ONLINE_JUDGE, "NOT_DEFINED_THERE");
    let is_news = !asked.has_chosen_standard()
        && (request.has_chosen_standard() || request.standard.is_some());
    let standards = request.source.language.standards.as_ref();
    let unusual = standards.filter(|standards| is_news && used != Some(standards.preferred[0]));
    let standard =
        unusual.and_then(|standards| standards.in_use.iter().find(|one| used == Some(one.value)));
    let libraries = built.libraries().filter(|(library, _)| used != Some(&library.edition));
    Ok(OneFile {
        standard: standard.map(|standard| standard.name),
        needs_online_judge: where_undefined != readable
            && check_alone(request, where_undefined.as_bytes())?.is_err(),
        crates: alone.spec().crates.iter().flat_map(Crates::names).collect(),
        dropped_flags: [dropped_flags(asked), request.feature_flags()].concat(),
        other_editions: libraries.map(|(library, _)| library.name.clone()).collect(),
        text,
    })
}

fn short_enough(mut pasted: Pasted, source: &Source) -> Vec<u8> {
    if pasted.text().len() > USUAL_MOST_BYTES {
        for part in pasted.parts.iter_mut().filter(|part| part.is_library) {
            part.text = compact(&part.text, &source.language.syntax);
        }
    }
    pasted.text()
}

fn check_alone(request: &BuildRequest, text: &[u8]) -> Result<Compiled<Executable>> {
    let mut alone = BuildRequest {
        source: Source { text: text.into(), own_files: Vec::new(), ..request.source.clone() },
        purpose: Purpose::CheckAlone,
        flags: flags_that_start(request, request.source.language.judges_flags),
        ..request.clone()
    };
    alone.includes.retain(|_| alone.source.has_preprocessor());
    crates::build(&alone)
}

/// Lists the user's flags that may change what the program does. A comma hands a flag on to another tool.
fn dropped_flags(request: &BuildRequest) -> Vec<String> {
    let language = request.source.language;
    let harmless = [language.judges_flags, language.harmless_flags].concat();
    let matters = |option: &&[String]| {
        !starts_with_any(option, &harmless)
            || option[0].starts_with("-W") && option[0].contains(',')
    };
    options_of(request).filter(matters).flatten().cloned().collect()
}

fn flags_that_start(request: &BuildRequest, starts: &[&str]) -> Vec<String> {
    options_of(request)
        .filter(|option| starts_with_any(option, starts))
        .flatten()
        .cloned()
        .collect()
}

/// Gives each flag with the words that follow it, as in `-D LOCAL`.
fn options_of(request: &BuildRequest) -> impl Iterator<Item = &[String]> {
    request.flags.chunk_by(|_, next| !next.starts_with('-'))
}

fn starts_with_any(option: &[String], starts: &[&str]) -> bool {
    starts.iter().any(|start| option.concat().starts_with(start))
}
