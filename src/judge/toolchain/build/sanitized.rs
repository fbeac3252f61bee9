//! The slower build of a program, which reports the faults that a plain one may get away with.

use super::toolchains::build_exactly;
use crate::error::Result;
use crate::runner::limits::Ending;
use crate::runner::run::Run;
use crate::text::is_in_name;
use crate::toolchain::cache;
use crate::toolchain::cargo::{Package, StandIn};
use crate::toolchain::compile::crates::Crates;
use crate::toolchain::compile::spec::CompileSpec;
use crate::toolchain::languages::gcc_sanitizers::TRAP;
use crate::toolchain::languages::language::Sanitizers;
use crate::toolchain::languages::messages::first_error;
use crate::toolchain::languages::sanitizer::{BAD_FREE, FaultKind, INDEX_AT_END, SanitizerReport};
use crate::toolchain::program::{Executable, SanitizedBuild};
use crate::toolchain::source::Source;
use std::time::UNIX_EPOCH;

/// Builds what `plain` describes with the best sanitizers that its compiler has.
pub fn build(plain: &CompileSpec) -> Result<SanitizedBuild> {
    let Some(sanitizers) = &plain.source.language.sanitizers else {
        return Ok(SanitizedBuild::NotNeeded);
    };
    let compiler = &plain.compiler.name;
    let fits = |flag: &&String| !sanitizers.clashing_flags.contains(&flag.as_str());
    let with = |options, spec: &CompileSpec| CompileSpec {
        flags: spec.flags.iter().filter(fits).cloned().collect(),
        sanitizers: options,
        source: prepared(&spec.source, sanitizers),
        ..spec.clone()
    };
    let own_flags = plain.compiler.flags.clone();
    let probe = CompileSpec {
        flags: own_flags.clone(),
        is_one_off: true,
        ..plain.on_text(sanitizers.probe)
    };
    let works = |&options: &_| sanitizers.options.len() == 1 || compiles(&with(options, &probe));
    let Some(options) = sanitizers.options.iter().copied().find(works) else {
        return Ok(SanitizedBuild::Unavailable(format!("this {compiler} has no sanitizers")));
    };
    let checked = CompileSpec { crates: with_checked_libraries(plain)?, ..with(options, plain) };
    let message = match build_exactly(&checked)? {
        Ok(artifact) => return Ok(SanitizedBuild::Ready(Executable::new(artifact))),
        Err(error) => error.message,
    };
    let said = first_error(&message).unwrap_or(&message).lines().next().unwrap_or_default();
    let and_flags = if plain.flags == own_flags { "" } else { " and these --flags" };
    Ok(SanitizedBuild::Unavailable(format!(
        "{compiler} cannot build it with sanitizers{and_flags}: {said}"
    )))
}

/// The user's libraries are built a second time, with overflow checks.
fn with_checked_libraries(plain: &CompileSpec) -> Result<Option<Crates>> {
    let Some(crates) = plain.crates.as_ref().filter(|crates| !crates.users_packages.is_empty())
    else {
        return Ok(plain.crates.clone());
    };
    let names = crates.names().collect();
    let stand_in =
        Package::of(&plain.source)?.map(|package| StandIn::of(&package, &names)).transpose()?;
    let checked = stand_in
        .flatten()
        .map(|stand_in| stand_in.build(&names, &crates.users_packages))
        .transpose()?;
    Ok(checked.and_then(|checked| checked.ok()?).or(plain.crates.clone()))
}

/// A failure is remembered for the day, so that each edit need not wait for it, and a sanitizer library
/// that is installed later is still found.
fn compiles(probe: &CompileSpec) -> bool {
    let today = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / (24 * 60 * 60);
    matches!(cache::trial(probe, today, || build_exactly(probe)), Ok(Some(_)))
}

fn prepared(source: &Source, sanitizers: &Sanitizers) -> Source {
    let mut source = source.clone();
    (sanitizers.prepare)(&mut source.text);
    source.own_files.iter_mut().for_each(|file| (sanitizers.prepare)(&mut file.text));
    source.text.extend(sanitizers.epilogue.as_bytes());
    source
}

impl Executable {
    /// Gives its sanitized build, which is made now unless it was made beside this one.
    pub fn sanitized(&self) -> Result<SanitizedBuild> {
        if self.is_sanitized() {
            return Ok(SanitizedBuild::Ready(self.clone()));
        }
        if let Some(built) = self.sanitized_build.get() {
            return Ok(built.clone());
        }
        let built = build(self.spec())?;
        Ok(self.sanitized_build.get_or_init(|| built).clone())
    }

    /// Lists the faults of a run in the order in which they came. Rust reports a panic in any build.
    pub fn sanitizer_reports(&self, run: &Run) -> Vec<SanitizerReport> {
        let Some(sanitizers) = &self.language().sanitizers else { return Vec::new() };
        let mut reports = (sanitizers.reports)(&run.stderr);
        for report in &mut reports {
            report.frames =
                report.trace.lines().filter_map(|frame| self.artifact.location_in(frame)).collect();
        }
        reports.retain(|report| !is_habit(report, self.source()));
        if self.has_trapped(run) {
            let what = "a check for an overflow, a bad index or the like stopped it";
            reports.push(SanitizerReport::new(
                FaultKind::UndefinedBehaviour,
                run.stderr.len(),
                what,
            ));
        }
        reports
    }

    fn has_trapped(&self, run: &Run) -> bool {
        let Ending::Crash(cause) = &run.measured.ending else { return false };
        self.spec().sanitizers.concat().contains(&TRAP)
            && (cause.contains("illegal instruction") || cause.contains("SIGTRAP"))
    }
}

/// Says whether the sanitizers object to something that works on every judge.
fn is_habit(report: &SanitizerReport, source: &Source) -> bool {
    // A build with no sanitizer library gives no line, and then any line may be the one.
    let code = report.frames.first().and_then(|frame| source.code_at(frame));
    let code = String::from_utf8_lossy(code.as_ref().unwrap_or(&source.text));
    let is_end_pointer =
        report.trace.starts_with(INDEX_AT_END) && code.lines().any(takes_an_address);
    // A shared library may hand the sanitizers memory from the program's own pool.
    let is_from_a_pool = report.what == BAD_FREE && source.mentions("operator new");
    is_end_pointer || is_from_a_pool
}

fn takes_an_address(code: &str) -> bool {
    let code = code.replace(' ', "");
    let is_element = |rest: &str| rest.trim_start_matches(is_in_name).starts_with('[');
    let is_address = |(at, _): (usize, &str)| {
        code[..at].ends_with(['(', ',', '=']) && is_element(&code[at + 1..])
    };
    !code.contains("scanf") && code.match_indices('&').any(is_address)
}
