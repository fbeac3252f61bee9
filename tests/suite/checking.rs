//! Comparing output, strictly or not, and asking a checker.

use crate::common::*;

#[test]
fn output_is_compared_as_documented() {
    let folder = Folder::new();
    let cases = folder.case("1", "", "7 3\nNo\n");
    for (printed, verdicts) in [
        ("7 3\r\nNo\r\n", "AC AC AC AC"),
        ("7 3\nNo", "AC AC AC AC"),
        ("7 3\nNo\n\n\n", "AC AC AC AC"),
        ("7 3 \nNo\t\n \n", "PE AC AC AC"),
        (" 7 3\nNo\n", "PE PE AC PE"),
        ("7  3\nNo\n", "PE PE AC PE"),
        ("7 3\n\nNo\n", "PE PE AC PE"),
        ("7\n3\nNo\n", "PE PE AC PE"),
        ("73\nNo\n", "WA WA WA WA"),
        ("7 3\nnO\n", "WA WA WA AC"),
        ("7 3\n", "WA WA WA WA"),
        ("7 3\nNo\nNo\n", "WA WA WA WA"),
    ] {
        let flags = ["--exact-spaces", "--time-limit=2", "--ignore-spaces", "--ignore-case"];
        for (flag, verdict) in flags.into_iter().zip(verdicts.split(' ')) {
            earns(verdict, &mut test_actor(&[&cases, flag], &["print", printed]));
        }
    }
}

#[test]
fn the_flag_that_would_accept_is_named_and_does_accept() {
    let folder = Folder::new();
    for (answer, printed, verdict, flags) in [
        ("0.333333333", "0.333333", "WA", "--tolerance 1e-6"),
        ("2", "2.000", "WA", "--tolerance 1e-9"),
        ("YES", "Yes", "WA", "--ignore-case"),
        ("YES 1.5\n", "yes 1.50 \n", "WA", "--tolerance 1e-9 --ignore-case"),
        ("a b", "a\nb", "PE", "--ignore-spaces"),
        ("1000000007", "1000000008", "WA", ""),
        ("999999999 0.500000", "999999000 0.500000", "WA", ""),
        ("1000000007 0.5", "1e+09 0.5", "WA", ""),
        ("0.5", "0.6", "WA", ""),
        ("0.5", "nan", "WA", ""),
    ] {
        let cases = folder.case("1", "", answer);
        let report = earns(verdict, &mut test_actor(&[&cases], &["print", printed]));
        assert_eq!(report.contains("would accept"), !flags.is_empty(), "{report}");
        if !flags.is_empty() {
            assert_has(&report, &format!("{flags} "));
            let words: Vec<&str> = [cases.as_str()].into_iter().chain(flags.split(' ')).collect();
            earns("AC", &mut test_actor(&words, &["print", printed]));
        }
    }
}

#[test]
fn trailing_spaces_are_forgiven_openly_except_on_a_built_in_problem() {
    let folder = Folder::new();
    let cases = folder.case("1", "", "1 2 \n \n3\n");
    let test = |options: &[&str], printed: &str| {
        test_actor(&[&[cases.as_str()], options].concat(), &["print", printed])
    };
    assert_has(&earns("AC", &mut test(&[], "1 2\n\n3")), "passed\n");
    assert_has(
        &earns("AC", &mut test(&[], "1 2 \n\n3 ")),
        "passed; trailing spaces were ignored\n",
    );
    let exact = earns("PE", &mut test(&["--exact-spaces"], "1 2\n\n3"));
    assert_has(&exact, "--ignore-trailing-spaces in place of --exact-spaces would accept");
    refuses("does not go with", &mut test(&["--exact-spaces", "--ignore-spaces"], ""));
    earns("PE", &mut test_actor(&["lanqiao"], &["print", "1580 "]));
    earns("AC", &mut test_actor(&["lanqiao", "--ignore-trailing-spaces"], &["print", "1580 "]));
}

/// Accepts two numbers whose sum is the input's; what it does otherwise is in the header beside it.
const SUM_CHECKER: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <reject.h>
int main(int count, char **files) {
    int sum = 0, a = 0, b = 0, in_answer = 0;
    fscanf(fopen(files[1], "r"), "%d", &sum);
    fscanf(fopen(files[3], "r"), "%d", &in_answer);
    if (count != 4 || in_answer != 1) return 3;
    if (fscanf(fopen(files[2], "r"), "%d %d", &a, &b) == 2 && a + b == sum) return 0;
    fprintf(stderr, "the sum is %d\033[2J", a + b);
    REJECT;
}"#;

