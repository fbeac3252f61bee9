//! Turns a source into a program, or into the reason why it does not compile.

use super::compiler::{Compiled, Complaint, FailedCompile, Recipe};
use super::languages::Language;
use super::messages::Warning;
use super::program::Built;
use super::source::Source;
use crate::error::{Result, fail};
use crate::runner::limits::Limits;
use std::thread;
use std::time::Duration;

const COMPILE_LIMITS: Limits = Limits::generous(Duration::from_secs(20));

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Compiled alone, as on an online judge.
    Attempt { class_may_match_file: bool },
    /// A checker, generator or reference, which may use the files beside it.
    Helper,
}

pub enum Build {
    Ready(Built),
    Rejected(CompileError),
}

pub struct CompileError {
    pub message: String,
    pub warnings: Vec<Warning>,
    pub under_another_standard: Option<Alternative>,
}

pub struct Alternative {
    pub name: &'static str,
    pub option: String,
    pub program: Built,
}

pub fn build(source: &Source, role: Role, flags: &[String]) -> Result<Build> {
    build_within(source, role, flags, COMPILE_LIMITS)
}

fn build_within(source: &Source, role: Role, flags: &[String], limits: Limits) -> Result<Build> {
    let language = source.language;
    let mut first_complaint: Option<String> = None;
    for mut recipe in toolchains(source, role, flags, limits) {
        let mut compiled = recipe.compile()?;
        let is_misnamed = matches!(&compiled, Compiled::Failed(f) if f.kind == Complaint::Misnamed);
        let may_match_file = role != Role::Attempt { class_may_match_file: false };
        if let Some(name) = source.identifier().filter(|_| is_misnamed && may_match_file) {
            recipe.entry = name.into();
            compiled = recipe.compile()?;
        }
        let failure = match compiled {
            Compiled::NotInstalled => continue,
            Compiled::Made(product) => return Ok(Build::Ready(Built::new(*product))),
            Compiled::Failed(failure) => failure,
        };
        // A toolchain that rejects even the smallest program is at fault itself, so that is not CE.
        if failure.kind == Complaint::Errors {
            if let Compiled::Failed(FailedCompile { message, .. }) =
                recipe.on_smallest().compile()?
            {
                let remedy =
                    if flags.is_empty() { "; repair or install it" } else { " with --flags" };
                let complaint =
                    format!("{} does not work{remedy}: {}", recipe.compiler, message.trim());
                first_complaint.get_or_insert(complaint);
                continue;
            }
        }
        let may_help = failure.kind == Complaint::Errors;
        return Ok(Build::Rejected(CompileError {
            under_another_standard: may_help.then(|| under_another_standard(&recipe)).flatten(),
            message: failure.message,
            warnings: failure.warnings,
        }));
    }
    let (name, compiler) = (language.name, language.compilers[0]);
    fail(first_complaint.unwrap_or(format!(
        "{name} needs {compiler}, which is not on PATH: install it, or use -- COMMAND"
    )))
}

/// Each compiler with each standard, the best first.
fn toolchains(source: &Source, role: Role, flags: &[String], limits: Limits) -> Vec<Recipe> {
    let language = source.language;
    let mut flags = flags.to_vec();
    let standards: Vec<Option<String>> =
        match (take_standard(&mut flags, language), &language.standards) {
            (None, Some(known)) => {
                known.preferred.iter().map(|&value| Some(value.into())).collect()
            }
            (chosen, _) => vec![chosen],
        };
    // A helper keeps its name where it can, so that it hides no `main` that lies beside it.
    let own_name = source.identifier().filter(|name| name.is_ascii());
    let keeps_name = role == Role::Helper && language.class_rule.is_none();
    let entry = own_name.filter(|_| keeps_name).unwrap_or(language.entry);
    let mut recipes = Vec::new();
    for &compiler in language.compilers {
        recipes.extend(standards.iter().map(|standard| Recipe {
            source: source.clone(),
            compiler,
            standard: standard.clone(),
            checks: &[],
            flags: flags.clone(),
            entry: entry.into(),
            is_helper: role == Role::Helper,
            limits,
        }));
    }
    recipes
}

/// Removes the user's choice of standard from `flags`, since rustc refuses to be told twice.
fn take_standard(flags: &mut Vec<String>, language: &Language) -> Option<String> {
    let option = language.standards.as_ref()?.option;
    let at = flags.iter().rposition(|flag| flag.split('=').next() == Some(option))?;
    match flags[at].split_once('=').map(|(_, value)| value.to_string()) {
        Some(value) => {
            flags.remove(at);
            Some(value)
        }
        None if at + 1 < flags.len() => flags.drain(at..at + 2).next_back(),
        None => None,
    }
}

fn under_another_standard(failed: &Recipe) -> Option<Alternative> {
    let standards = failed.source.language.standards.as_ref()?;
    let others =
        standards.in_use.iter().filter(|other| failed.standard.as_deref() != Some(other.value));
    thread::scope(|scope| {
        let mut tries = Vec::new();
        for other in others {
            let recipe = Recipe { standard: Some(other.value.into()), ..failed.clone() };
            tries.push((
                other,
                thread::Builder::new().spawn_scoped(scope, move || recipe.compile()),
            ));
        }
        tries.into_iter().find_map(|(other, thread)| match thread.ok()?.join() {
            Ok(Ok(Compiled::Made(product))) => Some(Alternative {
                name: other.name,
                option: format!("{}={}", standards.option, other.value),
                program: Built::new(*product),
            }),
            _ => None,
        })
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::toolchain::languages::UNSAID;

    #[test]
    fn a_compiler_that_never_ends_is_stopped() {
        let language =
            Language { extensions: &["x"], compilers: &["sleep"], compile: &[&["10"]], ..UNSAID };
        let source =
            Source { language: Box::leak(Box::new(language)), path: "/a".into(), text: vec![] };
        let limits = Limits::generous(Duration::from_millis(200));
        let Build::Rejected(rejection) = build_within(&source, Role::Helper, &[], limits).unwrap()
        else {
            panic!("it was not stopped");
        };
        assert_eq!(rejection.message, "sleep was stopped after 0.2 s");
    }
}
