//! Turns a source into a program: lists the ways to compile it, and takes the first that works.

pub mod runtime;
pub mod sanitized;

use super::cache::cached;
use super::cache::precompiled::compile_with_header;
pub use super::compile::CompileError;
use super::compile::compiler::Compiler;
use super::compile::other_standard::{other_standard, other_standards};
pub use super::compile::spec::Role;
use super::compile::spec::{CompileSpec, Goal};
use super::compile::{Cause, Compiled};
use super::languages::language::Language;
use super::program::Executable;
use super::source::Source;
use crate::error::{Result, fail};
use crate::runner::limits::Limits;
use std::cell::OnceCell;
use std::path::PathBuf;
use std::slice;
use std::time::Duration;

pub const COMPILE_LIMITS: Limits = Limits::generous(Duration::from_secs(20));

/// A request holds a source, and what the user asked of its build.
#[derive(Clone)]
pub struct BuildRequest {
    pub source: Source,
    pub role: Role,
    pub flags: Vec<String>,
    pub includes: Vec<PathBuf>,
}

impl BuildRequest {
    pub fn build(&self) -> Result<Compiled<Executable>> {
        Ok(build_with_first(self.toolchains(COMPILE_LIMITS))?.map(Executable::new))
    }

    /// Lists each compiler with each standard, the best first.
    pub fn toolchains(&self, limits: Limits) -> Vec<CompileSpec> {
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
                sanitizers: &[],
                flags: flags.clone(),
                includes: self.includes.clone(),
                entry: entry.into(),
                limits,
            }));
        }
        specs
    }
}

pub fn build_with_first(toolchains: Vec<CompileSpec>) -> Result<Compiled> {
    let candidates: Vec<Vec<CompileSpec>> = toolchains.into_iter().map(with_variants).collect();
    cached(&candidates.concat(), || first_that_compiles(&candidates))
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

/// Lists the spec itself, and then the variants of it that its role allows.
fn with_variants(spec: CompileSpec) -> Vec<CompileSpec> {
    let mut specs = vec![spec.clone()];
    let may_match_file = spec.role != Role::Attempt { class_may_match_file: false };
    if may_match_file && spec.source.language.class_rule.is_some() {
        let name = spec.source.identifier();
        specs.extend(name.map(|name| CompileSpec { entry: name.into(), ..spec.clone() }));
    }
    if spec.role == Role::RecordedHelper {
        // The recorder's names may clash with the generator's.
        let records = spec.source.language.recorder.is_some();
        specs.extend(records.then(|| CompileSpec { role: Role::Helper, ..spec.clone() }));
    }
    if spec.role.is_helper() {
        // A helper is never submitted, so any standard will do.
        let usual = specs.clone();
        for other in other_standards(&spec) {
            specs.extend(usual.iter().map(|variant| variant.under(other.value)));
        }
    }
    specs
}

/// Each list holds one toolchain's variants. The next is tried only if this toolchain is broken.
fn first_that_compiles(candidates: &[Vec<CompileSpec>]) -> Result<Compiled> {
    let mut first_fault: Option<String> = None;
    for variants in candidates {
        match first_variant_that_compiles(variants)? {
            Err(error) if error.cause == Cause::NotInstalled => {}
            Err(error) => match toolchain_fault(&error)? {
                Some(fault) => first_fault = first_fault.or(Some(fault)),
                None => return Ok(Err(error)),
            },
            made => return Ok(made),
        }
    }
    let CompileSpec { compiler: Compiler { name, chosen_by, .. }, source, .. } = &candidates[0][0];
    let language = source.language.name;
    fail(first_fault.unwrap_or(match chosen_by {
        Some(variable) => {
            format!("{variable} names {name}, which was not found: correct it, or unset it")
        }
        None => {
            format!("{language} needs {name}, which is not on PATH: install it, or use -- COMMAND")
        }
    }))
}

/// A variant is tried only if it could cure the error so far.
fn first_variant_that_compiles(variants: &[CompileSpec]) -> Result<Compiled> {
    let usual = &variants[0];
    let mut compiled = compile_with_header(usual)?;
    let better_standard: OnceCell<Option<String>> = OnceCell::new();
    for variant in &variants[1..] {
        let Err(error) = &compiled else { break };
        let could_cure = if variant.standard != usual.standard {
            let find = || other_standard(error).map(|other| other.value.into());
            variant.standard == *better_standard.get_or_init(find)
        } else if variant.entry != usual.entry {
            error.cause == Cause::Misnamed
        } else {
            error.cause != Cause::NotInstalled
        };
        if could_cure {
            compiled = compile_with_header(variant)?;
        }
    }
    Ok(compiled)
}

/// A toolchain that rejects the smallest program, or its own library, is at fault. That is not CE.
fn toolchain_fault(error: &CompileError) -> Result<Option<String>> {
    let CompileError { spec, cause: Cause::Errors, .. } = error else { return Ok(None) };
    let language = spec.source.language;
    let probe = match language
        .large_header
        .filter(|name| error.line().is_none() && spec.source.mentions(name))
    {
        Some(name) => spec.on_text(format!("#include <{name}>\n{}", language.smallest)),
        None => spec.on_smallest(),
    };
    let Err(error) = build_exactly(&probe)? else { return Ok(None) };
    let remedy = if spec.flags.is_empty() { "; repair or install it" } else { " with --flags" };
    Ok(Some(format!("{} does not work{remedy}: {}", spec.compiler.name, error.message.trim())))
}

/// Builds in this one way, with no variants.
pub fn build_exactly(spec: &CompileSpec) -> Result<Compiled> {
    cached(slice::from_ref(spec), || compile_with_header(spec))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::toolchain::languages::language::DEFAULTS;

    #[test]
    fn a_compiler_that_never_ends_is_stopped() {
        let language =
            Language { extensions: &["x"], compilers: &["sleep"], compile: &[&["10"]], ..DEFAULTS };
        let source =
            Source { language: Box::leak(Box::new(language)), path: "/a".into(), text: vec![] };
        let request = BuildRequest { source, role: Role::Helper, flags: vec![], includes: vec![] };
        let limits = Limits::generous(Duration::from_millis(200));
        let Err(error) = first_that_compiles(&[request.toolchains(limits)]).unwrap() else {
            panic!("it was not stopped");
        };
        assert_eq!(error.message, "sleep was stopped after 0.2 s");
    }
}
