//! The slower build of a program that stops at its first fault.

use super::build_exactly;
use crate::error::Result;
use crate::runner::run::Run;
use crate::toolchain::compile::spec::CompileSpec;
use crate::toolchain::languages::messages::{first_error, line_in};
use crate::toolchain::languages::sanitizer::SanitizerReport;
use crate::toolchain::program::Executable;

pub enum CheckedBuild {
    Ready(Executable),
    /// The language has no such build, as its runtime always checks.
    NotNeeded,
    /// The text gives the reason.
    Unavailable(String),
}

impl Executable {
    pub fn checked(&self) -> Result<CheckedBuild> {
        let Some(checks) = &self.language().checks else { return Ok(CheckedBuild::NotNeeded) };
        let plain = &self.artifact.spec;
        let compiler = &plain.compiler.name;
        let with = |checks| CompileSpec { checks, ..plain.clone() };
        // The smallest program shows quickly which checks this compiler has.
        let own_flags = || plain.compiler.flags.clone();
        let works = |spec: &CompileSpec| {
            let probe = CompileSpec { flags: own_flags(), ..spec.on_smallest() };
            matches!(build_exactly(&probe), Ok(Ok(_)))
        };
        let Some(spec) = checks.options.iter().copied().map(with).find(works) else {
            return Ok(CheckedBuild::Unavailable(format!("this {compiler} has no sanitizers")));
        };
        let message = match build_exactly(&spec)? {
            Ok(mut artifact) => {
                artifact.warnings = self.warnings().to_vec();
                return Ok(CheckedBuild::Ready(Executable::new(artifact)));
            }
            Err(error) => error.message,
        };
        let said = first_error(&message).unwrap_or(&message).lines().next().unwrap_or_default();
        let and_flags = if plain.flags == own_flags() { "" } else { " and these --flags" };
        Ok(CheckedBuild::Unavailable(format!(
            "{compiler} cannot build it with checks{and_flags}: {said}"
        )))
    }

    /// Finds the fault at which a checked build stopped.
    pub fn sanitizer_report(&self, run: &Run) -> Option<SanitizerReport> {
        let checks = self.language().checks.as_ref().filter(|_| self.is_checked())?;
        let report = (checks.sanitizer_report)(&run.stderr)?;
        Some(SanitizerReport { line: line_in(&report.trace, &self.artifact.our_name()), ..report })
    }
}
