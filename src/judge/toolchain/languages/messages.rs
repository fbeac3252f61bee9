//! Reads what a compiler said.

use super::language::{Language, Patterns, Words};
use super::location::Location;
use crate::text::is_in_name;
use std::path::PathBuf;

/// Finds the place in the user's files that a line of a message names.
pub type Locate<'a> = &'a dyn Fn(&str) -> Option<Location>;

#[derive(Clone)]
pub struct Warning {
    pub location: Location,
    /// This line of the source leads to a location that lies in another file.
    pub called_from: Option<usize>,
    pub text: String,
    pub kind: WarningKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WarningKind {
    /// It usually means a bug, even if the program passes.
    Bug,
    /// The user's flags asked for it.
    Asked,
}

/// Finds the line number in the first `file:LINE` of `text`.
pub fn line_in(text: &str, file: &str) -> Option<usize> {
    text.match_indices(file).find_map(|(at, _)| {
        let is_longer_name = text[..at].ends_with(is_in_name);
        let after = text[at + file.len()..].strip_prefix(':').filter(|_| !is_longer_name)?;
        after.split(|next: char| !next.is_ascii_digit()).next()?.parse().ok()
    })
}

fn warning_in(line: &str) -> Option<&str> {
    // Indented lines quote the source.
    let (_, text) = line.split_once("warning: ").or(line.split_once("Warning: "))?;
    (!line.starts_with(char::is_whitespace)).then_some(text)
}

/// Finds the warnings about the user's files that are worth showing. Unless the user asked for more, a line
/// has one at most.
pub fn warnings(
    stderr: &str,
    language: &Language,
    locate: Locate,
    flags: &[String],
) -> Vec<Warning> {
    let stderr = stderr.replace(['‘', '’'], "'");
    let lines: Vec<&str> = stderr.lines().collect();
    let mut found: Vec<Warning> = Vec::new();
    let mut harmless_line: Option<Location> = None;
    for (index, said) in lines.iter().enumerate() {
        let Some(text) = warning_in(said) else { continue };
        // The next line gives the place for rustc, and quotes the source for the others.
        let next = lines.get(index + 1).copied().unwrap_or_default();
        let place = if next.trim_start().starts_with("-->") { next } else { said };
        let Some(location) = locate(place).or_else(|| unset_variable(&lines, index, locate)) else {
            continue;
        };
        let has = |words: &&str| text.contains(words);
        let is_harmless =
            |entry: &Words| entry.iter().all(|words| has(words) || next.contains(words));
        // A conversion that the compiler does not know leaves it with an argument to spare.
        let follows_from_harmless =
            harmless_line.as_ref() == Some(&location) && has(&"too many arguments");
        let kind = if is_asked_for(text, language, flags) {
            WarningKind::Asked
        } else if follows_from_harmless || language.harmless_warnings.iter().any(is_harmless) {
            harmless_line = Some(location);
            continue;
        } else if language.bug_warnings.iter().any(has) {
            WarningKind::Bug
        } else {
            continue;
        };
        let text = text.rsplit_once(" [-W").map_or(text, |(words, _)| words);
        let repeats = |earlier: &Warning| {
            earlier.location == location
                && (earlier.text == text || (earlier.kind == kind && kind != WarningKind::Asked))
        };
        if !found.iter().any(repeats) {
            let called_from = callers(&lines[..index])
                .filter_map(locate)
                .find(|caller| caller.file.is_none() && location.file.is_some());
            found.push(Warning {
                location,
                called_from: called_from.map(|caller| caller.line),
                text: text.into(),
                kind,
            });
        }
    }
    found
}

/// Gives the lines that say how the compiler came to the warning after these, the innermost first.
fn callers<'a>(before: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let context = before
        .iter()
        .rev()
        .take_while(|line| warning_in(line).is_none() && !line.contains(" note: "));
    let callers: Vec<&str> =
        context.copied().filter(|line| line.contains(" from ") && !line.contains(" | ")).collect();
    let (includes, calls): (Vec<&str>, Vec<&str>) = callers
        .into_iter()
        .rev()
        .partition(|line| !line.contains("inlined from") && !line.contains("required from"));
    calls.into_iter().chain(includes)
}

