//! Makes one file of a source and the user's library, so that it can be submitted.

mod compact;

use super::build::request::BuildRequest;
use super::build::ways::build_with_first;
use super::build::whole::{Whole, decide};
use super::compile::Compiled;
use super::compile::spec::CompileSpec;
use super::source::own_files::Pasted;
use crate::error::Result;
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
}

/// Gives the one file, if it compiles alone.
pub fn bundle(request: &BuildRequest) -> Result<Compiled<OneFile>> {
    let judges_flags = request.source.language.judges_flags;
    let searching = with_only_flags(request, &[judges_flags, &["-I"]].concat());
    // An online judge has none of the user's flags, such as `-DLOCAL`, but its standard can be chosen.
    let on_a_judge = with_only_flags(request, judges_flags);
    decide(&searching, |Whole { pasted, .. }| {
        let text = short_enough(pasted, request);
        let artifact = match build_with_first(&toolchains_for(&on_a_judge, &text))? {
            Ok(artifact) => artifact,
            Err(error) => return Ok(Err(error)),
        };
        // What the preprocessor read is the system's, since the user's headers are written in.
        let missing_files =
            artifact.inputs.filter(|_| !request.source.has_preprocessor()).unwrap_or_default();
        let renamed = String::from_utf8_lossy(&text).replace(ONLINE_JUDGE, "NOT_DEFINED_THERE");
        let needs_online_judge = String::from_utf8_lossy(&text).contains(ONLINE_JUDGE)
            && build_with_first(&toolchains_for(&on_a_judge, renamed.as_bytes()))?.is_err();
        Ok(Ok(OneFile { text, needs_online_judge, missing_files }))
    })
}

fn short_enough(mut pasted: Pasted, request: &BuildRequest) -> Vec<u8> {
    if pasted.text().len() > USUAL_MOST_BYTES {
        for part in pasted.parts.iter_mut().filter(|part| part.is_library) {
            part.text = compact(&part.text, &request.source.language.syntax);
        }
    }
    pasted.text()
}

fn toolchains_for(on_a_judge: &BuildRequest, text: &[u8]) -> Vec<CompileSpec> {
    let mut alone = on_a_judge.clone();
    alone.source.text = text.into();
    alone.includes.retain(|_| alone.source.has_preprocessor());
    alone
        .toolchains_of_whole()
        .into_iter()
        .map(|spec| CompileSpec { is_one_off: true, ..spec })
        .collect()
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
