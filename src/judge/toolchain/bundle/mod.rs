//! Makes one file of a source and the user's library, so that it can be submitted.

mod compact;
mod library;

use super::build::crates;
use super::build::files::Built;
use super::build::request::{BuildRequest, Purpose};
use super::compile::crates::Crates;
use super::compile::other_standard::other_standard;
use super::compile::{CompileError, Compiled};
use super::languages::language::Standards;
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

type Bundled = std::result::Result<OneFile, Refusal>;

pub fn bundle(request: &BuildRequest) -> Result<Bundled> {
    // An online judge has none of the user's flags, such as `-DLOCAL`, but its standard can be chosen.
    let kept = [request.source.language.judges_flags, &["-I"]].concat();
    let flags = options_of(request).filter(|option| starts_with_any(option, &kept)).flatten();
    let mut on_a_judge = BuildRequest {
        purpose: Purpose::Paste,
        flags: flags.cloned().collect(),
        ..request.clone()
    };
    let build_and_paste = |asked: &BuildRequest| match asked.build()? {
        Ok(built) => paste(&built, &dropped_flags(request)),
        Err(error) => Ok(Err(Refusal::Errors(error, Vec::new()))),
    };
    let bundled = build_and_paste(&on_a_judge)?;
    let Some(other) = option_that_cures(request, &bundled) else { return Ok(bundled) };
    on_a_judge.flags.push(other);
    build_and_paste(&on_a_judge)
}

impl Built {
    /// Says whether `bundle` will give one file. Headers are pasted just as they were compiled, so only a
    /// flag can make a difference to them.
    pub fn can_be_pasted(&self) -> bool {
        (self.request.source.has_preprocessor() && dropped_flags(&self.request).is_empty())
            || paste(self, &[]).is_ok_and(|bundled| {
                bundled.is_ok() || option_that_cures(&self.request, &bundled).is_some()
            })
    }
}

fn option_that_cures(request: &BuildRequest, bundled: &Bundled) -> Option<String> {
    match bundled {
        Err(Refusal::Errors(error, _)) if !request.has_chosen_standard() => {
            Some(other_standard(error)?.option)
        }
        _ => None,
    }
}

fn paste(
    Built { request, executable, pasted }: &Built,
    dropped_flags: &[String],
) -> Result<Bundled> {
    let (spec, mut pasted) = (executable.spec(), pasted.clone());
    let libraries = || spec.crates.iter().flat_map(Crates::libraries);
    for (library, root) in libraries() {
        let module = match library::as_module(library, root)? {
            Ok(module) => module,
            Err(built_with) => {
                return Ok(Err(Refusal::Library { name: library.name.clone(), built_with }));
            }
        };
        for part in pasted.parts.iter_mut().filter(|part| !part.is_library) {
            part.text = library::without_extern_crate(&part.text, library);
        }
        pasted.add(true, &module);
    }
    let text = short_enough(pasted, &request.source);
    let alone = match check_alone(request, &text)? {
        Ok(alone) => alone,
        Err(error) => {
            return Ok(Err(Refusal::Errors(
                error,
                libraries().map(|(library, _)| library.name.clone()).collect(),
            )));
        }
    };
    // What the preprocessor read is the system's, since the user's headers are written in.
    if let Some(file) =
        alone.artifact.inputs.iter().flatten().find(|_| !request.source.has_preprocessor())
    {
        return Ok(Err(Refusal::NeedsFile(file.clone())));
    }
    let readable = String::from_utf8_lossy(&text);
    let needs_online_judge = request.purpose == Purpose::Paste
        && readable.contains(ONLINE_JUDGE)
        && check_alone(request, readable.replace(ONLINE_JUDGE, "NOT_DEFINED_THERE").as_bytes())?
            .is_err();
    let is_unusual =
        |standards: &&Standards| spec.standard.as_deref() != Some(standards.preferred[0]);
    let mut in_use = request
        .source
        .language
        .standards
        .iter()
        .filter(is_unusual)
        .flat_map(|standards| standards.in_use);
    let standard = in_use.find(|standard| spec.standard.as_deref() == Some(standard.value));
    let of_other_edition =
        libraries().filter(|(library, _)| spec.standard.as_ref() != Some(&library.edition));
    Ok(Ok(OneFile {
        standard: standard.map(|standard| standard.name),
        needs_online_judge,
        crates: alone.spec().crates.iter().flat_map(Crates::names).collect(),
        dropped_flags: [dropped_flags, &request.feature_flags()].concat(),
        other_editions: of_other_edition.map(|(library, _)| library.name.clone()).collect(),
        text,
    }))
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
    let judges_flags = request.source.language.judges_flags;
    let flags =
        options_of(request).filter(|option| starts_with_any(option, judges_flags)).flatten();
    let mut alone = BuildRequest {
        source: Source { text: text.into(), own_files: Vec::new(), ..request.source.clone() },
        purpose: Purpose::CheckAlone,
        flags: flags.cloned().collect(),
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

/// Gives each flag with the words that follow it, as in `-D LOCAL`.
fn options_of(request: &BuildRequest) -> impl Iterator<Item = &[String]> {
    request.flags.chunk_by(|_, next| !next.starts_with('-'))
}

fn starts_with_any(option: &[String], starts: &[&str]) -> bool {
    starts.iter().any(|start| option.concat().starts_with(start))
}
