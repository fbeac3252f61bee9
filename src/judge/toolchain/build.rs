//! Turns a source into a program, or into the reason why it does not compile.

pub use super::recipe::Role;

use super::cache;
use super::compiler::Compiler;
use super::languages::{Language, Standard};
use super::messages::{self, Warning};
use super::program::Built;
use super::recipe::{Compiled, Complaint, FailedCompile, Goal, Recipe};
use super::source::Source;
use crate::error::{Result, fail};
use crate::parallel::{cores, side_by_side};
use crate::runner::limits::Limits;
use std::path::PathBuf;
use std::time::Duration;

const COMPILE_LIMITS: Limits = Limits::generous(Duration::from_secs(20));

/// A source, and what the user asked of its build.
#[derive(Clone)]
pub struct Order {
    pub source: Source,
    pub role: Role,
    pub flags: Vec<String>,
    pub includes: Vec<PathBuf>,
}

pub enum Build {
    Ready(Built),
    Rejected(Box<CompileError>),
}

pub struct CompileError {
    pub message: String,
    pub warnings: Vec<Warning>,
    complaint: Complaint,
    recipe: Recipe,
}

pub struct OtherStandard {
    pub name: &'static str,
    /// The option that chooses it.
    pub option: String,
    value: &'static str,
}

impl Order {
    pub fn build(&self) -> Result<Build> {
        self.build_within(COMPILE_LIMITS)
    }

