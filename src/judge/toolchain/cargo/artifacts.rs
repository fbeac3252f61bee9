//! Finds the crates that a source uses among cargo's messages about what it has built.

use super::json::Json;
use super::package::is_library;
use crate::store;
use crate::toolchain::compile::crates::Crate;
use crate::toolchain::languages::messages::prerequisites;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// A source calls a dependency by the name of its library, which only the fetched crate can tell.
pub struct Name {
    pub in_code: String,
    pub key: String,
    pub package_id: String,
}

pub fn is_users(package_id: &str) -> bool {
    package_id.contains("path+file:")
}

/// A crate that a macro uses is built a second time, for the compiler to run, and that one is not optimised.
fn artifact_of<'a>(name: &Name, built: &'a [Json]) -> Option<&'a Json> {
    let own = built
        .iter()
        .filter(|built| built["package_id"].is(&name.package_id) && is_library(&built["target"]));
    own.min_by_key(|built| built["profile"]["opt_level"].is("0"))
}

pub fn crate_of(name: &Name, built: &[Json]) -> Option<Crate> {
    let artifact = artifact_of(name, built)?;
    let is_own_script = |message: &Json| {
        message["reason"].is("build-script-executed") && message["package_id"].is(&name.package_id)
    };
    Some(Crate {
        name: name.in_code.clone(),
        root: artifact["target"]["src_path"]
            .text()
            .filter(|_| is_users(&name.package_id))
            .map(PathBuf::from),
        edition: artifact["target"]["edition"].text()?.into(),
        has_features: artifact["features"].texts().any(|feature| feature != "default"),
        has_build_script: built.iter().any(is_own_script),
    })
}

/// Cargo goes by the times of files, and misses an older one that is moved into place. So the contents of a
/// user's library are noted beside its build. Says whether they differ, and the build has been removed.
pub fn discard_if_stale(built: &Json) -> bool {
    let check = || {
        built["package_id"].text().filter(|id| is_users(id) && is_library(&built["target"]))?;
        let file = Path::new(built["filenames"].texts().next()?);
        let stem = file.file_stem()?.to_str()?;
        let list =
            file.with_file_name(stem.strip_prefix("lib").unwrap_or(stem)).with_extension("d");
        let inputs = prerequisites(fs::read_to_string(list).ok()?.lines().next()?)?;
        let digests: Vec<Option<u64>> =
            inputs.iter().map(|input| store::digest_of_file(input).ok()).collect();
        let (noted, contents) =
            (file.with_extension("contents"), store::key_of(digests).to_string());
        if built["fresh"].is("true") {
            return (fs::read_to_string(noted).ok() != Some(contents))
                .then(|| fs::remove_file(file));
        }
        let _ = store::write_whole(&noted, contents.as_bytes());
        None
    };
    check().is_some()
}

/// Gives the options by which rustc finds these crates, and all that they need.
pub fn options(names: &[&Name], built: &[Json]) -> Vec<String> {
    let files =
        |built: &Json| -> Vec<PathBuf> { built["filenames"].texts().map(PathBuf::from).collect() };
    let is_linkable = |file: &PathBuf| {
        file.extension().is_some_and(|end| {
            ["rlib", "rmeta", std::env::consts::DLL_EXTENSION].iter().any(|known| end == *known)
        })
    };
    let mut options: BTreeSet<String> = BTreeSet::new();
    for name in names {
        let own = artifact_of(name, built).into_iter().flat_map(files).filter(is_linkable);
        options.extend(own.map(|file| format!("--extern={}={}", name.in_code, file.display())));
    }
    let folders = built
        .iter()
        .filter(|built| is_library(&built["target"]))
        .flat_map(files)
        .map(|file| file.with_file_name(""));
    options.extend(folders.map(|folder| format!("-Ldependency={}", folder.display())));
    options.extend(
        built
            .iter()
            .flat_map(|script| script["linked_paths"].texts())
            .map(|path| format!("-L{path}")),
    );
    options.into_iter().collect()
}
