//! Lists the files under a folder. What cannot be examined is an error, as it may be a case.

use crate::error::{Context, Result};
use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

/// In a Kattis package, the folders under `data` that hold cases.
const KATTIS_GROUPS: [&str; 2] = ["sample", "secret"];

pub struct Entry {
    /// Within the folder.
    pub path: Box<Path>,
    pub is_regular: bool,
    pub is_in_kattis_package: bool,
}

/// Each folder is searched once, however many links lead to it. Hidden files are left out.
pub fn files(root: &Path) -> Result<Vec<Entry>> {
    let mut files = Vec::new();
    let mut searched: BTreeSet<PathBuf> = BTreeSet::new();
    let mut waiting = VecDeque::from([PathBuf::new()]);
    while let Some(within) = waiting.pop_front() {
        let folder = root.join(&within);
        let real = folder.canonicalize().at(folder.display())?;
        if !searched.insert(real.clone()) {
            continue;
        }
        let is_in_kattis_package = real.ancestors().any(is_kattis_data);
        let only = kattis_contents(&real);
        for name in sorted_names(&folder)? {
            if only.is_some_and(|only| only.iter().all(|wanted| name != Path::new(wanted))) {
                continue;
            }
            let path = folder.join(&name);
            let metadata = path.metadata().at(path.display())?;
            let within = within.join(name);
            if !metadata.is_dir() {
                files.push(Entry {
                    path: within.into(),
                    is_regular: metadata.is_file(),
                    is_in_kattis_package,
                });
            } else if path.is_symlink() {
                // Last, so that a folder goes by its own name if it has one here.
                waiting.push_back(within);
            } else {
                waiting.push_front(within);
            }
        }
    }
    Ok(files)
}

fn sorted_names(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder).at(folder.display())? {
        let name = entry.at(folder.display())?.file_name();
        // Such as the ._1.in that macOS puts in archives.
        if !name.as_encoded_bytes().starts_with(b".") {
            names.push(name.into());
        }
    }
    names.sort_unstable();
    Ok(names)
}

fn is_kattis_data(folder: &Path) -> bool {
    let package = folder.parent().filter(|_| folder.ends_with("data")).unwrap_or(folder);
    package.join("problem.yaml").exists()
        && KATTIS_GROUPS.iter().any(|group| folder.join(group).is_dir())
}

/// The only entries that count, if this is a Kattis package or its `data`.
fn kattis_contents(folder: &Path) -> Option<&'static [&'static str]> {
    if is_kattis_data(&folder.join("data")) {
        Some(&["data"])
    } else if is_kattis_data(folder) {
        Some(&KATTIS_GROUPS)
    } else {
        None
    }
}