    fn build_within(&self, limits: Limits) -> Result<Build> {
        let mut first_complaint: Option<String> = None;
        let recipes = self.recipes(limits);
        for recipe in &recipes {
            let failed = match compile_somehow(recipe)? {
                Compiled::NotInstalled => continue,
                Compiled::Made(product) => return Ok(Build::Ready(Built::new(*product))),
                Compiled::Failed(failed) => failed,
            };
            match toolchains_own_fault(recipe, &failed)? {
                Some(complaint) => first_complaint.get_or_insert(complaint),
                None => return Ok(Build::Rejected(CompileError::new(recipe, failed).into())),
            };
        }
        let Compiler { name, chosen_by, .. } = &recipes[0].compiler;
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
    fn recipes(&self, limits: Limits) -> Vec<Recipe> {
        let language = self.source.language;
        // A helper keeps its name where it can, so that it hides no `main` that lies beside it.
        let own_name = self.source.identifier().filter(|name| name.is_ascii());
        let keeps_name = self.role.is_helper() && language.class_rule.is_none();
        let entry = own_name.filter(|_| keeps_name).unwrap_or(language.entry);
        let mut recipes = Vec::new();
        for compiler in Compiler::candidates(language) {
            let mut flags = [&compiler.flags[..], &self.flags].concat();
            let standards = standards_to_try(&mut flags, language);
            recipes.extend(standards.into_iter().map(|standard| Recipe {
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
        recipes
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
fn compile_somehow(recipe: &Recipe) -> Result<Compiled> {
    // A variation is kept only after the recipe itself has failed, which need not be seen again.
    if let Some(kept) = variations(recipe).iter().find_map(cache::restore) {
        return Ok(Compiled::Made(kept.into()));
    }
    let failed = match recipe.build()? {
        Compiled::Failed(failed) => failed,
        compiled => return Ok(compiled),
    };
    if let Some(renamed) =
        named_after_file(recipe).filter(|_| failed.complaint == Complaint::Misnamed)
    {
        return renamed.build();
    }
    // If it compiles without the recorder, no other standard would help with the clash.
    if let Some(unrecorded) = without_recorder(recipe) {
        if let made @ Compiled::Made(_) = unrecorded.build()? {
            return Ok(made);
        }
    }
    // A helper is never submitted, so any standard will do.
    if recipe.role.is_helper() && failed.complaint == Complaint::Errors {
        if let Some(other) = other_standard(recipe, &failed.message) {
            return under(recipe, other.value).build();
        }
    }
    match without_recorder(recipe) {
        Some(unrecorded) => compile_somehow(&unrecorded),
        None => Ok(Compiled::Failed(failed)),
    }
}

fn variations(recipe: &Recipe) -> Vec<Recipe> {
    let mut variations: Vec<Recipe> = named_after_file(recipe).into_iter().collect();
    if recipe.role.is_helper() {
        variations.extend(other_standards(recipe).map(|other| under(recipe, other.value)));
    }
    variations.extend(without_recorder(recipe));
    variations
}

fn named_after_file(recipe: &Recipe) -> Option<Recipe> {
    let may_match_file = recipe.role != Role::Attempt { class_may_match_file: false };
    let has_classes = recipe.source.language.class_rule.is_some();
    let name = recipe.source.identifier().filter(|_| has_classes && may_match_file)?;
    Some(Recipe { entry: name.into(), ..recipe.clone() })
}

fn without_recorder(recipe: &Recipe) -> Option<Recipe> {
    (recipe.role == Role::RecordedHelper)
        .then(|| Recipe { role: Role::UnrecordedHelper, ..recipe.clone() })
}

fn under(recipe: &Recipe, standard: &str) -> Recipe {
    Recipe { standard: Some(standard.into()), ..recipe.clone() }
}

fn other_standards(recipe: &Recipe) -> impl Iterator<Item = &'static Standard> {
    let in_use = recipe.source.language.standards.iter().flat_map(|standards| standards.in_use);
    in_use.filter(|other| recipe.standard.as_deref() != Some(other.value))
}

/// A toolchain that rejects the smallest program, or its own library, is at fault. That is not CE.
fn toolchains_own_fault(recipe: &Recipe, failed: &FailedCompile) -> Result<Option<String>> {
    if failed.complaint != Complaint::Errors {
        return Ok(None);
    }
    let language = recipe.source.language;
    let is_in_a_header = recipe.first_error_line(&failed.message).is_none();
    let header = language.large_header.as_ref().map(|header| header.name);
    let probe = match header.filter(|name| is_in_a_header && recipe.source.mentions(name)) {
        Some(name) => {
            recipe.on_text(&format!("#include <{name}>\n{}", language.smallest), language.entry)
        }
        None => recipe.on_smallest(),
    };
    let Compiled::Failed(failed) = probe.build()? else { return Ok(None) };
    let remedy = if recipe.flags.is_empty() { "; repair or install it" } else { " with --flags" };
    Ok(Some(format!("{} does not work{remedy}: {}", recipe.compiler.name, failed.message.trim())))
}

impl CompileError {
    fn new(recipe: &Recipe, failed: FailedCompile) -> CompileError {
        let FailedCompile { message, warnings, complaint } = failed;
        CompileError { message, warnings, complaint, recipe: recipe.clone() }
    }

    /// This may take several compiles.
    pub fn other_standard(&self) -> Option<OtherStandard> {
        other_standard(&self.recipe, &self.message).filter(|_| self.complaint == Complaint::Errors)
    }
}

/// The first that judges use and that takes the source.
fn other_standard(failed: &Recipe, errors: &str) -> Option<OtherStandard> {
    let standards = failed.source.language.standards.as_ref()?;
    if !may_depend_on_standard(failed, errors) {
        return None;
    }
    let takes_it = |other: &&Standard| {
        let check = Recipe { goal: Goal::SyntaxCheck, ..under(failed, other.value) };
        matches!(check.compile(None), Ok(Compiled::Made(_)))
    };
    let others: Vec<&Standard> = other_standards(failed).collect();
    let found = others.chunks(cores()).find_map(|some| {
        let results = side_by_side(some, takes_it).ok()?;
        Some(some[results.iter().position(|&takes| takes)?])
    })?;
    let option = format!("{}={}", standards.option, found.value);
    Some(OtherStandard { name: found.name, option, value: found.value })
}

fn may_depend_on_standard(failed: &Recipe, errors: &str) -> bool {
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
    use crate::toolchain::languages::UNSAID;

    #[test]
    fn a_compiler_that_never_ends_is_stopped() {
        let language =
            Language { extensions: &["x"], compilers: &["sleep"], compile: &[&["10"]], ..UNSAID };
        let source =
            Source { language: Box::leak(Box::new(language)), path: "/a".into(), text: vec![] };
        let order = Order { source, role: Role::Helper, flags: vec![], includes: vec![] };
        let limits = Limits::generous(Duration::from_millis(200));
        let Build::Rejected(error) = order.build_within(limits).unwrap() else {
            panic!("it was not stopped");
        };
        assert_eq!(error.message, "sleep was stopped after 0.2 s");
    }
}
