//! The wrapper around compiling that keeps builds and precompiles headers. In doubt, it compiles.

mod entries;
mod identity;
mod opening;
mod precompiled;
mod preprocess;

use super::compile::spec::CompileSpec;
use super::compile::{Compiled, compile};
use crate::error::Result;
use entries::Draft;
pub use entries::{key, restore};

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
