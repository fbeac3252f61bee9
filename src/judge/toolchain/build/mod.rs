//! Turns a source into a program. `files` decides which files belong to it, with `headers` or `modules`,
//! `crates` adds what cargo must build, and `toolchains` finds the toolchain that compiles it.

pub mod crates;
pub mod files;
mod headers;
pub mod modules;
pub mod request;
mod runtime;
mod rust_items;
mod sanitized;
pub mod toolchains;

use super::compile::Compiled;
use super::compile::spec::CompileSpec;
use super::program::Executable;
use crate::error::Result;
use crate::parallel::both;
use crates::Linking;
use request::BuildRequest;
use toolchains::{first_that_compiles, kept_build};

impl BuildRequest {
    /// If `with_sanitized` is set and there is anything to compile, the sanitized build is made at the
    /// same time.
    pub fn build(&self, with_sanitized: bool) -> Result<Compiled<Executable>> {
        files::decide(self, |whole| {
            crates::build(&whole.request, Linking::Quick, |request| {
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
