//! The judge's modules import one another in one direction only.

use crate::common::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each file's code, under a path such as `judging/check/mod`.
type Files = BTreeMap<String, String>;
type Imports = BTreeSet<(String, String)>;

const ROOMS: [&str; 6] = ["cli", "problems", "judging", "toolchain", "runner", "text"];
const FOR_PRINTING: [&str; 7] = [
    "judging/print/",
    "judging/snippet",
    "judging/values/",
    "toolchain/languages/",
    "terminal/",
    "text/",
    "error",
];

fn judge_files() -> Files {
    fn add(folder: &Path, within: &str, files: &mut Files) {
        for path in list(folder) {
            if path.is_dir() {
                add(&path, &format!("{within}{}/", name(&path)), files);
            } else if let Some(stem) =
                name(&path).strip_suffix(".rs").filter(|stem| *stem != "tests")
            {
                let text = read(&path);
                let code = text.split("test)]\nmod tests {").next().unwrap();
                let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
                // Within `mod name { ... }`, the first `super` only leads back to the file.
                let mut is_inner = false;
                let lines = lines.map(|line| {
                    is_inner =
                        (is_inner || (line.contains("mod ") && line.ends_with('{'))) && line != "}";
                    line.replacen("super::", "", is_inner.into())
                });
                files.insert(format!("{within}{stem}"), lines.collect::<Vec<_>>().join("\n"));
            }
        }
    }
    let mut files = Files::new();
    add(&repo("src/judge"), "", &mut files);
    files
}

/// Every path in the code, in a `use` or not, with the groups in braces written out.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let (mut paths, mut groups, mut path) = (Vec::new(), Vec::<Vec<&str>>::new(), Vec::new());
    for piece in code.split_inclusive(|next: char| !next.is_alphanumeric() && next != '_') {
        let (word, end) = piece.split_at(piece.char_indices().last().unwrap().0);
        if path.is_empty() && !word.is_empty() {
            path = groups.last().cloned().unwrap_or_default();
        }
        path.extend(Some(word).filter(|word| !word.is_empty()));
        match end {
            ":" => {}
            "{" if word.is_empty() && !path.is_empty() => groups.push(std::mem::take(&mut path)),
            _ => paths.push(std::mem::take(&mut path)),
        }
        if end == "}" {
            groups.pop();
        }
    }
    paths.retain(|path| path.len() > 1);
    paths
}

fn imports(files: &Files) -> Imports {
    let file_of = |module: &[&str]| {
        [module.join("/"), module.join("/") + "/mod"]
            .into_iter()
            .find(|file| files.contains_key(file))
    };
    let mut imports = Imports::new();
    for (file, code) in files {
        let module: Vec<&str> = file.split('/').filter(|part| *part != "mod").collect();
        for path in paths(code) {
            let mut target = module.clone();
            for word in path {
                match word {
                    "crate" => target.clear(),
                    "super" => drop(target.pop()),
                    _ => target.push(word),
                }
            }
            let imported = (1..=target.len()).rev().find_map(|length| file_of(&target[..length]));
            imports
                .extend(imported.filter(|other| other != file).map(|other| (file.clone(), other)));
        }
    }
    imports
}

/// An import counts between the two entries of the folder in which the two paths part.
fn circles(imports: &Imports) -> Imports {
    let entries = |(from, to): &(String, String)| {
        let common = from.split('/').zip(to.split('/')).take_while(|(a, b)| a == b).count();
        let entry = |path: &str| path.split('/').take(common + 1).collect::<Vec<_>>().join("/");
        (entry(from), entry(to))
    };
    let mut edges: Imports = imports.iter().map(entries).collect();
    // An import is in no circle unless others lead to it and on from it.
    loop {
        let (starts, ends): (BTreeSet<String>, BTreeSet<String>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| ends.contains(from) && starts.contains(to));
        if edges.len() == before {
            return edges;
        }
    }
}

fn faults(files: &Files) -> Vec<String> {
    let imports = imports(files);
    let mut faults: Vec<String> =
        circles(&imports).iter().map(|(from, to)| format!("circle: {from} imports {to}")).collect();
    let room = |file: &str| ROOMS.iter().position(|room| file.starts_with(room));
    for (from, to) in &imports {
        let is_upwards = room(from).zip(room(to)).is_some_and(|(from, to)| to < from);
        let is_for_printing = FOR_PRINTING.iter().any(|allowed| to.starts_with(allowed));
        let explains_aloud =
            from.starts_with("judging/explain/") && to.starts_with("judging/print/");
        if is_upwards || explains_aloud || (from.starts_with("judging/print/") && !is_for_printing)
        {
            faults.push(format!("layer: {from} imports {to}"));
        }
    }
    for (file, code) in files {
        let prints = paths(code).iter().any(|path| {
            path.contains(&"terminal") && ["say", "say_all", "note"].contains(path.last().unwrap())
        });
        if prints && file.starts_with("judging/") && !file.starts_with("judging/print/") {
            faults.push(format!("printing: {file}"));
        }
    }
    faults
}

#[test]
fn imports_point_one_way_and_only_print_prints() {
    assert_eq!(faults(&judge_files()), [""; 0]);
}

#[test]
fn each_kind_of_wrong_import_is_noticed() {
    let files = judge_files();
    for (file, planted, fault) in [
        ("judging/values/case", "pub use crate::judging::test::suite;", "circle"),
        ("judging/values/case", "fn f() {\n    use super::failure::Failure;\n}", "circle"),
        (
            "judging/values/case",
            "use crate::{error::Result, judging::{cases::{own, save}}};",
            "circle",
        ),
        ("judging/values/case", "fn f() { crate::judging::print::hints(&[]); }", "circle"),
        ("judging/check/compare", "use super::Check;", "circle"),
        ("judging/print/rows", "use crate::runner::run::Runner;", "layer"),
        ("judging/explain/mod", "use super::print;", "layer"),
        ("judging/test/suite", "use crate::terminal::{plural, say};", "printing"),
    ] {
        let mut changed = files.clone();
        *changed.get_mut(file).unwrap() += &format!("\n{planted}\n");
        assert!(faults(&changed).iter().any(|found| found.starts_with(fault)), "{planted}");
    }
}
