//! Turns a source into a program, or into the reason why it does not compile.

pub use super::spec::Role;

use super::cache;
use super::compiler::Compiler;
use super::languages::{Language, Standard};
use super::messages::{self, Warning};
use super::program::Executable;
use super::source::Source;
use super::spec::{Cause, CompileSpec, Compiled, FailedCompile, Goal};
use crate::error::{Result, fail};
use crate::parallel::{cores, parallel_map};
use crate::runner::limits::Limits;
use std::path::PathBuf;
use std::time::Duration;

const COMPILE_LIMITS: Limits = Limits::generous(Duration::from_secs(20));

/// A source, and what the user asked of its build.
#[derive(Clone)]
pub struct BuildRequest {
    pub source: Source,
    pub role: Role,
    pub flags: Vec<String>,
    pub includes: Vec<PathBuf>,
}

pub enum Build {
    Ready(Executable),
    Rejected(Box<CompileError>),
}

pub struct CompileError {
    pub message: String,
    pub warnings: Vec<Warning>,
    cause: Cause,
    spec: CompileSpec,
}

pub struct OtherStandard {
    pub name: &'static str,
    /// The option that chooses it.
    pub option: String,
    value: &'static str,
}

impl BuildRequest {
    pub fn build(&self) -> Result<Build> {
        self.build_within(COMPILE_LIMITS)
    }

    fn build_within(&self, limits: Limits) -> Result<Build> {
        let mut first_complaint: Option<String> = None;
        let specs = self.specs(limits);
        for spec in &specs {
            let failed = match compile_somehow(spec)? {
                Compiled::NotInstalled => continue,
                Compiled::Made(artifact) => return Ok(Build::Ready(Executable::new(*artifact))),
                Compiled::Failed(failed) => failed,
            };
            match toolchains_own_fault(spec, &failed)? {
                Some(cause) => first_complaint.get_or_insert(cause),
                None => return Ok(Build::Rejected(CompileError::new(spec, failed).into())),
            };
        }
        let Compiler { name, chosen_by, .. } = &specs[0].compiler;
        let language = self.source.language.name;
        fail(first_complaint.unwrap_or(match chosen_by {
            Some(variable) => {
                format!("{variable} names {name}, which was not found: correct it, or unset it")
            }
            None => format!(
                "{language} needs {name}, which is not on PATH: install it, or use -- COMMAND"
            ),
        }))
    }

    /// Each compiler with each standard, the best first.
    fn specs(&self, limits: Limits) -> Vec<CompileSpec> {
        let language = self.source.language;
        // A helper keeps its name where it can, so that it hides no `main` that lies beside it.
        let own_name = self.source.identifier().filter(|name| name.is_ascii());
        let keeps_name = self.role.is_helper() && language.class_rule.is_none();
        let entry = own_name.filter(|_| keeps_name).unwrap_or(language.entry);
        let mut specs = Vec::new();
        for compiler in Compiler::candidates(language) {
            let mut flags = [&compiler.flags[..], &self.flags].concat();
            let standards = standards_to_try(&mut flags, language);
            specs.extend(standards.into_iter().map(|standard| CompileSpec {
                source: self.source.clone(),
                role: self.role,
                goal: Goal::Program,
                compiler: compiler.clone(),
                standard,
                checks: &[],
                flags: flags.clone(),
                includes: self.includes.clone(),
                entry: entry.into(),
                limits,
            }));
        }
        specs
    }
}

/// Takes the user's choice of standard out of `flags`, since rustc refuses to be told twice.
fn standards_to_try(flags: &mut Vec<String>, language: &Language) -> Vec<Option<String>> {
    let Some(standards) = &language.standards else { return vec![None] };
    let at = flags.iter().rposition(|flag| flag.split('=').next() == Some(standards.option));
    let chosen = at.and_then(|at| match flags[at].split_once('=') {
        Some(_) => Some(flags.remove(at).split_once('=')?.1.to_string()),
        None if at + 1 < flags.len() => flags.drain(at..at + 2).next_back(),
        None => None,
    });
    match chosen {
        Some(_) => vec![chosen],
        None => standards.preferred.iter().map(|&value| Some(value.into())).collect(),
    }
}

/// By the recipe, or else by a variation of it that its role allows.
fn compile_somehow(spec: &CompileSpec) -> Result<Compiled> {
    // A variation is kept only after the recipe itself has failed, which need not be seen again.
    if let Some(kept) = variations(spec).iter().find_map(cache::restore) {
        return Ok(Compiled::Made(kept.into()));
    }
    let failed = match spec.build()? {
        Compiled::Failed(failed) => failed,
        compiled => return Ok(compiled),
    };
    if let Some(renamed) = named_after_file(spec).filter(|_| failed.cause == Cause::Misnamed) {
        return renamed.build();
    }
    // If it compiles without the recorder, no other standard would help with the clash.
    if let Some(unrecorded) = without_recorder(spec) {
        if let made @ Compiled::Made(_) = unrecorded.build()? {
            return Ok(made);
        }
    }
    // A helper is never submitted, so any standard will do.
    if spec.role.is_helper() && failed.cause == Cause::Errors {
        if let Some(other) = other_standard(spec, &failed.message) {
            return under(spec, other.value).build();
        }
    }
    match without_recorder(spec) {
        Some(unrecorded) => compile_somehow(&unrecorded),
        None => Ok(Compiled::Failed(failed)),
    }
}

