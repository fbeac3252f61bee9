//! Turns a source into a program. `whole` decides which files belong to it, with `headers` or `modules`,
//! `with_crates` adds what cargo must build, and `ways` finds the toolchain that compiles it.

mod headers;
pub mod modules;
pub mod request;
mod runtime;
mod rust_items;
mod sanitized;
pub mod ways;
pub mod whole;
pub mod with_crates;

use super::compile::Compiled;
use super::compile::spec::CompileSpec;
use super::program::Executable;
use crate::error::Result;
use crate::parallel::both;
use request::BuildRequest;
use ways::{first_that_compiles, kept_build};
use with_crates::Linking;

impl BuildRequest {
    /// If `with_sanitized` is set and there is anything to compile, the sanitized build is made at the
    /// same time.
    pub fn build(&self, with_sanitized: bool) -> Result<Compiled<Executable>> {
        whole::decide(self, |whole| {
            with_crates::build(&whole.request, Linking::Quick, |request| {
                build_whole(request, with_sanitized)
            })
        })
    }
}

fn build_whole(request: &BuildRequest, with_sanitized: bool) -> Result<Compiled<Executable>> {
    let toolchains = request.toolchains_of_whole();
    if let Some(artifact) = kept_build(&toolchains) {
        return Ok(Ok(Executable::new(artifact)));
    }
    // The first toolchain is nearly always the one that is used.
    let likely = &toolchains[0];
    let sanitize = || Ok(with_sanitized.then(|| sanitized::build(likely).ok()).flatten());
    let (plain, sanitized) = both(|| first_that_compiles(&toolchains), sanitize)?;
    Ok(plain.map(Executable::new).inspect(|built| {
        let CompileSpec { compiler, standard, .. } = built.spec();
        let is_alike = compiler.name == likely.compiler.name && *standard == likely.standard;
        if let Some(sanitized) = sanitized.filter(|_| is_alike) {
            built.sanitized_build.get_or_init(|| sanitized);
        }
    }))
}