/// GCC warns of an unset variable where the library uses it, as in `<ostream>`. The lines before that
/// warning say which of the user's lines called the library, and those after it where the variable
/// is declared.
fn unset_variable(lines: &[&str], warning: usize, locate: Locate) -> Option<Location> {
    let mut after = lines[warning + 1..].iter().take_while(|line| warning_in(line).is_none());
    let note = after.find(|line| line.contains(" note: "))?;
    let is_unset = lines[warning].ends_with("uninitialized]") && note.contains("declared here");
    let declared = locate(note).filter(|_| is_unset)?;
    callers(&lines[..warning])
        .filter(|line| line.contains("inlined from"))
        .find_map(locate)
        .or(Some(declared))
}

/// Says whether the flag only turns warnings on or off.
pub fn is_about_warnings(flag: &str) -> bool {
    ["-W", "-Xlint", "-pedantic"].iter().any(|start| flag.starts_with(start)) && !flag.contains(',')
}

/// One flag may turn on many warnings. So all count as asked for, but for those that the judge's own
/// options often bring, which must be named.
fn is_asked_for(text: &str, language: &Language, flags: &[String]) -> bool {
    let is_ours = language.noisy_warnings.iter().any(|words| text.contains(words));
    let mut asking =
        flags.iter().filter(|flag| is_about_warnings(flag) && !flag.starts_with("-Wno-"));
    asking.any(|flag| !is_ours || flag == "-Wall" || text.contains(flag.as_str()))
}

/// Finds the first error with its place, which for rustc is on a line of its own.
pub fn first_error(errors: &str) -> Option<&str> {
    let at = ["error:", "error[", "undefined reference"]
        .iter()
        .filter_map(|word| errors.find(word))
        .min()?;
    let from_its_line = &errors[errors[..at].rfind('\n').map_or(0, |end| end + 1)..];
    let mut lines = from_its_line.split_inclusive('\n');
    let first = lines.next()?;
    let pointer = lines.next().filter(|next| next.trim_start().starts_with("-->"));
    Some(&from_its_line[..first.len() + pointer.map_or(0, str::len)])
}

/// Finds each piece of `text` that stands between the two halves of one of the patterns.
pub fn names_in(text: &str, patterns: Patterns) -> impl Iterator<Item = &str> {
    patterns.iter().flat_map(move |&(before, after)| {
        text.split(before).skip(1).filter_map(move |rest| Some(rest.split_once(after)?.0))
    })
}

/// A heading such as "In function" belongs to whatever comes next.
fn is_heading(line: &str) -> bool {
    [": In ", "In file included", "At top level:", "At global scope:"]
        .iter()
        .any(|words| line.contains(words))
        && !line.starts_with(char::is_whitespace)
}

/// An older GCC remarks on the `-Wno-` options that only a newer one knows.
fn is_about_our_options(line: &str) -> bool {
    line.starts_with("cc1") && line.contains("-Wno-")
}

/// The linker does not call its errors by that name.
fn is_error(line: &str) -> bool {
    let has_the_word =
        line.to_lowercase().contains("error") || line.contains("undefined reference");
    has_the_word && !line.starts_with(char::is_whitespace)
}

/// Warnings could push the first error off the screen.
pub fn without_warnings(stderr: &str) -> String {
    let mut kept = String::new();
    let mut in_warning = false;
    let mut heading = String::new();
    for line in stderr.split_inclusive('\n') {
        if warning_in(line).is_some() || is_about_our_options(line) {
            in_warning = true;
            heading.clear();
        } else if is_heading(line) {
            in_warning = false;
            kept += &std::mem::replace(&mut heading, line.into());
        } else if !in_warning || is_error(line) {
            in_warning = false;
            kept += &std::mem::take(&mut heading);
            kept += line;
        }
    }
    if kept.is_empty() { stderr.into() } else { kept }
}

/// Lists the files on which the first rule of a makefile depends.
pub fn prerequisites(makefile: &str) -> Option<Vec<PathBuf>> {
    // rustc notes in a comment each environment variable that the source reads.
    if makefile.contains("\n# env-dep") {
        return None;
    }
    let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = format!("{} ", joined.lines().next()?);
    let list = rule.split_once(": ")?.1.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    Some(list.split_ascii_whitespace().map(|file| file.replace('\0', " ").into()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_rule_with_odd_names() {
        let rule = "C:\\b\\main.exe: a.c my\\ lib/x\\#1.h \\\r\n C:\\y$$.h\nz.h:\n";
        assert_eq!(
            prerequisites(rule).unwrap(),
            ["a.c", "my lib/x#1.h", "C:\\y$.h"].map(PathBuf::from)
        );
        assert!(prerequisites("main:\n").unwrap().is_empty());
    }
}
