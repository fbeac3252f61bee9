//! Finds a standard under which a rejected source compiles.

use super::spec::CompileSpec;
use super::{Cause, CompileError, compile};
use crate::parallel::{cores, parallel_map};
use crate::text::is_in_name;
use crate::toolchain::languages::language::{Standard, Standards};
use crate::toolchain::languages::messages;
use crate::toolchain::source::lexer::only_code;
use std::io::BufRead;

pub struct OtherStandard {
    pub name: &'static str,
    /// This option of the compiler chooses the standard.
    pub option: String,
    pub value: &'static str,
}

pub fn other_standards(spec: &CompileSpec) -> impl Iterator<Item = &'static Standard> {
    let in_use = spec.source.language.standards.iter().flat_map(|standards| standards.in_use);
    in_use.filter(|other| spec.standard.as_deref() != Some(other.value))
}

/// Finds the first standard that judges use and that takes the source. This may take several
/// compiles.
pub fn other_standard(error: &CompileError) -> Option<OtherStandard> {
    let standards = error.spec.source.language.standards.as_ref()?;
    if error.cause != Cause::Errors || !may_depend_on_standard(error, standards) {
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

/// The commonest errors must not wait for a compile under each of the other standards.
fn may_depend_on_standard(error: &CompileError, standards: &Standards) -> bool {
    let Some(first) = messages::first_error(&error.message) else { return false };
    let first = first.replace(['‘', '’'], "'");
    let has_changing_word =
        |code: &str| standards.changing_words.split(' ').any(|word| has_word(code, word));
    let unknown_name = messages::names_in(&first, standards.unknown_name).next();
    if unknown_name.is_none() && !standards.plain_slips.iter().any(|slip| first.contains(slip)) {
        return true;
    }
    // Old standards lack much of today's syntax.
    if error.spec.standard.as_deref() != Some(standards.preferred[0]) {
        return error.line().is_some() && !first.contains("undefined reference");
    }
    if let Some(name) = unknown_name {
        let count = |standard: &&str| count_in_code(&error.spec.under(standard), name);
        let counts = parallel_map(standards.oldest_and_newest, count).unwrap_or_default();
        return has_changing_word(name)
            || !matches!(counts[..], [Some(old), Some(new)] if old == new);
    }
    let line =
        error.spec.source.lines().into_iter().rfind(|line| Some(line.number) <= error.line());
    line.is_some_and(|line| has_changing_word(&line.code))
}

/// Counts a name in the preprocessed source. A misspelt one has the same count under
/// every standard, and one that a library gained or lost does not.
fn count_in_code(spec: &CompileSpec, name: &str) -> Option<usize> {
    let preprocessed = compile(&spec.with_goal(&["-E", "-P"]), &[]).ok()?.ok()?.stdout;
    let mut count: usize = 0;
    for line in preprocessed.reader(0).split(b'\n') {
        let line = line.ok()?;
        if String::from_utf8_lossy(&line).contains(name) {
            let code = only_code(&line, &spec.source.language.syntax);
            let words = code.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
            count += words.filter(|word| *word == name.as_bytes()).count();
        }
    }
    Some(count)
}

fn has_word(line: &str, word: &str) -> bool {
    let continues_a_name =
        |before: &str| word.starts_with(char::is_alphabetic) && before.ends_with(is_in_name);
    line.match_indices(word).any(|(at, _)| !continues_a_name(&line[..at]))
}
