//! Finds the crates that a source uses among cargo's messages about what it has built.

use super::json::Json;
use super::package::is_library;
use crate::toolchain::compile::crates::Crate;
use std::collections::BTreeSet;
use std::path::PathBuf;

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
pub fn artifact_of<'a>(name: &Name, built: &'a [Json]) -> Option<&'a Json> {
    let own = built
        .iter()
        .filter(|built| built["package_id"].is(&name.package_id) && is_library(&built["target"]));
    own.min_by_key(|built| built["profile"]["opt_level"].is("0"))
}

pub fn crate_of(name: &Name, built: &Json) -> Crate {
    Crate {
        name: name.in_code.clone(),
        root: built["target"]["src_path"]
            .text()
            .filter(|_| is_users(&name.package_id))
            .map(PathBuf::from),
        has_features: built["features"].texts().any(|feature| feature != "default"),
    }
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
