//! The slower build of a program that stops at its first fault.

use super::build_exactly;
use crate::error::Result;
use crate::runner::run::Run;
use crate::toolchain::compile::spec::CompileSpec;
use crate::toolchain::languages::messages::{first_error, line_in};
use crate::toolchain::languages::sanitizer::SanitizerReport;
use crate::toolchain::program::Executable;
use crate::toolchain::source::modules;

pub enum SanitizedBuild {
    Ready(Executable),
    /// The language has no such build, as its runtime finds such faults itself.
    NotNeeded,
    /// The text gives the reason.
    Unavailable(String),
}

impl Executable {
    pub fn sanitized(&self) -> Result<SanitizedBuild> {
        let Some(sanitizers) = &self.language().sanitizers else {
            return Ok(SanitizedBuild::NotNeeded);
        };
        let plain = &self.artifact.spec;
        let compiler = &plain.compiler.name;
        let with = |sanitizers| CompileSpec { sanitizers, ..plain.clone() };
        // The smallest program shows quickly which sanitizers this compiler has.
        let own_flags = || plain.compiler.flags.clone();
        let works = |spec: &CompileSpec| {
            let probe = CompileSpec { flags: own_flags(), ..spec.on_smallest() };
            matches!(build_exactly(&probe), Ok(Ok(_)))
        };
        let Some(spec) = sanitizers.options.iter().copied().map(with).find(works) else {
            return Ok(SanitizedBuild::Unavailable(format!("this {compiler} has no sanitizers")));
        };
        let message = match build_exactly(&spec)? {
            Ok(mut artifact) => {
                artifact.warnings = self.warnings().to_vec();
                return Ok(SanitizedBuild::Ready(Executable::new(artifact)));
            }
            Err(error) => error.message,
        };
        let said = first_error(&message).unwrap_or(&message).lines().next().unwrap_or_default();
        let and_flags = if plain.flags == own_flags() { "" } else { " and these --flags" };
        Ok(SanitizedBuild::Unavailable(format!(
            "{compiler} cannot build it with sanitizers{and_flags}: {said}"
        )))
    }

    /// Finds the fault at which the program stopped. Rust reports a panic in any build.
    pub fn sanitizer_report(&self, run: &Run) -> Option<SanitizerReport> {
        let sanitizers = self.language().sanitizers.as_ref()?;
        let mut report = (sanitizers.sanitizer_report)(&run.stderr)?;
        let name = self.artifact.our_name();
        report.lines = report.trace.lines().filter_map(|frame| line_in(frame, &name)).collect();
        // A panic's first line gives its place, which may lie in a module.
        let place = self.artifact.in_users_terms(report.trace.lines().next().unwrap_or_default());
        for module in modules::all(&self.source().modules) {
            let file = module.usual_path.display().to_string();
            if let Some(line) = line_in(&place, &file).filter(|_| place.starts_with(&file)) {
                report.what += &format!(" (in your module {file}, line {line})");
            }
        }
        Some(report)
    }
}
