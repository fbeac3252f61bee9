//! Decides which of the user's files belong to a source. Judging and pasting both read that from `Built`.

use super::headers::{Headers, Written, must_be_traced};
use super::request::BuildRequest;
use super::{crates, modules};
use crate::error::Result;
use crate::toolchain::cache;
use crate::toolchain::compile::Compiled;
use crate::toolchain::languages::language::Dialect;
use crate::toolchain::program::Executable;
use crate::toolchain::source::Source;
use crate::toolchain::source::own_files::Pasted;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// This is one program, in the form that is run and in the one that is pasted.
pub struct Built {
    /// The source of this request has its own files.
    pub request: BuildRequest,
    pub executable: Executable,
    pub pasted: Pasted,
}

pub fn build(request: &BuildRequest) -> Result<Compiled<Built>> {
    let source = &request.source;
    let alone = || build_as(request, source.clone(), Pasted::of(&source.text));
    if source.language.syntax.dialect == Dialect::Rust {
        let (source, pasted) = modules::read(source, &request.includes)?;
        return build_as(request, source, pasted);
    } else if !source.has_preprocessor() || request.role.is_helper() {
        return alone();
    } else if !must_be_traced(request) {
        match alone()? {
            Err(error) if source.missed_header(&error.message).is_some() => {}
            built => return Ok(built),
        }
    }
    Headers::of(request)?.map_or_else(alone, |headers| with_fewest_headers(request, &headers))
}

fn build_as(request: &BuildRequest, source: Source, pasted: Pasted) -> Result<Compiled<Built>> {
    let request = BuildRequest { source, ..request.clone() };
    Ok(crates::build(&request)?.map(|executable| Built { request, executable, pasted }))
}

/// A header that the source asks for with `__has_include` is how people keep their debugging local, so it
/// belongs only if the build fails without it.
fn with_fewest_headers(request: &BuildRequest, headers: &Headers) -> Result<Compiled<Built>> {
    let build = |written: Written| build_as(request, written.source, written.pasted);
    let trial = |written: Written| -> Result<Option<Built>> {
        let tried = BuildRequest { source: written.source.clone(), ..request.clone() };
        cache::trial(&tried.toolchains_for_copies()[0], "fails", || build(written))
    };
    match headers.write(&|_| true)? {
        Ok(written) if written.optional.is_empty() => return build(written),
        Ok(written) => {
            if let Some(built) = trial(written)? {
                return Ok(Ok(built));
            }
        }
        Err(_) => {}
    }
    let (optional, mut best) = match headers.write(&|_| false)? {
        Ok(all) => (all.optional.clone(), build(all)?),
        Err(error) => return Ok(Err(error)),
    };
    let mut left_out: BTreeSet<&PathBuf> = BTreeSet::new();
    for header in optional.iter().filter(|_| optional.len() > 1) {
        let without =
            headers.write(&|path| path == header || left_out.iter().any(|other| path == *other))?;
        if let Some(built) = without.ok().filter(|_| best.is_ok()).map(trial).transpose()?.flatten()
        {
            best = Ok(built);
            left_out.insert(header);
        }
    }
    Ok(best)
}
