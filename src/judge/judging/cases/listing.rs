//! Lists the files under a folder. What cannot be examined is an error, as it may be a case.

use crate::error::{Context, Result};
use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

/// In a Kattis package, these folders under `data` hold cases.
const KATTIS_GROUPS: [&str; 2] = ["sample", "secret"];
/// These folders of a Kattis package test the package's own programs.
const KATTIS_OWN: &[&str] =
    &["invalid_input", "invalid_inputs", "invalid_output", "invalid_answer", "valid_output", "bad"];
/// Each row has the file that marks a kind of package, and the entries beside it that are not
/// cases.
const PACKAGES: [(&str, &[&str]); 2] = [
    (
        "problem.xml",
        &["files", "scripts", "solutions", "statements", "statement-sections", "stresses", "tags"],
    ),
    ("info.toml", &["gen", "sol", "hash.json"]),
];
/// Polygon's tests of its own programs are known by these names alone.
const OWN_TESTS: [&str; 2] = ["checker-tests", "validator-tests"];
const LEFTOVER_ENDINGS: [&str; 6] =
    ["~", ".bak", ".orig", ".swp", ".crdownload", "zone.identifier"];

pub struct Entry {
    /// The path is relative to the folder that was listed.
    pub path: Box<Path>,
    pub is_regular: bool,
    pub is_in_kattis_package: bool,
    /// The file is no input here, like one in a Kattis package's `data` that is in no group of cases.
    pub is_stray: bool,
}

impl Entry {
    pub fn plain(path: &Path) -> Entry {
        Entry { path: path.into(), is_regular: true, is_in_kattis_package: false, is_stray: false }
    }
}

/// Each folder is searched once, however many links lead to it. Leftovers, and the files of a
/// package that are not its tests, are left out.
pub fn files(root: &Path) -> Result<Vec<Entry>> {
    let real_root = root.canonicalize().at(root.display())?;
    let mut files = Vec::new();
    let mut searched: BTreeSet<PathBuf> = BTreeSet::new();
    let mut waiting = VecDeque::from([PathBuf::new()]);
    while let Some(within) = waiting.pop_front() {
        let folder = root.join(&within);
        let real = folder.canonicalize().at(folder.display())?;
        if !searched.insert(real.clone()) {
            continue;
        }
        let data = real.ancestors().find(|folder| is_kattis_data(folder));
        let is_in_kattis_package = data.is_some();
        let is_stray = data.is_some_and(|data| {
            let is_in_a_group =
                KATTIS_GROUPS.iter().any(|group| real.starts_with(data.join(group)));
            // A folder that the user named counts in any case.
            data.starts_with(&real_root) && !is_in_a_group
        });
        for name in without_packages_own(&real, sorted_names(&folder)?) {
            let path = folder.join(&name);
            let metadata = path.metadata().at(path.display())?;
            let within = within.join(name);
            if !metadata.is_dir() {
                files.push(Entry {
                    path: within.into(),
                    is_regular: metadata.is_file(),
                    is_in_kattis_package,
                    is_stray,
                });
            } else if path.is_symlink() {
                // A link waits until last, so that a folder goes by its own name if it has one
                // here.
                waiting.push_back(within);
            } else {
                waiting.push_front(within);
            }
        }
    }
    Ok(files)
}

pub fn sorted_names(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder).at(folder.display())? {
        let name = entry.at(folder.display())?.file_name();
        if !is_leftover(&name.to_string_lossy()) {
            names.push(name.into());
        }
    }
    names.sort_unstable();
    Ok(names)
}

/// Editors and downloads leave such files beside the real ones, as macOS puts `._1.in` in archives.
fn is_leftover(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || LEFTOVER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn is_in_kattis_package(folder: &Path) -> bool {
    folder.canonicalize().is_ok_and(|real| real.ancestors().any(is_kattis_data))
}

fn is_kattis_data(folder: &Path) -> bool {
    let package = folder.parent().filter(|_| folder.ends_with("data")).unwrap_or(folder);
    package.join("problem.yaml").exists()
        && KATTIS_GROUPS.iter().any(|group| folder.join(group).is_dir())
}

fn without_packages_own(folder: &Path, mut names: Vec<PathBuf>) -> Vec<PathBuf> {
    if is_kattis_data(&folder.join("data")) {
        return vec!["data".into()];
    }
    let mut own: Vec<&str> = OWN_TESTS.to_vec();
    if is_kattis_data(folder) {
        own.extend(KATTIS_OWN);
    }
    let packages = PACKAGES.iter().filter(|(mark, _)| names.contains(&mark.into()));
    own.extend(packages.flat_map(|(_, entries)| *entries));
    names.retain(|name| own.iter().all(|own| name != Path::new(own)));
    names
}
