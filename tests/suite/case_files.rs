//! Users' own cases: folders, and `--input`.

use crate::common::*;
use predicates::prelude::*;
use predicates::str::contains;

fn cat(folder: &Folder) -> assert_cmd::Command {
    test_actor(&[&folder.path("")], &["cat"])
}

#[test]
fn folders_are_searched_deeply_in_natural_order() {
    let folder = Folder::new();
    for (case, answer) in [("secret/10", "ans"), ("secret/2", "OUT"), ("sample/题 1.a", "out")] {
        folder.write(&format!("{case}.in"), case);
        folder.write(&format!("{case}.{answer}"), case);
    }
    folder.write("secret/._2.in", "");
    folder.write("secret/testdata.yaml", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path("secret/loop")).unwrap();
    let report = earns("AC", &mut cat(&folder));
    let places =
        ["sample/题 1.a", "secret/2", "secret/10", "3 of 3"].map(|s| report.find(s).unwrap());
    assert!(places.is_sorted(), "{report}");
}

#[test]
fn incomplete_folders_are_errors() {
    let folder = Folder::new();
    refuses("no cases", &mut cat(&folder));
    folder.write("1.in", "a");
    refuses("1.in: no answer", &mut cat(&folder));
    refuses("--reference", &mut cat(&folder));
    folder.write("1.out", "a");
    folder.write("1.ans", "b");
    refuses("different answers", &mut cat(&folder));
    folder.write("1.ans", "\u{feff}a\r\n");
    folder.write("2.out", "");
    cat(&folder)
        .assert()
        .success()
        .stdout(contains("2.out\n\nAC 1 of 1 case passed; 1 file not used\n"));
}

#[test]
fn cases_saved_on_windows_reach_the_attempt_clean() {
    let folder = Folder::new();
    let (clean, windows) = ("1 2\n3\n", "1 2\r\n3\r\n");
    for saved in [format!("\u{feff}{windows}\x1a").into_bytes(), utf16(windows)] {
        folder.write("cases/1.in", &saved);
        folder.write("cases/1.out", &saved);
        earns("AC", &mut test_actor(&[&folder.path("cases")], &["cat"]));
        let copy = folder.write("copy", "");
        earns(
            "WA",
            &mut test_actor(
                &[&folder.path("cases")],
                &["relay", LANQIAO, &copy, &folder.path("out")],
            ),
        );
        assert_eq!(read(copy), clean);
    }
}

/// Judges the solution on `input`, and gives all the text that reached it.
fn delivered(input: &[u8]) -> String {
    let folder = Folder::new();
    let words = ["hdu2514", "--input", &folder.write("boards", input)];
    earns("AC", test_actor(&words, &["relay", HDU2514, "copy", "out"]).current_dir(&folder.0));
    read(folder.path("copy"))
}

#[test]
fn input_takes_every_form_and_delivers_clean_ascii() {
    for form in sample_forms() {
        assert_eq!(delivered(form.as_bytes()), SAMPLE);
        assert_eq!(delivered(&utf16(&form)), SAMPLE);
    }
}

#[test]
fn input_is_delivered_ten_boards_at_a_time() {
    let boards = |count: usize| format!("{count}\n{}", "7 0 0 0 0 0 0 0\n".repeat(count));
    assert_eq!(delivered(boards(23).as_bytes()), boards(10) + &boards(10) + &boards(3));
}

#[test]
fn bad_input_is_refused_with_place_and_cause() {
    let folder = Folder::new();
    for (input, words) in [
        (String::new(), "line 1: expected T"),
        ("0\n".into(), "line 1: expected T"),
        (SAMPLE.replacen('3', "4", 1), "line 4: T is 4, but the count of boards is 3"),
        (SAMPLE.replacen('3', "2", 1), "line 4: T is 2, but the count of boards is 3"),
        (format!("{SAMPLE}1 2"), "line 5: T is 3, but the count of boards is 3 and 2/8"),
        (SAMPLE.replace('8', "9"), "line 2: expected a number from 0 to 8, found '9'"),
        (SAMPLE.replace('8', "+8"), "found '+8'"),
        (SAMPLE.replace('8', "\x1b[2J"), r"found '\x1b[2J'"),
        (SAMPLE.replace(' ', ","), "line 2: expected a number"),
        ("1\n".to_string() + &"0".repeat(1 << 21), "line 2: the line is over 1 MiB"),
    ] {
        let file = folder.write("boards", input);
        refuses(words, &mut judge(&["test", "hdu2514", "--input", &file, "--", HDU2514]));
    }
    refuses("only with hdu2514", &mut judge(&["test", "lanqiao", "--input", "x", "--", LANQIAO]));
}

