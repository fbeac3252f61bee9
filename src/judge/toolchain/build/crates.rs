//! Gives a Rust source in a Cargo package the crates that it needs. rustc says which those are.

use super::executable;
use super::request::{BuildRequest, Purpose};
use crate::error::Result;
use crate::text::is_in_name;
use crate::toolchain::cargo::{Linked, Package, StandIn};
use crate::toolchain::compile::crates::Crates;
use crate::toolchain::compile::{Cause, CompileError, Compiled};
use crate::toolchain::program::Executable;
use crate::toolchain::source::Source;
use crate::toolchain::source::lexer::only_code;
use std::collections::BTreeSet;

/// Adds crates for as long as the compiler misses new ones.
pub fn build(request: &BuildRequest) -> Result<Compiled<Executable>> {
    let (source, mut linked) = (&request.source, request.clone());
    let may_guess = matches!(request.purpose, Purpose::Run | Purpose::RunAndSanitize);
    let guessed = request.package.iter().filter(|_| may_guess);
    let mut wanted: BTreeSet<String> =
        guessed.flat_map(|package| likely_crates(source, package)).collect();
    // The guess may be wrong, so cargo's trouble counts only once a crate is missed.
    let mut of_wanted = built_crates(request, &wanted);
    if let Ok(Ok(crates)) = &of_wanted {
        linked.crates = crates.clone();
    }
    loop {
        let error = match executable::build(&linked)? {
            Err(error) if error.cause == Cause::Errors => error,
            built => return Ok(built),
        };
        let missed: BTreeSet<String> =
            source.missed_crates(&error.message).map(String::from).collect();
        if missed.is_empty() {
            return Ok(Err(error));
        } else if request.package.is_none() {
            return Package::of(source).map(|_| Err(error));
        } else if !missed.is_subset(&wanted) {
            wanted.extend(missed);
            of_wanted = built_crates(request, &wanted);
        }
        let count = |crates: &Option<Crates>| crates.as_ref().map_or(0, |crates| crates.used.len());
        match of_wanted? {
            Ok(crates) if count(&crates) > count(&linked.crates) => linked.crates = crates,
            // The missed name is no crate, so another compile would fail alike.
            Ok(_) => return Ok(Err(error)),
            Err(message) => {
                let (warnings, cause) = (Vec::new(), Cause::Library);
                return Ok(Err(CompileError { message, warnings, cause, ..*error }.into()));
            }
        }
        of_wanted = Ok(Ok(linked.crates.clone()));
    }
}

fn built_crates(request: &BuildRequest, wanted: &BTreeSet<String>) -> Result<Linked> {
    let package = request.package.as_ref().filter(|_| !wanted.is_empty());
    let Some(stand_in) = package.map(|package| StandIn::of(package, wanted)).transpose()?.flatten()
    else {
        return Ok(Ok(None));
    };
    let is_at_hand =
        |name: &&String| request.purpose != Purpose::CheckAlone || !stand_in.is_users(name);
    stand_in.build(&wanted.iter().filter(is_at_hand).cloned().collect(), &BTreeSet::new())
}

/// Lists the dependencies whose names begin a path in the source. This only saves the compile that would
/// miss them.
fn likely_crates(source: &Source, package: &Package) -> Vec<String> {
    let code =
        String::from_utf8_lossy(&only_code(&source.text, &source.language.syntax)).into_owned();
    let is_crate = |name: &String| {
        let begins_a_path = |(at, _): (usize, &str)| {
            !code[..at].ends_with(|last: char| last == ':' || is_in_name(last))
        };
        let is_something_else =
            code.contains(&format!("mod {name}")) || code.contains(&format!("::{name};"));
        code.match_indices(&format!("{name}::")).any(begins_a_path) && !is_something_else
    };
    // A crate's library often lacks the ending of its name, as ac_library does.
    let keys = package.dependencies.iter().map(|dependency| dependency.key.replace('-', "_"));
    keys.flat_map(|key| [key.trim_end_matches("_rs").into(), key]).filter(is_crate).collect()
}
