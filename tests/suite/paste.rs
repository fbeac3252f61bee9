//! Each solution file is exactly what is pasted into a judge.

use crate::common::*;

fn source(file: &str) -> String {
    read(repo("src/solutions").join(file))
}

#[test]
fn solutions_are_ascii_as_hdu_needs() {
    for file in ["hdu2514.rs", "hdu2514.c", "lanqiao.rs", "lanqiao.c"] {
        assert!(source(file).is_ascii(), "{file}");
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
    if !has("rustc") {
        return;
    }
    let folder = Folder::new();
    for (file, answer) in [("hdu2514.rs", SAMPLE_ANSWER), ("lanqiao.rs", "1580\n")] {
        let (pasted, built) = (folder.write("main.rs", source(file)), folder.path("main.exe"));
        for edition in ["2015", "2018", "2021", "2024"] {
            let args = ["--edition", edition, "-D", "warnings", &pasted, "-o", &built];
            program("rustc").args(args).assert().success();
            program(&built).write_stdin(SAMPLE).assert().success().stdout(answer);
        }
    }
}

#[test]
fn a_student_may_remove_an_edge_to_see_what_happens() {
    if !has("rustc") {
        return;
    }
    let folder = Folder::new();
    let without_cf = source("hdu2514.rs").replace("ABDEFG", "ABDEG").replace("BCDEGH", "BDEGH");
    let (pasted, built) = (folder.write("main.rs", without_cf), folder.path("main.exe"));
    program("rustc").args([&pasted, "-o", &built]).assert().success();
    // With all 17 edges, A is never 3.
    program(&built).write_stdin("1 3 0 0 0 0 0 0 0").assert().stdout("Case 1: Not unique\n");
}
