//! `judge test FILE`, and pasting its samples.

use crate::common::*;
use predicates::prelude::*;
use predicates::str::contains;

const DOUBLES: &str = "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";

fn test_in(folder: &Folder, words: &[&str]) -> assert_cmd::Command {
    folder.judge(&[&["test"], words].concat())
}

fn write_case(folder: &Folder, input: &str, answer: &str) {
    folder.write(input, "1");
    folder.write(&input.replace("input", "output").replace(".in", ".out"), answer);
}

#[test]
fn a_saved_case_runs_together_with_the_downloaded_ones() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.c", DOUBLES);
    for own in ["a/1.in", "A_2.in", "a_input0.txt", "1.in", "data/deep/1.in", "TestCases/1.in"] {
        write_case(&folder, own, "2");
    }
    folder.write("in/x.txt", "1");
    folder.write("out/x.txt", "2");
    write_case(&folder, "deep/a/1.in", "not looked for");
    folder.write("a.txt", "my notes");
    let report = earns("AC", &mut test_in(&folder, &["a.c"])).replace('\\', "/");
    assert!(report.starts_with("cases from 1.in, A_2.in, TestCases/, a/, "), "{report}");
    assert_has(&report, "AC 7 of 7 cases passed\n");
    write_case(&folder, "test/sample-1.in", "3");
    assert_has(
        &earns("WA", &mut judge(&["test", &folder.path("a.c")])),
        "WA 7 of 8 cases passed\n",
    );
}

#[test]
fn what_is_left_out_is_counted_unless_it_is_plainly_another_problems() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.c", DOUBLES);
    folder.write("b.py", "");
    write_case(&folder, "b/1.in", "wrong");
    folder.write("b/1.ans", "a second answer, which is no concern of a.c");
    let test = || test_in(&folder, &["a.c"]);
    refuses("another problem: b/\n", &mut test());
    write_case(&folder, "test/1.in", "2");
    assert_has(&earns("AC", &mut test()), "AC 1 of 1 case passed\n");
    write_case(&folder, "a1.in", "2");
    assert_has(&earns("AC", &mut test()), "  test/1\n\nAC 1 of 1 case passed; 1 case not used\n");
    std::fs::remove_dir_all(folder.path("test")).unwrap();
    folder.write("Main.java", "");
    write_case(&folder, "Main/1.in", "wrong");
    let report = earns("AC", &mut test());
    assert!(report.starts_with("cases from a1.in (not Main/, b/)\n"), "{report}");
    assert_has(&report, "AC 1 of 1 case passed\n");
    assert_lacks(&report, "another problem");
    folder.write("a2.in", "1");
    folder.write("a/1.dat", "");
    assert_has(&earns("AC", &mut test()), "passed; 1 input has no answer; 1 file not used\n");
}

#[test]
fn a_case_that_a_script_takes_away_is_named_and_counted() {
    if can_build("a.c") {
        let folder = Folder::new();
        folder.write("a.c", DOUBLES);
        folder.write("a_max.py", "");
        write_case(&folder, "a1.in", "2");
        write_case(&folder, "a_max.in", "wrong");
        let report = earns("AC", &mut test_in(&folder, &["a.c"]));
        assert!(report.starts_with("cases from a1.in (not a_max)\n"), "{report}");
        assert_has(&report, "passed; 1 case not used\n");
    }
}

#[test]
fn a_first_word_names_a_folder_and_leftovers_need_no_note() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("P1001 A+B.c", DOUBLES);
    folder.write("P1002 Other.c", "");
    for (case, answer) in [("P1001_1.in", "2"), ("P1001/1.in", "2"), ("P1002/1.in", "wrong")] {
        write_case(&folder, case, answer);
    }
    let download = if cfg!(windows) { "1.in.Zone.Identifier" } else { "1.in:Zone.Identifier" };
    for leftover in ["1.in~", "#1.in#", "1.in.bak", "1.out.bak", download, "outputf.in"] {
        folder.write(leftover, "1");
        folder.write(&format!("P1001/{leftover}"), "1");
    }
    assert_has(&earns("AC", &mut test_in(&folder, &["P1001 A+B.c"])), "AC 2 of 2 cases passed\n");
}

#[test]
fn the_advice_on_saving_works_beside_a_built_program() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.c", DOUBLES);
    refuses("nowhere.c: ", &mut test_in(&folder, &["nowhere.c"]));
    let place = format!("tests{}a", std::path::MAIN_SEPARATOR);
    refuses(&format!("\n  judge test - a.c --save {place}\n"), &mut test_in(&folder, &["a.c"]));
    folder.write("a", "\x7fELF");
    test_in(&folder, &["-", "a.c", "--save", &place]).write_stdin("4").assert().success();
    folder.write("tests/a/01-sample.out", "8");
    earns("AC", &mut test_in(&folder, &["a.c"]));
    folder.write("elsewhere/x.out", "7");
    earns(
        "WA",
        &mut test_in(&folder, &[&folder.write("elsewhere/x.in", "3"), "a.c", "--save", &place]),
    );
    assert_has(&earns("WA", &mut test_in(&folder, &["a.c"])), "WA 1 of 2 cases passed\n");
    assert_eq!(std::fs::read_dir(folder.path(&place)).unwrap().count(), 5);
}

