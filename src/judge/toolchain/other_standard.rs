//! Finds a standard under which a rejected source compiles.

use super::compile::{Cause, CompileError, compile};
use super::languages::Standard;
use super::messages;
use super::spec::CompileSpec;
use crate::parallel::{cores, parallel_map};

pub struct OtherStandard {
    pub name: &'static str,
    /// The compiler's option that chooses it.
    pub option: String,
    pub(super) value: &'static str,
}

pub(super) fn other_standards(spec: &CompileSpec) -> impl Iterator<Item = &'static Standard> {
    let in_use = spec.source.language.standards.iter().flat_map(|standards| standards.in_use);
    in_use.filter(|other| spec.standard.as_deref() != Some(other.value))
}

/// The first standard that judges use and that takes the source. This may take several compiles.
pub fn other_standard(error: &CompileError) -> Option<OtherStandard> {
    let standards = error.spec.source.language.standards.as_ref()?;
    if error.cause != Cause::Errors || !may_depend_on_standard(error) {
        return None;
    }
    let takes_it = |other: &&Standard| {
        let check = error.spec.under(other.value).with_goal(standards.check_syntax);
        matches!(compile(&check, &[]), Ok(Ok(_)))
    };
    let others: Vec<&Standard> = other_standards(&error.spec).collect();
    let found = others.chunks(cores()).find_map(|some| {
        let results = parallel_map(some, takes_it).ok()?;
        Some(some[results.iter().position(|&takes| takes)?])
    })?;
    let option = format!("{}={}", standards.option, found.value);
    Some(OtherStandard { name: found.name, option, value: found.value })
}

fn may_depend_on_standard(error: &CompileError) -> bool {
    let Some(standards) = &error.spec.source.language.standards else { return false };
    let Some(first) = messages::first_error(&error.message) else { return false };
    if !standards.plain_slips.iter().any(|slip| first.contains(slip)) {
        return true;
    }
    // Old standards lack much of today's syntax.
    if error.spec.standard.as_deref() != Some(standards.preferred[0]) {
        return error.line().is_some() && !first.contains("undefined reference");
    }
    let lines = error.spec.source.code_lines();
    let line = error.line().and_then(|line| lines.get(line.checked_sub(1)?));
    line.is_some_and(|line| standards.changing_words.iter().any(|word| has_word(line, word)))
}

fn has_word(line: &str, word: &str) -> bool {
    let continues_a_name = |before: &str| {
        word.starts_with(char::is_alphabetic)
            && before.ends_with(|last: char| last.is_alphanumeric() || last == '_')
    };
    line.match_indices(word).any(|(at, _)| !continues_a_name(&line[..at]))
}
