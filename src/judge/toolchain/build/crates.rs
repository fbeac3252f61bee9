//! Gives a Rust source in a Cargo package the crates that it needs. rustc says which those are.

use super::request::BuildRequest;
use crate::error::Result;
use crate::text::is_in_name;
use crate::toolchain::cargo::{Package, StandIn, nearest_manifest};
use crate::toolchain::compile::{Cause, CompileError, Compiled};
use crate::toolchain::source::Source;
use crate::toolchain::source::lexer::only_code;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Linking {
    /// The user's libraries are linked too, and a crate that the source seems to use is taken at once.
    Quick,
    /// Only the crates that rustc misses are linked.
    Exact,
    /// Works like `Exact`, with only the crates that an online judge could have.
    NoLibraries,
}

/// Gives what `build` makes of the request, with crates added for as long as that helps.
pub fn build<T>(
    request: &BuildRequest,
    linking: Linking,
    build: impl Fn(&BuildRequest) -> Result<Compiled<T>>,
) -> Result<Compiled<T>> {
    let source = &request.source;
    let Some(manifest) = nearest_manifest(source) else {
        return build(request);
    };
    let mut wanted =
        if linking == Linking::Quick { likely_crates(source, &manifest) } else { BTreeSet::new() };
    let mut last_error: Option<Box<CompileError>> = None;
    if wanted.is_empty() {
        match build(request)? {
            Err(error) if error.cause == Cause::Errors => {
                wanted.extend(source.missed_crates(&error.message).map(String::from));
                last_error = Some(error);
            }
            built => return Ok(built),
        }
    }
    // A plain slip is CE even where cargo does not work.
    let package = Package::of(&source.path, &manifest)
        .or_else(|error| if wanted.is_empty() { Ok(None) } else { Err(error) })?;
    let Some(package) = package else {
        return last_error.map_or_else(|| build(request), |error| Ok(Err(error)));
    };
    let mut request = request.clone();
    let usual_edition = source.language.standards.as_ref().map(|standards| standards.preferred[0]);
    if let Some(edition) = package
        .edition
        .as_ref()
        .filter(|edition| usual_edition != Some(edition) && !request.has_chosen_standard())
    {
        request.standard = Some(edition.clone());
        last_error = None;
    }
    let mut linked: BTreeSet<String> = BTreeSet::new();
    loop {
        let stand_in = if wanted.is_empty() { None } else { StandIn::of(&package, &wanted)? };
        let is_known = |name: &&String| {
            stand_in
                .as_ref()
                .is_some_and(|stand_in| stand_in.knows(name, linking != Linking::NoLibraries))
        };
        let known: BTreeSet<String> = wanted.iter().filter(is_known).cloned().collect();
        if let Some(stand_in) = stand_in.filter(|_| known != linked) {
            match stand_in.build(&known)? {
                Ok(crates) => request.crates = Some(crates),
                Err(errors) => return Ok(Err(slip_in_a_library(&request, errors))),
            }
            linked = known;
        } else if let Some(error) = last_error {
            return Ok(Err(error));
        }
        match build(&request)? {
            Err(error) => {
                wanted.extend(source.missed_crates(&error.message).map(String::from));
                last_error = Some(error);
            }
            built => return Ok(built),
        }
    }
}

fn slip_in_a_library(request: &BuildRequest, message: String) -> Box<CompileError> {
    let spec = request.toolchains_of_whole().swap_remove(0);
    CompileError { message, warnings: Vec::new(), cause: Cause::Library, spec }.into()
}

/// Lists the names that begin a path in the source, and that the manifest has too. This only saves the
/// compile that would miss them.
fn likely_crates(source: &Source, manifest: &Path) -> BTreeSet<String> {
    let manifest = fs::read_to_string(manifest).unwrap_or_default().replace('-', "_");
    let code =
        String::from_utf8_lossy(&only_code(&source.text, &source.language.syntax)).into_owned();
    let is_crate = |name: &&str| {
        let begins_a_path = |(at, _): (usize, &str)| {
            !code[..at].ends_with(|last: char| last == ':' || is_in_name(last))
        };
        let is_something_else =
            code.contains(&format!("mod {name}")) || code.contains(&format!("::{name};"));
        code.match_indices(&format!("{name}::")).any(begins_a_path) && !is_something_else
    };
    // A crate's library often lacks the ending of its name, as ac_library does.
    let listed = manifest.split(|next| !is_in_name(next)).map(|name| name.trim_end_matches("_rs"));
    let names: BTreeSet<&str> = listed
        .filter(|name| {
            name.starts_with(char::is_lowercase)
                && !["std", "core", "alloc", "crate"].contains(name)
        })
        .collect();
    names.into_iter().filter(is_crate).map(String::from).collect()
}
