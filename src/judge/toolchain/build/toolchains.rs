//! Lists the ways to compile a source, and takes the first that works.

use crate::error::{Result, fail};
use crate::toolchain::cache::{compile_and_keep, restore};
use crate::toolchain::compile::artifact::Artifact;
use crate::toolchain::compile::compiler::Compiler;
use crate::toolchain::compile::other_standard::{other_standard, other_standards};
use crate::toolchain::compile::spec::{CompileSpec, Role};
use crate::toolchain::compile::{Cause, CompileError, Compiled};

pub fn kept_build(toolchains: &[CompileSpec]) -> Option<Artifact> {
    toolchains.iter().flat_map(every_way).find_map(|way| restore(&way))
}

/// Lists every way in which `compile_in_any_way` may succeed.
fn every_way(usual: &CompileSpec) -> Vec<CompileSpec> {
    let others = other_standards(usual).filter(|_| usual.role.is_helper());
    let specs = [usual.clone()].into_iter().chain(others.map(|other| usual.under(other.value)));
    specs.flat_map(|spec| [Some(spec.clone()), fallback(&spec)]).flatten().collect()
}

/// A helper is never submitted, so any standard will do for it.
fn compile_in_any_way(usual: &CompileSpec) -> Result<Compiled> {
    let compiled = compile_or_fall_back(usual)?;
    let error = compiled.as_ref().err().filter(|_| usual.role.is_helper());
    match error.and_then(|error| other_standard(error)) {
        Some(other) => compile_or_fall_back(&usual.under(other.value)),
        None => Ok(compiled),
    }
}

fn compile_or_fall_back(spec: &CompileSpec) -> Result<Compiled> {
    let compiled = compile_and_keep(spec)?;
    let Err(error) = &compiled else { return Ok(compiled) };
    let may_cure =
        |other: &CompileSpec| other.entry == spec.entry || error.cause == Cause::Misnamed;
    let other = fallback(spec).filter(may_cure);
    other.map_or(Ok(compiled), |other| compile_and_keep(&other))
}

/// A class may have the name of its file, and a generator's names may clash with the recorder's.
fn fallback(spec: &CompileSpec) -> Option<CompileSpec> {
    let language = spec.source.language;
    match spec.role {
        Role::Attempt { class_may_match_file: false } => None,
        _ if language.class_rule.is_some() => {
            Some(CompileSpec { entry: spec.source.identifier()?.into(), ..spec.clone() })
        }
        Role::RecordedHelper if language.recorder.is_some() => {
            Some(CompileSpec { role: Role::Helper, ..spec.clone() })
        }
        _ => None,
    }
}

/// The next toolchain is tried only if this one is broken.
pub fn first_that_compiles(toolchains: &[CompileSpec]) -> Result<Compiled> {
    let mut first_fault: Option<String> = None;
    for toolchain in toolchains {
        match compile_in_any_way(toolchain)? {
            Err(error) if error.cause == Cause::NotInstalled => {}
            Err(error) => match toolchain_fault(&error)? {
                Some(fault) => first_fault = first_fault.or(Some(fault)),
                None => return Ok(Err(error)),
            },
            made => return Ok(made),
        }
    }
    let CompileSpec { compiler: Compiler { name, chosen_by, .. }, source, .. } = &toolchains[0];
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

/// A toolchain that rejects the smallest program, or its own library, is at fault. That is not CE.
fn toolchain_fault(error: &CompileError) -> Result<Option<String>> {
    let CompileError { spec, cause: Cause::Errors, .. } = error else { return Ok(None) };
    let language = spec.source.language;
    let probe = match language
        .large_header
        .filter(|name| !error.is_in_users_code() && spec.source.mentions(name))
    {
        Some(name) => spec.on_text(format!("#include <{name}>\n{}", language.smallest)),
        None => spec.on_smallest(),
    };
    let Err(error) = build_exactly(&probe)? else { return Ok(None) };
    let remedy = if spec.flags.is_empty() { "; repair or install it" } else { " with --flags" };
    Ok(Some(format!("{} does not work{remedy}: {}", spec.compiler.name, error.message.trim())))
}

/// Builds in this one way.
pub fn build_exactly(spec: &CompileSpec) -> Result<Compiled> {
    restore(spec).map_or_else(|| compile_and_keep(spec), |artifact| Ok(Ok(artifact)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::runner::limits::Limits;
    use crate::toolchain::build::request::BuildRequest;
    use crate::toolchain::languages::language::{DEFAULTS, Language};
    use crate::toolchain::source::Source;
    use std::time::Duration;

    #[test]
    fn a_compiler_that_never_ends_is_stopped() {
        let language =
            Language { extensions: &["x"], compilers: &["sleep"], compile: &[&["10"]], ..DEFAULTS };
        let source = Source {
            language: Box::leak(Box::new(language)),
            path: "/a".into(),
            text: vec![],
            own_files: vec![],
        };
        let request = BuildRequest::new(source, Role::Helper, vec![], vec![]);
        let limits = Limits::generous(Duration::from_millis(200));
        let Err(error) = first_that_compiles(&request.toolchains(limits)).unwrap() else {
            panic!("it was not stopped");
        };
        assert_eq!(error.message, "sleep was stopped after 0.2 s");
    }
}
