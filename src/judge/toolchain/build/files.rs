//! Decides which of the user's files belong to a source. Every build of an attempt follows this, and so
//! does the file to paste.

use super::headers::{Headers, Written, must_be_traced};
use super::modules;
use super::request::BuildRequest;
use crate::error::Result;
use crate::toolchain::cache;
use crate::toolchain::compile::Compiled;
use crate::toolchain::languages::language::Dialect;
use crate::toolchain::source::Source;
use crate::toolchain::source::own_files::Pasted;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// This is a program with all its own files, in the form that is judged and in the one that is pasted.
pub struct Whole {
    pub request: BuildRequest,
    pub pasted: Pasted,
}

/// Gives what `build` makes of the whole program. A header that the source asks for with `__has_include` is
/// how people keep their debugging local, so it belongs only if the build fails without it.
pub fn decide<T>(
    request: &BuildRequest,
    build: impl Fn(Whole) -> Result<Compiled<T>>,
) -> Result<Compiled<T>> {
    let source = &request.source;
    let whole = |source: Source, pasted: Pasted| Whole {
        request: BuildRequest { source, ..request.clone() },
        pasted,
    };
    let alone = || build(whole(source.clone(), Pasted::of(&source.text)));
    if source.language.syntax.dialect == Dialect::Rust {
        let (source, pasted) = modules::read(source, &request.includes)?;
        return build(whole(source, pasted));
    } else if !source.has_preprocessor() || request.role.is_helper() {
        return alone();
    } else if !must_be_traced(request) {
        match alone()? {
            Err(error) if source.missed_header(&error.message).is_some() => {}
            built => return Ok(built),
        }
    }
    let Some(headers) = Headers::of(request)? else { return alone() };
    with_fewest_headers(request, &headers, &|written| build(whole(written.source, written.pasted)))
}

fn with_fewest_headers<T>(
    request: &BuildRequest,
    headers: &Headers,
    build: &dyn Fn(Written) -> Result<Compiled<T>>,
) -> Result<Compiled<T>> {
    let trial = |written: Written| -> Result<Option<T>> {
        let whole = BuildRequest { source: written.source.clone(), ..request.clone() };
        cache::trial(&whole.toolchains_of_whole()[0], "fails", || build(written))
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