#[test]
fn what_the_users_own_run_left_is_no_answer() {
    if !can_build("a.c") {
        return;
    }
    for name in [r#""./a.out""#, r#"NAME ".out""#] {
        let folder = Folder::new();
        let opening = format!("#ifndef ONLINE_JUDGE\nfreopen({name}, \"w\", stdout);\n#endif\n");
        folder.write("a.c", opening + DOUBLES);
        write_case(&folder, "a.in", "2");
        for words in [&["a.c"][..], &["a.in", "a.c"]] {
            let run = test_in(&folder, words).assert().success();
            run.stdout(contains("AC").not()).stderr(contains("rename it to a.ans"));
        }
        refuses("rename it to a.ans", &mut test_in(&folder, &[".", "a.c"]));
        folder.write("a.ans", "3");
        earns("WA", &mut test_in(&folder, &["a.c"]));
    }
}

#[test]
fn an_out_file_that_the_program_may_have_written_is_compared_and_doubted() {
    if !can_build("a.c") {
        return;
    }
    let source =
        format!("#define OPEN(x) freopen(#x \".out\", \"w\", stdout)\n// OPEN(sum7) 1\n{DOUBLES}");
    for (case, is_doubted) in [
        ("p10", true),
        ("mine", true),
        ("sum7", true),
        ("1", false),
        ("sum8", false),
        ("tests/p10", false),
    ] {
        let folder = Folder::new();
        folder.write("p10.c", if case == "p10" { DOUBLES } else { &source });
        let input = format!("{case}.in");
        write_case(&folder, &input, "2");
        for words in [&["p10.c"][..], &[&input, "p10.c"], &[".", "p10.c", "--case", case]] {
            let report = earns("AC", &mut test_in(&folder, words));
            let note = if is_doubted { "; 1 answer may be your program's own output" } else { "" };
            assert_has(&report, &format!("AC 1 of 1 case passed{note}\n"));
            assert_eq!(report.contains("rename it to end in .ans"), is_doubted, "{report}");
        }
        write_case(&folder, &input, "3");
        assert_has(&earns("WA", &mut test_in(&folder, &["p10.c"])), "WA 0 of 1 case passed\n");
    }
}

#[test]
fn near_the_source_an_ans_file_wins_and_the_other_is_named() {
    if !can_build("a.c") {
        return;
    }
    for [input, out, ans] in
        [["A.in1", "A.out1", "A.ans1"], ["testcases/1.in", "testcases/1.out", "testcases/1.ans"]]
    {
        let folder = Folder::new();
        for (file, text) in [("A.c", DOUBLES), (input, "1"), (out, "3"), (ans, "2")] {
            folder.write(file, text);
        }
        let report = earns("AC", &mut test_in(&folder, &["A.c"])).replace('\\', "/");
        assert_has(&report, &format!("{ans} was used, and {out} was not\n"));
        assert_has(&report, "passed; 1 input with two different answers\n");
        folder.write(out, "2 \n");
        assert_has(&earns("AC", &mut test_in(&folder, &["A.c"])), "passed\n");
    }
}

#[test]
fn the_named_files_are_a_case_if_they_are_alone_or_have_an_ans_file() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let opening = r#"freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); int n"#;
    folder.write("sum.c", DOUBLES.replace("int n", opening));
    write_case(&folder, "sum.in", "my old output");
    let test = || test_in(&folder, &["sum.c", "--files", "sum"]);
    test()
        .assert()
        .success()
        .stdout(contains("\nNo crash"))
        .stderr(contains("rename it to sum.ans"));
    write_case(&folder, "sum1.in", "2");
    assert_has(&earns("AC", &mut test()), "cases from sum1.in (not sum.in)\n");
    folder.write("sum.ans", "2");
    assert_has(&earns("AC", &mut test()), "AC 2 of 2 cases passed\n");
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
    folder.write("a/b/1.in", "5\n");
    for (input, words) in [("4", "02-sample.in has this input already"), ("5", "Saved as")] {
        assert_has(
            &earns("CE", test_in(&folder, &["-", "a.c", "--save", "a"]).write_stdin(input)),
            words,
        );
    }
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
    paste(&format!("{}\n\x04", "1 ".repeat(2100)))
        .code(2)
        .stdout(contains("cut line 1 of the input at 4,095 bytes"));
    paste("4\n\x04\n8\n\x04").success().stdout(contains("AC 1 of 1"));
    paste("5\n\x04\x04").success();
    assert_eq!(read(folder.path("a/01-sample.out")), "8\n");
    assert_has(
        &earns("AC", &mut test_in(&folder, &["a.c"])),
        "1 of 1 case passed; 1 input has no answer\n",
    );
}
