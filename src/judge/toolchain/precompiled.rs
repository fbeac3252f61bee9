//! Precompiles the large header that most C++ programs begin with.
//!
//! GCC itself checks that a precompiled header fits the options and the macros above the include,
//! and reads the real header if it does not. Clang would not, and so gets none.

use super::artifact::Artifact;
use super::cache;
use super::compile::{CompileError, Compiled, compile};
use super::spec::{CompileSpec, Goal, Role};
use crate::error::Result;
use crate::report::note;
use crate::runner::limits::MIB;
use std::sync::{Mutex, PoisonError};

/// Somewhat more than one takes.
const ROOM: u64 = 160 * MIB;

pub fn compile_with_header(spec: &CompileSpec) -> Result<Compiled> {
    let Some((header, large)) = header_for(spec).zip(spec.source.language.large_header.as_ref())
    else {
        return compile(spec, &[]);
    };
    match compile(spec, &["-I".into(), header.folder().join(large.folder).into()]) {
        Ok(Ok(mut artifact)) => {
            if let Some(inputs) = &mut artifact.inputs {
                inputs.retain(|input| !input.starts_with(header.folder()));
                inputs.extend(header.inputs.into_iter().flatten());
            }
            Ok(Ok(artifact))
        }
        Ok(Err(error)) if blames_the_source(&error) => Ok(Err(error)),
        _ => compile(spec, &[]),
    }
}

/// Any other error may be the fault of the precompiled header.
fn blames_the_source(error: &CompileError) -> bool {
    let has = |words: &str| error.message.contains(words);
    let is_in_source = error.line().is_some() || has("required from here");
    is_in_source && !has("PCH") && !has("internal compiler error")
}

/// The build of the header for a recipe with these options, if the source can use one.
fn header_for(user: &CompileSpec) -> Option<Artifact> {
    let header = user.source.language.large_header.as_ref()?;
    // A recorder comes before the header.
    let is_first = user.role != Role::RecordedHelper && user.source.begins_with_header(header.name);
    if !is_first || !cache::can_keep(user) || !cache::identity(user)?.is_gcc() {
        return None;
    }
    let text = format!("#line 1 \"<precompiled>\"\n#include <{}>\n", header.name);
    let spec = CompileSpec { goal: Goal::PrecompiledHeader, ..user.on_text(&text) };
    // Builds run side by side, and only the first need make it.
    static MAKING: Mutex<()> = Mutex::new(());
    if let Some(kept) = cache::restore(&spec) {
        return Some(kept);
    }
    let _making = MAKING.lock().unwrap_or_else(PoisonError::into_inner);
    cache::restore(&spec).or_else(|| make(&spec, header.name))
}

/// It takes longer than a plain compile, so it is made only if it can be kept.
fn make(spec: &CompileSpec, name: &str) -> Option<Artifact> {
    if cache::was_given_up(spec) || !crate::store::has_room(ROOM) {
        return None;
    }
    note(format!("precompiling {name}, once for these options, so that later runs are faster"));
    match compile(spec, &[]).ok()? {
        Ok(artifact) if cache::keep(&artifact) => Some(artifact),
        _ => {
            cache::give_up(spec);
            None
        }
    }
}