fn variations(spec: &CompileSpec) -> Vec<CompileSpec> {
    let mut variations: Vec<CompileSpec> = named_after_file(spec).into_iter().collect();
    if spec.role.is_helper() {
        variations.extend(other_standards(spec).map(|other| under(spec, other.value)));
    }
    variations.extend(without_recorder(spec));
    variations
}

fn named_after_file(spec: &CompileSpec) -> Option<CompileSpec> {
    let may_match_file = spec.role != Role::Attempt { class_may_match_file: false };
    let has_classes = spec.source.language.class_rule.is_some();
    let name = spec.source.identifier().filter(|_| has_classes && may_match_file)?;
    Some(CompileSpec { entry: name.into(), ..spec.clone() })
}

fn without_recorder(spec: &CompileSpec) -> Option<CompileSpec> {
    (spec.role == Role::RecordedHelper)
        .then(|| CompileSpec { role: Role::UnrecordedHelper, ..spec.clone() })
}

fn under(spec: &CompileSpec, standard: &str) -> CompileSpec {
    CompileSpec { standard: Some(standard.into()), ..spec.clone() }
}

fn other_standards(spec: &CompileSpec) -> impl Iterator<Item = &'static Standard> {
    let in_use = spec.source.language.standards.iter().flat_map(|standards| standards.in_use);
    in_use.filter(|other| spec.standard.as_deref() != Some(other.value))
}

/// A toolchain that rejects the smallest program, or its own library, is at fault. That is not CE.
fn toolchains_own_fault(spec: &CompileSpec, failed: &FailedCompile) -> Result<Option<String>> {
    if failed.cause != Cause::Errors {
        return Ok(None);
    }
    let language = spec.source.language;
    let is_in_a_header = spec.first_error_line(&failed.message).is_none();
    let header = language.large_header.as_ref().map(|header| header.name);
    let probe = match header.filter(|name| is_in_a_header && spec.source.mentions(name)) {
        Some(name) => {
            spec.on_text(&format!("#include <{name}>\n{}", language.smallest), language.entry)
        }
        None => spec.on_smallest(),
    };
    let Compiled::Failed(failed) = probe.build()? else { return Ok(None) };
    let remedy = if spec.flags.is_empty() { "; repair or install it" } else { " with --flags" };
    Ok(Some(format!("{} does not work{remedy}: {}", spec.compiler.name, failed.message.trim())))
}

impl CompileError {
    fn new(spec: &CompileSpec, failed: FailedCompile) -> CompileError {
        let FailedCompile { message, warnings, cause } = failed;
        CompileError { message, warnings, cause, spec: spec.clone() }
    }

    /// This may take several compiles.
    pub fn other_standard(&self) -> Option<OtherStandard> {
        other_standard(&self.spec, &self.message).filter(|_| self.cause == Cause::Errors)
    }
}

/// The first that judges use and that takes the source.
fn other_standard(failed: &CompileSpec, errors: &str) -> Option<OtherStandard> {
    let standards = failed.source.language.standards.as_ref()?;
    if !may_depend_on_standard(failed, errors) {
        return None;
    }
    let takes_it = |other: &&Standard| {
        let check = CompileSpec { goal: Goal::SyntaxCheck, ..under(failed, other.value) };
        matches!(check.compile(None), Ok(Compiled::Made(_)))
    };
    let others: Vec<&Standard> = other_standards(failed).collect();
    let found = others.chunks(cores()).find_map(|some| {
        let results = parallel_map(some, takes_it).ok()?;
        Some(some[results.iter().position(|&takes| takes)?])
    })?;
    let option = format!("{}={}", standards.option, found.value);
    Some(OtherStandard { name: found.name, option, value: found.value })
}

fn may_depend_on_standard(failed: &CompileSpec, errors: &str) -> bool {
    let Some(standards) = &failed.source.language.standards else { return false };
    let Some(error) = messages::first_error(errors) else { return false };
    if !standards.plain_slips.iter().any(|slip| error.contains(slip)) {
        return true;
    }
    // Old standards lack much of today's syntax.
    if failed.standard.as_deref() != Some(standards.preferred[0]) {
        return failed.first_error_line(errors).is_some() && !error.contains("undefined reference");
    }
    let lines = failed.source.code_lines();
    let line = failed.first_error_line(errors).and_then(|line| lines.get(line.checked_sub(1)?));
    line.is_some_and(|line| standards.changing_words.iter().any(|word| has_word(line, word)))
}

fn has_word(line: &str, word: &str) -> bool {
    let continues_a_name = |before: &str| {
        word.starts_with(char::is_alphabetic)
            && before.ends_with(|last: char| last.is_alphanumeric() || last == '_')
    };
    line.match_indices(word).any(|(at, _)| !continues_a_name(&line[..at]))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::toolchain::languages::DEFAULTS;

    #[test]
    fn a_compiler_that_never_ends_is_stopped() {
        let language =
            Language { extensions: &["x"], compilers: &["sleep"], compile: &[&["10"]], ..DEFAULTS };
        let source =
            Source { language: Box::leak(Box::new(language)), path: "/a".into(), text: vec![] };
        let order = BuildRequest { source, role: Role::Helper, flags: vec![], includes: vec![] };
        let limits = Limits::generous(Duration::from_millis(200));
        let Build::Rejected(error) = order.build_within(limits).unwrap() else {
            panic!("it was not stopped");
        };
        assert_eq!(error.message, "sleep was stopped after 0.2 s");
    }
}
