//! Options that a source gives in a comment, such as `// judge: --tolerance 1e-6`.

use super::args::{Args, Flag, Spec};
use super::options::{
    self, CHECKER, COMPARING_FLAGS, GENERATOR_FLAGS, HARMLESS_FLAGS, INCLUDE, JUDGING_FLAGS,
    REFERENCE, SANITIZING_FLAGS, SPACING_FLAGS,
};
use crate::error::{Context, Error, Result, fail};
use crate::terminal::{escape_path, note, say};
use crate::toolchain::{Source, is_source};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const MOST_OPTIONS: usize = 100;
const PATH_FLAGS: [Flag; 3] = [CHECKER, REFERENCE, INCLUDE];

const COMMENT: Spec = Spec {
    name: "test",
    summary: "",
    usage: "",
    details: "",
    flags: &[JUDGING_FLAGS, GENERATOR_FLAGS],
    takes_command: false,
    examples: &[],
};

/// Adds FILE's options to those that were typed, and says which it took.
pub fn merge_and_report(typed: &Args, is_built_in: bool, has_generator: bool) -> Result<Args> {
    let Some(file) = typed.operands.last().filter(|_| typed.command.is_none()).map(Path::new)
    else {
        return Ok(typed.clone());
    };
    let mut refused: Vec<&str> = Vec::new();
    let merged = merge(typed, file, |flag| {
        let is_fixed =
            is_built_in && !GENERATOR_FLAGS.contains(&flag) && !HARMLESS_FLAGS.contains(&flag);
        refused.extend(is_fixed.then_some(flag.name));
        !is_fixed && (has_generator || !GENERATOR_FLAGS.contains(&flag))
    })?;
    if !refused.is_empty() {
        let (file, refused) = (file.display(), refused.join(", "));
        note(format!("a built-in problem has its own rules, so {refused} in {file} is not used"));
    }
    let taken = merged.words_from_source(&[]);
    if !taken.is_empty() {
        say(format!("options from {}:{taken}", escape_path(file)))?;
    }
    Ok(merged)
}

/// The source's options follow the typed ones, unless a typed one overrides them.
pub fn merge(typed: &Args, file: &Path, mut is_wanted: impl FnMut(Flag) -> bool) -> Result<Args> {
    let mut merged = typed.clone();
    // What is wrong with any other FILE is said when it is built.
    if !is_source(file) || !file.is_file() {
        return Ok(merged);
    }
    let mut taken = Args::parse(&COMMENT, &[])?;
    for (line, comment) in Source::read(file)?.comment_lines() {
        let comment = String::from_utf8_lossy(comment);
        let Some(text) = options_in(&comment) else { continue };
        let mut take_line = || {
            for (flag, value) in parse(text)?.flags {
                if !typed.flags.iter().any(|&(given, _)| overrides(given, flag)) && is_wanted(flag)
                {
                    let is_path = PATH_FLAGS.contains(&flag);
                    taken.flags.push((
                        flag,
                        if is_path { locate(value.as_ref(), file)?.into() } else { value },
                    ));
                }
            }
            if taken.flags.len() > MOST_OPTIONS {
                return fail(format!("a source may give at most {MOST_OPTIONS} options"));
            }
            options::validate(&taken)
        };
        take_line().map_err(|error| at_line(error, file, line))?;
    }
    merged.flags.extend(taken.flags);
    Ok(merged)
}

/// An option must follow the label, since `// Judge: Codeforces` is a common header.
fn options_in(comment: &str) -> Option<&str> {
    let (label, text) = comment.split_once(':')?;
    let is_option = text.trim_start().strip_prefix("--")?.starts_with(char::is_alphabetic);
    (is_option && label.trim().eq_ignore_ascii_case("judge")).then_some(text)
}

fn parse(text: &str) -> Result<Args> {
    let mut words: Vec<OsString> = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    for character in text.chars() {
        if character.is_whitespace() && !is_quoted {
            words.extend(word.take().map(OsString::from));
        } else if character == '"' {
            is_quoted = !is_quoted;
            word.get_or_insert_default();
        } else {
            word.get_or_insert_default().push(character);
        }
    }
    if is_quoted {
        return fail("a double quote is not closed");
    }
    words.extend(word.map(OsString::from));
    let args = Args::parse(&COMMENT, &words)?;
    args.exactly([])?;
    Ok(args)
}

/// Libraries add up. Any other typed flag replaces its like, and the flags that it would clash with.
fn overrides(typed: Flag, written: Flag) -> bool {
    let are = |one: &[Flag], other: &[Flag]| {
        (one.contains(&typed) && other.contains(&written))
            || (other.contains(&typed) && one.contains(&written))
    };
    (typed == written && typed != INCLUDE)
        || are(&[CHECKER], &COMPARING_FLAGS)
        || are(&SPACING_FLAGS, &SPACING_FLAGS)
        || are(&SANITIZING_FLAGS, &SANITIZING_FLAGS)
}

fn locate(path: &Path, file: &Path) -> Result<PathBuf> {
    let home = env::var_os(if cfg!(windows) { "USERPROFILE" } else { "HOME" });
    let located = match (path.strip_prefix("~"), home) {
        (Ok(within), Some(home)) => Path::new(&home).join(within),
        _ => file.with_file_name("").join(path),
    };
    located.metadata().at(located.display())?;
    Ok(located)
}

/// The usage line of a command would not help here, so only the cause is kept.
fn at_line(error: Error, file: &Path, line: usize) -> Error {
    let Error::Message(message) = error else { return error };
    let cause = message.lines().next().unwrap_or_default();
    Error::Message(format!(
        "{}:{line}: {cause}\nA judge: comment takes the options that say how to judge and build, --args and --no-lean.",
        file.display()
    ))
}
