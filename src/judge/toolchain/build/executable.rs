//! Builds a source whose files and crates are decided on.

use super::request::{BuildRequest, Purpose};
use super::sanitized;
use super::toolchains::{first_that_compiles, kept_build};
use crate::error::Result;
use crate::parallel::both;
use crate::toolchain::compile::Compiled;
use crate::toolchain::compile::spec::CompileSpec;
use crate::toolchain::program::Executable;

/// If there is anything to compile, a sanitized build that will be needed is made at the same time.
pub fn build(request: &BuildRequest) -> Result<Compiled<Executable>> {
    let toolchains = request.toolchains_for_copies();
    if let Some(artifact) = kept_build(&toolchains) {
        return Ok(Ok(Executable::new(artifact)));
    }
    // The first toolchain is nearly always the one that is used.
    let (likely, is_needed) = (&toolchains[0], request.purpose == Purpose::RunAndSanitize);
    let sanitize = || Ok(is_needed.then(|| sanitized::build(likely).ok()).flatten());
    let (plain, sanitized) = both(|| first_that_compiles(&toolchains), sanitize)?;
    Ok(plain.map(Executable::new).inspect(|built| {
        let CompileSpec { compiler, standard, .. } = built.spec();
        let is_alike = compiler.name == likely.compiler.name && *standard == likely.standard;
        if let Some(sanitized) = sanitized.filter(|_| is_alike) {
            built.sanitized_build.get_or_init(|| sanitized);
        }
    }))
}