fn checked(answer: &str, reject: &str, printed: &str, folder: &Folder) -> assert_cmd::Command {
    folder.write("tools/reject.h", format!("#define REJECT {reject}\n"));
    let checker = folder.write("tools/check.c", SUM_CHECKER);
    test_actor(&[&folder.case("1", "5", answer), "--checker", &checker], &["print", printed])
}

#[test]
fn a_checker_decides_and_its_message_is_shown() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    earns("AC", &mut checked("1 4", "return 1", "2 3", &folder));
    for (code, verdict) in [(1, "WA"), (2, "PE"), (8, "WA"), (-1, "WA")] {
        let report = earns(verdict, &mut checked("1 4", &format!("return {code}"), "2 2", &folder));
        assert_has(&report, r"checker   the sum is 4\x1b[2J");
    }
    for marks in [0, 3] {
        let partly = format!(r#"fputs("\npartially correct ({marks})", stderr); return {marks}"#);
        earns("WA", &mut checked("1 4", &partly, "2 2", &folder));
    }
}

#[test]
fn a_checkers_own_failure_is_no_verdict() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    for (answer, reject, words) in [
        ("1 4", "return 3", "check.c failed with exit code 3 on 1"),
        ("1 4", "return 126", "check.c failed with exit code 126"),
        ("1 4", "return 159", "check.c failed with exit code 159"),
        ("1 4", r#"fputs("\npoints 5", stderr); return 7"#, "scoring is not supported"),
        ("1 4", r#"puts("WA"); return 0"#, "prints its verdict"),
        ("1 4", "abort()", "check.c failed with"),
        ("1 4", "syntax error", "check.c did not compile"),
        ("1 5", "return 1", "rejects the expected answer itself"),
        ("1 5", "return 42", "Kattis checker needs a wrapper"),
    ] {
        assert_lacks(
            &gives_no_verdict(words, &mut checked(answer, reject, "2 2", &folder)),
            "\x1b",
        );
    }
    let cases = folder.path("cases");
    gives_no_verdict(
        "the checker no-such-checker",
        &mut test_actor(&[&cases, "--checker=no-such-checker"], &[]),
    );
    refuses("alone judges", &mut test_actor(&[&cases, "--checker=x", "--ignore-case"], &[]));
}

#[test]
fn the_manuals_wrappers_work() {
    if !can_build("a.py") || !can_build("a.c") {
        return;
    }
    let manual = read(repo("docs/other-problems.md"));
    let wrappers =
        manual.split("```python\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let wrappers: Vec<&str> = wrappers.filter(|code| code.contains("subprocess")).collect();
    let kattis = r#"int n = 0; scanf("%d", &n); return c == 4 && n % 2 == 0 ? 42 : 43;"#;
    let hustoj = r#"int n = 0; fscanf(fopen(v[3], "r"), "%d", &n); return n % 2;"#;
    assert_eq!(wrappers.len(), 2);
    for (wrapper, (name, body)) in
        wrappers.into_iter().zip([("validator", kattis), ("spj", hustoj)])
    {
        let folder = Folder::new();
        let source = folder
            .write("a.c", format!("#include <stdio.h>\nint main(int c, char **v) {{ {body} }}"));
        let built = folder.path(&format!("{name}{}", std::env::consts::EXE_SUFFIX));
        program("gcc").args([&source, "-o", &built]).assert().success();
        let words = [&folder.case("1", "", "2"), "--checker", &folder.write("wrap.py", wrapper)];
        earns("AC", &mut test_actor(&words, &["print", "4"]));
        earns("WA", &mut test_actor(&words, &["print", "3"]));
    }
}

#[test]
fn a_checker_counts_only_once_it_has_rejected_something() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let test = |body: &str| {
        let read = r#"long n = 0; int got = fscanf(fopen(v[2], "r"), "%ld", &n) == 1;"#;
        let checker = format!("#include <stdio.h>\nint main(int c, char **v) {{ {read} {body}; }}");
        let words = [
            &folder.case("1", "", "2"),
            "--case=1",
            "--checker",
            &folder.write("check.c", checker),
        ];
        test_actor(&words, &["print", "4"])
    };
    for never_rejects in [r#"puts(n == 2 ? "OK" : "WA")"#, "return n < 0 ? 3 : 0"] {
        gives_no_verdict("Only its exit code counts", &mut test(never_rejects));
    }
    for (body, ending) in [
        (r#"puts("wrong at first sight, but fine"); return n % 2 != 0"#, "passed\n"),
        ("return !got || n > 99 || n < 0 ? 3 : n % 2", "passed\n"),
        ("return !got", "passed; but the checker also accepts a plainly wrong output\n"),
        (
            "return n > 0 && n < 99 ? 0 : 3",
            "passed; the checker was never seen to reject an output\n",
        ),
    ] {
        let report = earns("AC", &mut test(body));
        assert_has(&report, ending);
        assert_eq!(report.contains("  checker   wrong at first"), body.starts_with("puts"));
    }
}

#[test]
fn a_checker_that_prints_wa_and_crashes_on_nonsense_gives_no_ac() {
    if !can_build("a.py") {
        return;
    }
    let folder = Folder::new();
    let test = |body: &str, answer: &str, printed: &str| {
        let reading = "import sys\nn, right = (open(f).read().strip() for f in sys.argv[2:])\n";
        let checker = folder.write("check.py", format!("{reading}{body}"));
        test_actor(&[&folder.case("1", "", answer), "--checker", &checker], &["print", printed])
    };
    let in_range = "assert 0 <= int(n) <= 100\nprint('OK' if n == right else 'WA')";
    for (body, answer, printed) in [
        ("print(['WA', 'OK'][int(n)])", "1", "0"),
        (in_range, "100", "7"),
        (&in_range.replace("'OK'", "'score 9'").replace("'WA'", "'score 0'"), "100", "99"),
    ] {
        gives_no_verdict("prints its verdict", &mut test(body, answer, printed));
    }
    assert_has(&earns("AC", &mut test(in_range, "100", "100")), "passed\n");
    // None of our wrong outputs gets past this assert, so the word is never seen on one.
    let of_words = "assert n in ('YES', 'NO')\nprint('YES' if n == right else 'NO')";
    assert_has(
        &earns("AC", &mut test(of_words, "YES", "NO")),
        "passed; but the checker said 'NO'\n",
    );
}

#[test]
fn a_checker_may_echo_the_output_but_not_print_its_verdict() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let test = |says: &str| {
        let read =
            r#"long n = 0; fscanf(fopen(v[2], "r"), "%ld", &n); if (n < -9 || n > 9) return 1;"#;
        let checker = format!("#include <stdio.h>\nint main(int c, char **v) {{ {read} {says}; }}");
        let words = [&folder.case("1", "", "2"), "--checker", &folder.write("check.c", checker)];
        test_actor(&words, &["print", "0"])
    };
    for right in [
        r#"printf("%ld is not among the 1 given.", n)"#,
        r#"printf("got %g, thrice and one %ld", (double)n, 3 * n + 1)"#,
        r#"fprintf(stderr, "ok a %s number", n > 0 ? "positive" : "small")"#,
    ] {
        assert_has(&earns("AC", &mut test(right)), "passed\n");
    }
    for verdict in [
        r#"printf("%ld: %s", n, n > 0 ? "good" : "bad")"#,
        r#"printf("%d", n > 0)"#,
        r#"if (n > 0) puts("OK")"#,
    ] {
        gives_no_verdict("prints its verdict", &mut test(verdict));
    }
}

#[test]
fn a_failed_assert_in_python_rejects_with_its_message() {
    if can_build("a.py") {
        let folder = Folder::new();
        let checker = "import sys\nn = int(open(sys.argv[2]).read())\nassert n > 0\nassert n % 2 == 0, f'{n} is odd'";
        let words = [&folder.case("1", "", "2"), "--checker", &folder.write("check.py", checker)];
        for (printed, said) in [("3", "3 is odd"), ("0", "assert n > 0")] {
            let report = earns("WA", &mut test_actor(&words, &["print", printed]));
            assert_has(&report, &format!("  checker   {said}\nOutput:"));
        }
        assert_has(&earns("AC", &mut test_actor(&words, &["print", "4"])), "passed\n");
    }
}

#[test]
fn the_need_for_a_checker_is_hinted_at_and_one_beside_the_source_is_not_run() {
    let folder = Folder::new();
    let cases = folder.case("1", "", "1 22\n3\n");
    let test = |printed: &str| earns("WA", &mut test_actor(&[&cases], &["print", printed]));
    assert_has(&test("3 1\n22"), "the right words in another order");
    assert_lacks(&test("3 12\n2"), "checker");
    if can_build("a.py") {
        folder.write("a.py", "print(26)");
        folder.write("a checker.py", "import sys\nsys.exit(open(sys.argv[2]).read() != '26\\n' and open(sys.argv[2]).read() != '1 22\\n3\\n')");
        let report = earns("WA", &mut folder.judge(&["test", "a.py"]));
        let comment = report.lines().find(|line| line.contains("# judge:")).unwrap();
        folder.write("a.py", format!("print(26)\n{comment}"));
        earns("AC", &mut folder.judge(&["test", "a.py"]));
    }
}

#[test]
fn a_large_tolerance_is_questioned() {
    let folder = Folder::new();
    let cases = folder.case("1", "", "1.25");
    let test = |tolerance: &str| {
        test_actor(&[&cases, "--tolerance", tolerance], &["print", "1.25"]).assert().success()
    };
    test("1e6").stderr(predicates::str::contains("Did you mean 1e-6?"));
    test("0.5").stderr("");
}

#[test]
fn a_full_width_mark_in_the_output_is_named() {
    let folder = Folder::new();
    let report = earns("WA", &mut test_actor(&[&folder.case("1", "", "1,2")], &["print", "1，2"]));
    assert_has(&report, "the full-width '，' instead of the ASCII ','");
}

#[test]
fn a_caret_stands_under_the_first_wrong_word() {
    let folder = Folder::new();
    let long = "0".repeat(30);
    for (verdict, answer, printed, shown, before) in [
        ("WA", "10 200 30", "10 201 31", "10 201 31", 3),
        ("WA", "10 200 30", "10 20 30", "10 20 30", 3),
        ("WA", "1 2\n3", "1 2 9\n3", "1 2 9", 4),
        ("WA", "1 2 9\n3", "1 2\n3", "1 2", 3),
        ("WA", "方格\t1", "方格\t2", "方格\\t2", 6),
        ("WA", &format!("{long}1"), &format!("{long}2"), &format!("{long}2"), 30),
        ("PE", "1 2", "1  2", "1··2", 2),
    ] {
        let report =
            earns(verdict, &mut test_actor(&[&folder.case("1", "", answer)], &["print", printed]));
        assert_has(&report, &format!("  printed   {shown}\n            {}^\n", " ".repeat(before)));
    }
}

#[test]
fn a_no_break_space_counts_as_a_space_and_a_short_input_is_shown_whole() {
    let folder = Folder::new();
    let cases = folder.case("1", &format!("{}8\u{a0}9\n", "7\n".repeat(30)), "1\u{a0}2");
    assert_has(&earns("AC", &mut test_actor(&[&cases], &["print", "1 2"])), "passed\n");
    let report = earns("WA", &mut test_actor(&[&cases], &["print", "1\u{a0}2"]));
    assert_has(&report, "Your program prints a no-break space");
    assert_has(&report, "  7\n  8 9\n");
}

#[test]
fn on_a_built_in_problem_the_program_is_to_change_and_not_the_flags() {
    let folder = Folder::new();
    let input = folder.write("boards.txt", "2\n0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0\n");
    let report = |verdict: &str, printed: &str| {
        let report =
            earns(verdict, &mut test_actor(&["hdu2514", "--input", &input], &["print", printed]));
        assert_lacks(&report, "would accept");
        report
    };
    for (printed, change) in [
        ("Case 1: Not unique \nCase 2: Not unique\n", "no space at the end"),
        (" Case 1: Not unique\nCase 2: Not unique\n", "no space at the start"),
        ("Case 1:  Not unique\nCase 2: Not unique\n", "exactly one space"),
        ("Case 1: Not unique\n\nCase 2: Not unique\n", "no empty line"),
        ("\nCase 1: Not unique\nCase 2: Not unique\n", "no empty line"),
        ("Case 1:\nNot unique\nCase 2:\nNot unique\n", "on one line"),
        ("Case 1: Not unique Case 2: Not unique\n", "End the line"),
    ] {
        assert_has(&report("PE", printed), change);
    }
    report("WA", "Case 1: Not Unique\nCase 2: Not Unique\n");
}

#[test]
fn a_short_output_is_shown_beside_the_answer_and_a_long_one_is_counted() {
    let folder = Folder::new();
    let report = |answer: &str, printed: &str| {
        let cases = folder.case("1", "", answer);
        earns("WA", &mut test_actor(&[&cases, "--tolerance=1e-3"], &["print", printed]))
    };
    assert_has(
        &report("1\n2 2\n3\n4\n", "1.0 \n5\n3"),
        "\n  Answer:   Your output:\n  1         1.0\n> 2 2       5\n  3         3\n> 4\n",
    );
    assert_lacks(&report("1\n", "2\n\n"), "Answer:");
    assert_has(&report(&"1\n2\n".repeat(50), &"1\n3\n".repeat(50)), "\nWrong: 50 of 100 lines.\n");
    assert_has(&actor_earns("RE", &[], &["print", "so far", "exit", "1"]), "Output:\n  so far\n");
}

#[test]
fn a_long_output_of_one_input_is_shown_at_both_ends() {
    let folder = Folder::new();
    for separator in ["\n", " "] {
        let input = folder
            .write("big.in", (1..=50_000).map(|n| format!("{n}{separator}")).collect::<String>());
        let run = test_actor(&[&input], &["cat"]).assert().success();
        let report = String::from_utf8_lossy(&run.get_output().stdout);
        let output = report.split_once("Output:").unwrap().1;
        assert!(
            output.starts_with("\n  1") && output.contains("50000") && output.len() < 1000,
            "{output}"
        );
    }
}
