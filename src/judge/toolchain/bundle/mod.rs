//! Makes one file of a source and the user's library, so that it can be submitted.

mod compact;
mod library;

use super::build::crates::{self, Linking};
use super::build::files::{Whole, decide};
use super::build::request::BuildRequest;
use super::build::toolchains::build_with_first;
use super::cargo::nearest_manifest;
use super::compile::Compiled;
use super::compile::artifact::Artifact;
use super::compile::crates::Crates;
use super::compile::spec::CompileSpec;
use super::source::own_files::Pasted;
use crate::error::{Result, fail};
use compact::compact;
use std::path::PathBuf;

/// Many online judges refuse a longer source.
pub const USUAL_MOST_BYTES: usize = 64 * 1024;
const ONLINE_JUDGE: &str = "ONLINE_JUDGE";

pub struct OneFile {
    pub text: Vec<u8>,
    /// It does not compile on a judge that leaves `ONLINE_JUDGE` undefined.
    pub needs_online_judge: bool,
    /// It compiled only because these files of the user's are on this machine.
    pub missing_files: Vec<PathBuf>,
    /// The online judge must have these crates.
    pub crates: Vec<String>,
}

/// Gives the one file, if it compiles alone.
pub fn bundle(request: &BuildRequest) -> Result<Compiled<OneFile>> {
    let judges_flags = request.source.language.judges_flags;
    let searching = with_only_flags(request, &[judges_flags, &["-I"]].concat());
    // An online judge has none of the user's flags, such as `-DLOCAL`, but its standard can be chosen.
    let on_a_judge = with_only_flags(request, judges_flags);
    decide(&searching, |Whole { request: whole, mut pasted }| {
        let libraries = match write_in_libraries(&whole, &mut pasted)? {
            Ok(names) => names,
            Err(error) => return Ok(Err(error)),
        };
        let text = short_enough(pasted, request);
        let artifact = match compile_alone(&on_a_judge, &text)? {
            Ok(artifact) => artifact,
            Err(error) if libraries.is_empty() => return Ok(Err(error)),
            Err(error) => {
                return fail(format!(
                    "with your library {} written in, the source does not compile, so nothing was printed. \
                     Copy the code that you need into your source.\n{}",
                    libraries.join(", "),
                    error.first_lines()
                ));
            }
        };
        // What the preprocessor read is the system's, since the user's headers are written in.
        let missing_files =
            artifact.inputs.filter(|_| !request.source.has_preprocessor()).unwrap_or_default();
        let crates = artifact
            .spec
            .crates
            .into_iter()
            .flat_map(|crates| crates.used)
            .map(|used| used.name)
            .collect();
        let readable = String::from_utf8_lossy(&text);
        let needs_online_judge = readable.contains(ONLINE_JUDGE)
            && compile_alone(
                &on_a_judge,
                readable.replace(ONLINE_JUDGE, "NOT_DEFINED_THERE").as_bytes(),
            )?
            .is_err();
        Ok(Ok(OneFile { text, needs_online_judge, missing_files, crates }))
    })
}

/// Adds the library crates of the user's that a source in a Cargo package needs, and gives their names.
fn write_in_libraries(whole: &BuildRequest, pasted: &mut Pasted) -> Result<Compiled<Vec<String>>> {
    if nearest_manifest(&whole.source).is_none() {
        return Ok(Ok(Vec::new()));
    }
    let built = crates::build(whole, Linking::Exact, |request| {
        build_with_first(&request.toolchains_of_whole())
    })?;
    let crates: Option<Crates> = match built {
        Ok(artifact) => artifact.spec.crates,
        Err(error) => return Ok(Err(error)),
    };
    let mut names: Vec<String> = Vec::new();
    for (library, root) in crates.iter().flat_map(Crates::libraries) {
        for part in pasted.parts.iter_mut().filter(|part| !part.is_library) {
            part.text = library::without_extern_crate(&part.text, library);
        }
        pasted.add(true, &library::as_module(library, root)?);
        names.push(library.name.clone());
    }
    Ok(Ok(names))
}

fn short_enough(mut pasted: Pasted, request: &BuildRequest) -> Vec<u8> {
    if pasted.text().len() > USUAL_MOST_BYTES {
        for part in pasted.parts.iter_mut().filter(|part| part.is_library) {
            part.text = compact(&part.text, &request.source.language.syntax);
        }
    }
    pasted.text()
}

fn compile_alone(on_a_judge: &BuildRequest, text: &[u8]) -> Result<Compiled<Artifact>> {
    let mut alone = on_a_judge.clone();
    alone.source.text = text.into();
    alone.includes.retain(|_| alone.source.has_preprocessor());
    crates::build(&alone, Linking::NoLibraries, |alone| {
        let once = alone
            .toolchains_of_whole()
            .into_iter()
            .map(|spec| CompileSpec { is_one_off: true, ..spec });
        build_with_first(&once.collect::<Vec<CompileSpec>>())
    })
}

/// Lists the flags that made the tested program differ from the one that will be pasted.
pub fn dropped_definitions(request: &BuildRequest) -> Vec<String> {
    with_only_flags(request, request.source.language.defining_flags).flags
}

/// Keeps the flags that start in one of these ways, with the words that follow them, as in `-D LOCAL`.
fn with_only_flags(request: &BuildRequest, starts: &[&str]) -> BuildRequest {
    let options = request.flags.chunk_by(|_, next| !next.starts_with('-'));
    let kept = options.filter(|option| starts.iter().any(|start| option[0].starts_with(start)));
    BuildRequest { flags: kept.flatten().cloned().collect(), ..request.clone() }
}