#[test]
fn every_layout_loads_also_mixed() {
    let pairs = [
        ("1.in", "1.out"),
        ("in/a.txt", "out/a.txt"),
        ("in/in01.txt", "out/in01.txt"),
        ("in/b.in", "out/b.out"),
        ("in/beside.in", "in/beside.out"),
        ("input2.txt", "output2.txt"),
        ("INPUT3.TXT", "OUTPUT3.TXT"),
        ("in_4.txt", "out_4.txt"),
        ("input/input05.txt", "output/output05.txt"),
        ("tests/06", "tests/06.a"),
        ("I.1", "O.1"),
        ("01/ADD.INP", "01/ADD.OUT"),
        ("sum.in1", "sum.ans1"),
        ("in7.txt", "ans7.txt"),
        ("task.in.1", "task.out.1"),
        ("input8.dat", "output8.dat"),
        ("inputs/c.txt", "outputs/c.txt"),
        ("in/random_0.5", "out/random_0.5"),
        ("in/star_in_01.txt", "out/star_in_01.txt"),
        ("in/star_out_01.txt", "out/star_out_01.txt"),
    ];
    let folder = Folder::new();
    for (input, answer) in pairs {
        folder.write(input, input);
        folder.write(answer, input);
    }
    // None of these is a case, and none may be an error.
    for (stray, text) in [
        ("input.txt", "a"),
        ("output.txt", "b"),
        ("p1001/in.txt", "a"),
        ("p1001/out.txt", "b"),
        ("input9.txt", "no answer"),
        ("read_input1.py", "a"),
        ("read_output1.py", "b"),
        ("libm", "a"),
        ("README", "a"),
        ("statement.pdf", "a"),
        ("a.out", "\x7fELF"),
        ("files/tests/checker-tests/01", "a"),
        ("files/tests/checker-tests/01.a", "b"),
    ] {
        folder.write(stray, text);
    }
    assert_has(&earns("AC", &mut cat(&folder)), "AC 20 of 20 cases passed; 6 files not used\n");
    folder.write("output2.txt", "other");
    assert_has(&earns("WA", &mut cat(&folder)), "input2.txt:\n  input2.txt\n");
}

#[test]
fn in_a_kattis_package_only_samples_and_secret_cases_count() {
    let folder = Folder::new();
    for (file, text) in [
        ("problem.yaml", ""),
        ("data/sample/1.in", "a"),
        ("data/sample/1.ans", "a"),
        ("data/sample/1.out", "for show"),
        ("data/secret/group/2.in", "b"),
        ("data/secret/group/2.ans", "b"),
        ("data/invalid_input/3.in", ""),
        ("data/invalid_output/4.in", "c"),
        ("data/invalid_output/4.ans", "d"),
        ("attachments/5.in", ""),
    ] {
        folder.write(file, text);
    }
    for (within, count) in [("", "2 of 2"), ("data", "2 of 2"), ("data/sample", "1 of 1")] {
        let run = test_actor(&[&folder.path(within)], &["cat"]).assert().success();
        run.stdout(contains(count))
            .stderr(contains("problem.yaml is not read"))
            .stderr(contains("interactive"));
    }
}

#[test]
fn one_case_is_shown_whole_even_when_it_passes() {
    let folder = Folder::new();
    folder.case("a/1", "print 5 eprint thinking", "5");
    folder.case("a/2", "", "fails");
    folder.case("b/2", "", "fails");
    folder.write("cases/unanswered.in", "");
    let test = |name: &str| {
        let mut test = test_actor(&["cases", "--case", name], &["obey-input"]);
        test.current_dir(&folder.0);
        test
    };
    for name in ["a/1", "1", "1.in", &folder.path("cases/a/1.in"), "./cases/a/1.in"] {
        let report = earns("AC", &mut test(name));
        assert_has(
            &report,
            "1.in:\n  print 5 eprint thinking\nOutput:\n  5\nEnd of stderr:\n  thinking\n",
        );
        assert_has(&report, "1 of 1 case");
    }
    refuses("fits several cases: a/2, b/2", &mut test("2"));
    refuses("no case is named '3'; there are a/1, a/2, b/2", &mut test("3"));
    assert_has(
        &earns("AC", &mut judge(&["test", "hdu2514", "--case", "01-sample", "--", HDU2514])),
        "Case 3: No answer",
    );
}

#[test]
fn the_users_own_output_beside_an_input_is_not_taken_for_its_answer() {
    let folder = Folder::new();
    for (file, text) in [("in/1.in", "wrong"), ("in/1.out", "wrong"), ("out/1.out", "right")] {
        folder.write(file, text);
    }
    refuses("different answers", &mut cat(&folder));
    refuses("different answers", &mut test_actor(&[&folder.path("in/1.in")], &["cat"]));
}

