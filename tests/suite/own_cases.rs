//! `judge test FILE`, and pasting its samples.

use crate::common::*;

const DOUBLES: &str = "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";

fn test_in(folder: &Folder, words: &[&str]) -> assert_cmd::Command {
    let mut test = judge(&[&["test"], words].concat());
    test.current_dir(&folder.0);
    test
}

fn write_case(folder: &Folder, input: &str, answer: &str) {
    folder.write(input, "1");
    folder.write(&input.replace("input", "output").replace(".in", ".out"), answer);
}

#[test]
fn cases_that_are_named_after_the_file_come_first() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.c", DOUBLES);
    for own in ["a/1.in", "a1.in", "A_2.in", "a_input0.txt"] {
        write_case(&folder, own, "2");
    }
    for other in ["ab1.in", "1.in", "test/1.in", "deep/a/1.in"] {
        write_case(&folder, other, "wrong");
    }
    folder.write("a.txt", "my notes");
    let report = earns("AC", &mut test_in(&folder, &["a.c"])).replace('\\', "/");
    assert!(report.starts_with("cases from A_2.in, a/, a1.in, a_input0.txt\n"), "{report}");
    assert_has(&report, "AC 4 of 4 cases passed\n");

    // This case may be either file's, so it is left out openly.
    folder.write("a1.py", "");
    assert_has(
        &earns("AC", &mut judge(&["test", &folder.path("a.c")])),
        "3 of 3 cases passed; 2 files not used",
    );
}

#[test]
fn otherwise_the_cases_nearby_count_unless_they_are_another_files() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("p1.c", DOUBLES);
    folder.write("b.py", "");
    folder.write("p10.py", "");
    for other in ["b1.in", "b/1.in", "p10.in", "tests/b_1.in", "old/1.in", "input.txt"] {
        write_case(&folder, other, "wrong");
    }
    refuses("\n  judge test - p1.c --save p1\n", &mut test_in(&folder, &["p1.c"]));
    refuses("nowhere.c: ", &mut test_in(&folder, &["nowhere.c"]));
    for own in ["1.in", "test/sample-1.in", "cases/deep/2.in"] {
        write_case(&folder, own, "2");
    }
    assert_has(&earns("AC", &mut test_in(&folder, &["p1.c"])), "AC 3 of 3 cases passed\n");
}

#[test]
fn what_the_users_own_run_left_is_no_case() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let opening = r#"freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); int n"#;
    folder.write("sum.c", DOUBLES.replace("int n", opening));
    write_case(&folder, "sum.in", "my old output");
    let test = || test_in(&folder, &["sum.c", "--files", "sum"]);
    refuses("has no cases", &mut test());
    folder.write("sum.ans", "2");
    assert_has(&earns("AC", &mut test()), "AC 1 of 1 case passed\n");
}

#[test]
fn a_pasted_input_is_kept_even_if_the_program_does_not_compile() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.c", "not yet");
    let mine = folder.write("a/01-sample.ans", "mine");
    earns("CE", test_in(&folder, &["-", "a.c", "--save", "a"]).write_stdin("\u{feff}4\r\n"));
    assert_eq!([read(folder.path("a/02-sample.in")), read(mine)], ["4\n", "mine"]);
    refuses("--save keeps a pasted input", &mut test_in(&folder, &["a.c", "--save", "a"]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_asked_for_the_expected_output_too() {
    if !has("script") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.c", DOUBLES);
    let paste = |typed: &str| {
        let mut script = program("script");
        script.args(["-qec", r#""$J" test - a.c --save a"#, "/dev/null"]).current_dir(&folder.0);
        script.envs([("SHELL", "/bin/sh"), ("J", JUDGE)]).write_stdin(typed).assert()
    };
    paste("4\n\x048\n\x04").success().stdout(predicates::str::contains("AC 1 of 1"));
    paste("5\n\x04\x04").success();
    assert_eq!(read(folder.path("a/01-sample.out")), "8\n");
    assert_has(
        &earns("AC", &mut test_in(&folder, &["a.c"])),
        "1 of 1 case passed; 1 input has no answer\n",
    );
}
