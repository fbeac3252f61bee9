//! The wrapper around compiling that keeps builds and precompiles headers. In doubt, it compiles.

mod entries;
mod identity;
mod opening;
mod precompiled;
mod preprocess;

use super::compile::spec::CompileSpec;
use super::compile::{Cause, Compiled, compile};
use crate::error::Result;
use crate::store::{self, EntryKind};
use entries::Draft;
pub use entries::restore;
use std::hash::Hash;

pub fn compile_and_keep(spec: &CompileSpec) -> Result<Compiled> {
    // Only a program is worth keeping.
    let draft = spec.other_goal.is_none().then(|| Draft::begin(spec)).flatten();
    let Some(draft) = draft else { return compile(spec, &[]) };
    let mut compiled = precompiled::compile_with_best_header(spec, |header| draft.may_use(header))?;
    if let Ok(artifact) = &mut compiled {
        artifact.identity = draft.keep(artifact);
    }
    Ok(compiled)
}

/// Gives what `build` makes of `spec`, if that compiles. Its errors are remembered under `label`, so that
/// a later trial need not wait for them again.
pub fn trial<T>(
    spec: &CompileSpec,
    label: impl Hash,
    build: impl FnOnce() -> Result<Compiled<T>>,
) -> Result<Option<T>> {
    let marker = entries::key(spec).map(|key| store::key_of((key, label)));
    if marker.is_some_and(|marker| store::has(EntryKind::Marker, marker)) {
        return Ok(None);
    }
    let built = build()?;
    if built.as_ref().is_err_and(|error| error.cause == Cause::Errors) {
        marker.into_iter().for_each(store::mark);
    }
    Ok(built.ok())
}
