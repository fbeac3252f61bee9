//! The judge's modules import one another in one direction only.

use crate::common::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Each import between two modules of one folder, as the paths of those modules.
fn imports(folder: &Path, edges: &mut BTreeSet<(PathBuf, PathBuf)>) {
    for file in list(folder) {
        if file.is_dir() {
            imports(&file, edges);
        } else if name(&file).ends_with(".rs") {
            let module =
                if name(&file) == "mod.rs" { folder.into() } else { file.with_extension("") };
            let text = read(&file);
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for statement in
                code.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap())
            {
                edges.extend(
                    targets(&module, statement).iter().filter_map(|to| siblings(&module, to)),
                );
            }
        }
    }
}

fn targets(module: &Path, statement: &str) -> Vec<PathBuf> {
    let (path, names) = statement.split_once("::{").unwrap_or((statement, ""));
    let target = path.split("::").fold(module.to_owned(), |so_far, word| match word {
        "crate" => repo("src/judge"),
        "super" => so_far.parent().unwrap().into(),
        _ => so_far.join(word),
    });
    names.split([',', '}']).map(|name| target.join(name.trim())).collect()
}

/// The two paths, each cut after the first part in which they differ.
fn siblings(from: &Path, to: &Path) -> Option<(PathBuf, PathBuf)> {
    let common = from.iter().zip(to).position(|(a, b)| a != b)?;
    Some((from.iter().take(common + 1).collect(), to.iter().take(common + 1).collect()))
}

#[test]
fn no_modules_import_one_another_in_a_circle() {
    let mut edges = BTreeSet::new();
    imports(&repo("src/judge"), &mut edges);
    assert!(edges.len() > 200, "only {} imports were found", edges.len());
    // An import of a module that imports nothing is in no circle, and so on upwards.
    loop {
        let importers: BTreeSet<PathBuf> = edges.iter().map(|(from, _)| from.clone()).collect();
        let before = edges.len();
        edges.retain(|(_, to)| importers.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert!(edges.is_empty(), "these imports lead into a circle: {edges:#?}");
}

#[test]
fn printing_imports_nothing_that_runs_a_program() {
    let mut edges = BTreeSet::new();
    imports(&repo("src/judge/judging"), &mut edges);
    let of_print = edges.iter().filter(|(from, _)| *from == repo("src/judge/judging/print"));
    let imported: Vec<&str> = of_print.map(|(_, to)| name(to)).collect();
    assert_eq!(imported, ["values"]);
}
