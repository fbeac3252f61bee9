//! Each solution file is exactly what is pasted into a judge.

mod common;

use common::*;

fn source(file: &str) -> String {
    read(repo("src/solutions").join(file))
}

#[test]
fn solutions_are_short_plain_ascii() {
    for (file, most_lines) in
        [("hdu2514.rs", 130), ("hdu2514.c", 70), ("lanqiao.rs", 70), ("lanqiao.c", 70)]
    {
        let text = source(file);
        assert!(text.is_ascii(), "{file}");
        assert!(text.lines().count() <= most_lines, "{file} is too long");
        for banned in
            ["unsafe", "#[test]", "cfg(test)", "extern ", "mod ", "include!", "#include \""]
        {
            assert!(!text.contains(banned), "{file} has {banned}");
        }
        let mut imports = text.lines().filter(|line| line.trim_start().starts_with("use "));
        assert!(imports.all(|line| line.contains("use std::")), "{file}");
    }
}

#[test]
fn solutions_hold_no_result() {
    for file in ["hdu2514.rs", "hdu2514.c", "lanqiao.rs", "lanqiao.c"] {
        let digits: String = source(file).chars().filter(char::is_ascii_digit).collect();
        for result in ["1580", "25863147", "26854137", "73145862", "74136852"] {
            assert!(!digits.contains(result), "{file} has {result}");
        }
    }
}

#[test]
fn rust_solutions_build_alone_in_every_edition() {
    let folder = Folder::new();
    for (file, answer) in [("hdu2514.rs", SAMPLE_ANSWER), ("lanqiao.rs", "1580\n")] {
        let (pasted, built) = (folder.write("main.rs", source(file)), folder.path("main"));
        for edition in ["2015", "2018", "2021", "2024"] {
            let args = ["--edition", edition, "-D", "warnings", &pasted, "-o", &built];
            program("rustc").args(args).assert().success();
            program(&built).write_stdin(SAMPLE).assert().success().stdout(answer);
        }
    }
}
