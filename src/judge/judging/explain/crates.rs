//! Tells a Rust contestant how to judge a program that uses crates, which the judge does not fetch.

use crate::judging::values::Hint;
use crate::terminal::escape;
use crate::toolchain::Source;
use crate::toolchain::languages::language::Patterns;
use crate::toolchain::languages::messages::names_in;
use std::collections::BTreeSet;

/// rustc says these things of any first part of a path that it does not know.
const UNRESOLVED: Patterns = &[
    ("unlinked crate `", "`"),
    ("undeclared crate or module `", "`"),
    ("can't find crate for `", "`"),
    ("no external crate `", "`"),
];
/// With these words rustc offers a name that it has, so the source has a slip.
const CORRECTIONS: [&str; 3] = ["similar name", "similar path", "consider importing"];
/// These are often used by their full paths, with no `use`.
const WELL_KNOWN: [&str; 6] = ["proconio", "rand", "itertools", "num", "ac_library", "text_io"];

pub fn hint(source: &Source, errors: &str, is_helper: bool) -> Option<Hint> {
    let mut crates: BTreeSet<&str> = BTreeSet::new();
    for error in errors.split("\nerror") {
        let is_slip = CORRECTIONS.iter().any(|words| error.contains(words));
        let is_imported = |name: &str| {
            ["use", "crate"].iter().any(|word| source.mentions(&format!("{word} {name}")))
        };
        let is_module = |name: &str| source.folder().join(name).with_extension("rs").exists();
        let is_crate = |name: &&str| {
            WELL_KNOWN.contains(name) || (!is_slip && is_imported(name) && !is_module(name))
        };
        crates.extend(names_in(error, UNRESOLVED).filter(is_crate));
    }
    if crates.is_empty() {
        return None;
    }
    let flags: String = crates.iter().map(|name| format!("--extern {} ", escape(name))).collect();
    let names = escape(Vec::from_iter(crates).join(", "));
    let program = match source.identifier() {
        Some(name) if source.folder().ends_with("bin") => format!("target/release/{name}"),
        _ => "target/release/NAME".into(),
    };
    let route = if is_helper {
        format!("give the built executable {program} in place of this source.")
    } else {
        format!(
            "add --flags \"{flags}-L target/release/deps\" to this command.\n\
             Or judge the program that cargo built: judge test CASES -- {program}"
        )
    };
    let text = format!(
        "this needs {names}, and the judge fetches no crates.\n\
         Go to the folder of your Cargo.toml, and run cargo build --release.\nThen {route}"
    );
    Some(Hint::labelled("Hint:", text))
}
