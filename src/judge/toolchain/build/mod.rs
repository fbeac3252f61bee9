//! Turns a source into a program.

pub mod headers;
pub mod request;
mod runtime;
mod sanitized;
pub mod ways;

use super::compile::Compiled;
use super::compile::spec::CompileSpec;
use super::program::Executable;
use crate::error::Result;
use crate::parallel::both;
use request::{BuildRequest, COMPILE_LIMITS};
use ways::{build_with_first, first_that_compiles, kept_build};

impl BuildRequest {
    pub fn build(&self) -> Result<Compiled<Executable>> {
        Ok(build_with_first(&self.whole()?.toolchains(COMPILE_LIMITS))?.map(Executable::new))
    }

    /// Works like `build`. If there is anything to compile, the sanitized build is made at the same time.
    pub fn build_beside_sanitized(&self) -> Result<Compiled<Executable>> {
        let toolchains = self.whole()?.toolchains(COMPILE_LIMITS);
        if let Some(artifact) = kept_build(&toolchains) {
            return Ok(Ok(Executable::new(artifact)));
        }
        // The first toolchain is nearly always the one that is used.
        let likely = &toolchains[0];
        let (plain, sanitized) =
            both(|| first_that_compiles(&toolchains), || Ok(sanitized::build(likely).ok()))?;
        Ok(plain.map(Executable::new).inspect(|built| {
            let CompileSpec { compiler, standard, sees_own_folder, .. } = built.spec();
            let is_alike = compiler.name == likely.compiler.name
                && *standard == likely.standard
                && *sees_own_folder == likely.sees_own_folder;
            if let Some(sanitized) = sanitized.filter(|_| is_alike) {
                built.sanitized_build.get_or_init(|| sanitized);
            }
        }))
    }

    fn whole(&self) -> Result<BuildRequest> {
        Ok(BuildRequest { source: self.source.with_modules(&self.includes)?, ..self.clone() })
    }
}
