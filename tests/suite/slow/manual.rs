//! The examples in the README and the docs are what a terminal really shows.
#![cfg(target_os = "linux")]

use crate::common::*;
use std::path::Path;

/// Without the times and sizes, which differ from run to run.
fn steady(line: &str) -> String {
    let line = line.trim_end();
    if line.starts_with("compiled ") {
        return line.split(", ").next().unwrap().into();
    }
    let words: Vec<&str> = line.split_whitespace().collect();
    if !words.contains(&"ms") {
        return line.into();
    }
    let is_figure = |index: usize| {
        words.get(index + 1).is_some_and(|unit| *unit == "ms" || unit.starts_with("MiB"))
    };
    (0..words.len())
        .filter(|&index| !is_figure(index))
        .map(|index| words[index])
        .collect::<Vec<_>>()
        .join(" ")
}

/// "..." stands for any number of lines.
fn fits(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((first, rest)) if first == "  ..." => {
            (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..]))
        }
        Some((first, rest)) => printed.first() == Some(first) && fits(rest, &printed[1..]),
    }
}

#[test]
fn every_example_gives_its_output() {
    if !can_build("a.py") || !can_build("a.cpp") || !has("script") {
        return;
    }
    let mut replayed = 0;
    for page in
        list(repo("docs")).into_iter().filter(|path| path.is_file()).chain([repo("README.md")])
    {
        let folder = Folder::new();
        program("cp").arg("-r").arg(repo("docs/example/.")).arg(&folder.0).assert().success();
        let path = format!(
            "{}:{}",
            Path::new(JUDGE).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        for block in read(&page).split("```console\n$ ").skip(1) {
            let (command, shown) = block.split("```").next().unwrap().split_once('\n').unwrap();
            let mut terminal = program("script");
            terminal
                .args(["-qec", &format!("{command} 2>/dev/null"), "/dev/null"])
                .current_dir(&folder.0);
            terminal
                .envs([("PATH", path.as_str()), ("SHELL", "/bin/sh"), ("NO_COLOR", "1")])
                .env_remove("CXX");
            let printed = String::from_utf8(terminal.output().unwrap().stdout).unwrap();
            let [shown_lines, printed_lines] =
                [shown, &printed].map(|text| text.lines().map(steady).collect::<Vec<_>>());
            assert!(fits(&shown_lines, &printed_lines), "{}: {command}\n{printed}", name(&page));
            replayed += 1;
        }
    }
    assert!(replayed >= 9, "only {replayed} examples were found");
}