#[test]
fn a_packages_own_files_are_not_counted_and_any_other_is() {
    let folder = Folder::new();
    for file in ["problem.xml", "tests/01", "tests/01.a", "files/2.in", "statements/example.01"] {
        folder.write(file, "a");
    }
    assert_has(&earns("AC", &mut cat(&folder)), "AC 1 of 1 case passed\n");
    folder.write("tests/02", "no answer");
    assert_has(&earns("AC", &mut cat(&folder)), "02\n\nAC 1 of 1 case passed; 1 file not used\n");

    let folder = Folder::new();
    for file in [
        "problem.yaml",
        "data/secret/1.in",
        "data/secret/1.ans",
        "data/extra/2.in",
        "data/extra/2.ans",
    ] {
        folder.write(file, "a");
    }
    assert_has(&earns("AC", &mut cat(&folder)), "AC 1 of 1 case passed; 2 files not used\n");
    earns("AC", &mut test_actor(&[&folder.path("data/extra")], &["cat"]));
}

#[test]
fn one_input_is_judged_if_it_has_an_answer_and_else_only_shown() {
    let folder = Folder::new();
    for (input, answer) in [("big.in", "big.ans"), ("in/a.txt", "out/a.txt"), ("b.txt", "b.out")] {
        let input = folder.write(input, "5\n");
        let shown = test_actor(&[&input], &["cat"]).assert().success();
        shown.stdout(contains("Output:\n  5\n\nRan in ")).stdout(contains("AC").not());
        earns("RE", &mut test_actor(&[&input], &["exit", "1"]));
        folder.write(answer, "5\n");
        earns("AC", &mut test_actor(&[&input], &["cat"]));
        earns("WA", &mut test_actor(&[&input], &["print", "6"]));
    }
    let pasted = test_actor(&["-"], &["cat"]).write_stdin("\u{feff}7\r\n").assert().success();
    pasted.stdout(contains("Output:\n  7\n\nRan in "));
    refuses("PROBLEM comes first", &mut judge(&["test", &folder.write("a.c", ""), "b.c"]));
}

#[test]
fn a_reference_supplies_the_answers_that_are_missing() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let cases = folder.case("1", "print 5", "5");
    folder.write("cases/2.in", "print 7");
    let test = |operand: &str, body: &str| {
        let source = format!("#include <stdio.h>\nint main(void) {{ getchar(); {body}; }}");
        test_actor(&[operand, "--reference", &folder.write("brute.c", source)], &["obey-input"])
    };
    assert_has(&earns("AC", &mut test(&cases, r#"puts("7")"#)), "2 of 2");
    assert_has(&earns("WA", &mut test(&cases, r#"puts("8")"#)), "1 of 2");
    earns("WA", &mut test(&folder.path("cases/2.in"), r#"puts("8")"#));
    gives_no_verdict("brute.c gave an empty answer for every input", &mut test(&cases, ""));
    let tosses = format!(
        r#"getchar(); FILE *f = fopen({:?}, "a"); fputc(0, f); fseek(f, 0, SEEK_END); printf("x%ld", ftell(f))"#,
        folder.path("runs")
    );
    gives_no_verdict("brute.c disagrees with itself on 2", &mut test(&cases, &tosses));
}

#[test]
fn a_file_has_the_answer_that_it_has_in_its_folder() {
    let folder = Folder::new();
    for (file, text) in [
        ("d/in/sub/1.txt", "a"),
        ("d/out/sub/1.txt", "b"),
        ("k/problem.yaml", ""),
        ("k/data/sample/1.in", "a"),
        ("k/data/sample/1.ans", "a"),
        ("k/data/sample/1.out", "for show"),
        ("c/a.in", "a"),
        ("c/a.ans", "a"),
        ("c/a.out", "\x7fELF from the compiler"),
    ] {
        folder.write(file, text);
    }
    for (verdict, operands) in [
        ("WA", ["d", "d/in/sub/1.txt"]),
        ("AC", ["k", "k/data/sample/1.in"]),
        ("AC", ["c", "c/a.in"]),
    ] {
        for operand in operands {
            earns(verdict, &mut test_actor(&[&folder.path(operand)], &["cat"]));
        }
    }
}

#[test]
fn one_case_is_found_by_its_number_and_shows_all_of_its_stderr() {
    let folder = Folder::new();
    folder.case("sample-1", "print no", "ok");
    let cases = folder.case("sample-12", "print ok", "ok");
    let lines = |count: usize| (1..=count).map(|line| format!("{line}\n")).collect::<String>();
    let report = |verdict: &str, number: &str, count: usize| {
        earns(
            verdict,
            &mut test_actor(&[&cases, "--case", number], &["eprint", &lines(count), "obey-input"]),
        )
    };
    for (verdict, number) in [("WA", "1"), ("AC", "12")] {
        assert_has(
            &report(verdict, number, 300),
            &format!("stderr:\n  {}", lines(300).trim_end().replace('\n', "\n  ")),
        );
    }
    assert_has(&report("AC", "12", 1500), "  999\n  1000\nEnd of stderr:\n  1489\n");
}

#[test]
fn a_piped_input_gets_a_last_line_end() {
    let shown = test_actor(&["-"], &["cat", "print", "next"]).write_stdin("\n7").assert();
    shown.success().stdout(contains("Output:\n  \n  7\n  next\n"));
}
