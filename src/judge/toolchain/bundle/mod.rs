//! Makes one file of a source and the user's library, so that it can be submitted.

use super::build::headers::folders::Folders;
use super::build::headers::writer as headers;
use super::build::request::{BuildRequest, COMPILE_LIMITS};
use super::build::ways::build_with_first;
use super::compile::spec::CompileSpec;
use super::compile::{Cause, Compiled};
use super::source::modules;
use crate::error::Result;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Gives the one file, if it compiles alone.
pub fn bundle(request: &BuildRequest) -> Result<Compiled<Vec<u8>>> {
    if !request.source.has_preprocessor() {
        let source = request.source.with_modules(&request.includes)?;
        return if_it_compiles_alone(request, modules::written_in(&source.text, &source.modules));
    }
    let searching =
        with_only_flags(request, &[request.source.language.judges_flags, &["-I"]].concat());
    let mut last_error = None;
    for (spec, bare) in searching.toolchains(COMPILE_LIMITS).into_iter().zip(as_on_a_judge(request))
    {
        let spec = CompileSpec { sees_own_folder: true, ..spec };
        let folders = Folders::ask(&spec, &bare)?;
        match headers::write_in(&spec, &folders, &BTreeSet::new())? {
            Ok(whole) => return with_fewest_headers(request, &spec, &folders, whole),
            Err(error) if error.cause == Cause::NotInstalled => {}
            Err(error) => last_error = Some(error),
        }
    }
    // With no compiler at all, building says what is missing.
    last_error.map_or_else(
        || if_it_compiles_alone(request, request.source.text.clone()),
        |error| Ok(Err(error)),
    )
}

/// An optional header is how people keep their debugging local, so it is written in only if needed.
fn with_fewest_headers(
    request: &BuildRequest,
    spec: &CompileSpec,
    folders: &Folders,
    whole: headers::Written,
) -> Result<Compiled<Vec<u8>>> {
    let mut left_out: BTreeSet<PathBuf> = BTreeSet::new();
    let mut best: Option<Vec<u8>> = None;
    for header in whole.optional {
        left_out.insert(header.clone());
        let without = headers::write_in(spec, folders, &left_out)?.ok();
        match without.map(|written| if_it_compiles_alone(request, written.text)).transpose()? {
            Some(Ok(text)) => best = Some(text),
            _ => drop(left_out.remove(&header)),
        }
    }
    best.map_or_else(|| if_it_compiles_alone(request, whole.text), |text| Ok(Ok(text)))
}

fn if_it_compiles_alone(request: &BuildRequest, text: Vec<u8>) -> Result<Compiled<Vec<u8>>> {
    let mut alone = request.clone();
    alone.source.text = text.clone();
    Ok(build_with_first(&as_on_a_judge(&alone))?.map(|_| text))
}

/// An online judge has none of the user's flags, such as `-DLOCAL`, but its standard can be chosen.
fn as_on_a_judge(request: &BuildRequest) -> Vec<CompileSpec> {
    let mut specs =
        with_only_flags(request, request.source.language.judges_flags).toolchains(COMPILE_LIMITS);
    for spec in &mut specs {
        spec.compiler.folder_variables.clear();
        spec.includes.clear();
        (spec.sees_own_folder, spec.is_one_off) = (false, true);
    }
    specs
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
