//! The two settings of a workspace that no command of cargo's prints, and that are read from its manifest.

use super::package::{MANIFEST, Package};
use crate::text::is_in_name;
use std::fs;
use std::path::Path;

/// Gives a `[workspace]` table that resolves as the package's does, and the `[patch]` tables.
pub fn tables(package: &Package) -> String {
    let manifest = fs::read_to_string(package.workspace.join(MANIFEST)).unwrap_or_default();
    let root = package.workspace.join("").display().to_string().replace('\\', "/");
    let mut resolver = match package.root_edition.as_deref() {
        None | Some("2015" | "2018") => "1",
        Some("2021") => "2",
        Some(_) => "3",
    };
    let (mut patches, mut table) = (String::new(), "");
    for line in manifest.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
        table = line.strip_prefix('[').map_or(table, str::trim_start);
        if table.starts_with("patch") {
            let path = value_of("path", line).filter(|path| Path::new(path).is_relative());
            let (before, path) = line.split_at(line.len() - path.map_or(0, str::len));
            patches += &[before, if path.is_empty() { "" } else { &root }, path, "\n"].concat();
        } else if ["package]", "workspace]"].iter().any(|name| table.starts_with(name)) {
            resolver =
                value_of("resolver", line).and_then(|rest| rest.get(..1)).unwrap_or(resolver);
        }
    }
    format!("[workspace]\nresolver = \"{resolver}\"\n{patches}")
}

/// Gives the rest of the line, from the start of the string that is assigned to this key.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let mut places = line.match_indices(key).filter(|&(at, _)| !line[..at].ends_with(is_in_name));
    places.find_map(|(at, _)| {
        line[at + key.len()..]
            .trim_start()
            .strip_prefix('=')?
            .trim_start()
            .strip_prefix(['"', '\''])
    })
}
