//! Help, usage errors, and the subcommands that only print.

use crate::common::*;
use predicates::str::contains;

fn output(args: &[&str]) -> String {
    String::from_utf8(judge(args).assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn every_subcommand_has_help_with_examples() {
    for subcommand in ["test", "stress", "explain", "statement", "solution", "cases"] {
        assert_has(&output(&["--help"]), &format!("\n  {subcommand} "));
        assert_has(&output(&[subcommand, "--help"]), &format!("Examples:\n  judge {subcommand} "));
        assert_eq!(output(&["help", subcommand]), output(&[subcommand, "-h"]));
    }
    assert_eq!(output(&["--version"]), format!("judge {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn misuse_gets_a_useful_error() {
    for (line, words) in [
        ("", "a subcommand is missing"),
        ("a.cpp", "did you mean 'judge test a.cpp'?"),
        ("tset", "did you mean 'test'?"),
        ("test", "PROBLEM is missing"),
        ("test hdu2514", "FILE (or -- COMMAND) is missing"),
        ("test hdu2514 --", "COMMAND is missing"),
        ("test hdu2514 a.c b.c", "unexpected 'b.c'"),
        ("test hdu2514 a.c -- cat", "unexpected 'a.c'"),
        ("test hdu2515 a.c", "not hdu2514, lanqiao or a folder"),
        ("test hdu2514 a.c --timelimit 1", "did you mean '--time-limit'?"),
        ("test hdu2514 a.c --time-limit", "needs SECONDS"),
        ("test hdu2514 a.c --time-limit nan", "not 'nan'"),
        ("test hdu2514 a.c --time-limit -1", "not '-1'"),
        ("test hdu2514 a.c --time-limit 500ms", "a number of seconds from"),
        ("test hdu2514 a.c --memory-limit 64M", "a number of MiB from"),
        ("test hdu2514 a.c --memory-limit 0", "not '0'"),
        ("test hdu2514 a.c --ignore-spaces=no", "takes no value"),
        ("stress lanqiao a.c", "only hdu2514"),
        ("stress hdu2514 a.c --all --seed 1", "no use for --seed"),
        ("stress hdu2514 a.c --save Cargo.toml", "is a file"),
        ("stress hdu2514 a.c --reference b.c", "no use for --reference"),
        ("stress gen.py a.c --all", "only with hdu2514"),
        ("stress src a.c", "is a folder"),
        ("test hdu2514 a.c --tolerance -1", "not '-1'"),
        ("test hdu2514 --sanitize -- cat", "need a FILE"),
        ("test hdu2514 a.c --files a.in", "two different file names"),
        ("test hdu2514 a.c --files ../a.in,a.out", "with no folder"),
        ("test hdu2514 a.c --include nowhere", "--include needs a folder"),
        ("test hdu2514 a.c --reference b.c", "no use for --reference"),
        ("stress hdu2514 a.c --args 5", "only with a GENERATOR"),
        ("statement lanqiao --lang fr", "en or zh"),
        ("explain 1 2 3", "eight numbers, not 3"),
        ("explain 70000009", "H must be from 0 to 8, not '9'"),
        ("explain -1 0 0 0 0 0 0 0", "A must be"),
        ("statement hdu", "unknown problem 'hdu'"),
        ("solution lanqiao --lang go", "rust or c"),
        ("solution lanqiao -- c", "unexpected '--'"),
    ] {
        refuses(words, judge(&[]).args(line.split_whitespace()).current_dir(repo("")));
    }
}

#[test]
fn explain_shows_completions_or_a_reason() {
    let several = output(&["explain", "7", "0", "0", "0", "0", "0", "0", "0"]);
    assert_eq!(several, output(&["explain", "70000000"]));
    assert_eq!(several, output(&["explain", "7 0 0 0 0 0 0 0"]));
    assert_has(&several, "Not unique. It has 2 solutions");
    assert_has(&several, "   3  1  4       4  1  3\n");
    assert_has(&output(&["explain", "00000030"]), "\n  2 6 8 5 4 1 3 7\n");
    for (board, reason) in [
        ("00000032", "G = 3 and H = 2 touch, and are consecutive"),
        ("00000011", "G = 1 and H = 1 repeat a digit"),
        ("10000000", "A = 1 fits no filling: A must be 2 or 7"),
        ("75000000", "B = 5 fits no filling: with A = 7, B must be 3 or 4"),
    ] {
        assert_has(&output(&["explain", board]), reason);
        assert_has(&output(&["explain", board]), "No answer");
    }
}

#[test]
fn statements_have_diagram_limits_and_source() {
    for words in ["B--C--D", "32768 KiB", "ECJTU", SAMPLE, SAMPLE_ANSWER] {
        assert_has(&output(&["statement", "hdu2514"]), words);
    }
    for words in ["[ ][ ][ ][ ]", "128 MB", "Lanqiao Cup 2016"] {
        assert_has(&output(&["statement", "lanqiao"]), words);
    }
    for words in ["B--C--D", "输入", SAMPLE, SAMPLE_ANSWER] {
        assert_has(&output(&["statement", "hdu2514", "--lang", "zh"]), words);
    }
    assert_has(&output(&["statement", "lanqiao", "--lang=zh"]), "蓝桥杯");
}

#[test]
fn solution_prints_exactly_the_file() {
    for problem in ["hdu2514", "lanqiao"] {
        let file = |extension| read(repo(&format!("src/solutions/{problem}.{extension}")));
        judge(&["solution", problem]).assert().stdout(file("rs")).stderr(contains("--lang c"));
        for language in ["c", "cpp"] {
            judge(&["solution", problem, "--lang", language]).assert().stdout(file("c")).stderr("");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn colour_and_progress_appear_only_on_a_terminal() {
    use predicates::prelude::*;

    let args = ["test", "lanqiao", "--", LANQIAO];
    judge(&args).assert().success().stdout(contains("\x1b").not());
    if has("script") {
        let on_terminal = |line: &str, no_color: &str| {
            let mut script = program("script");
            script.args(["-qec", line, "/dev/null"]).env("SHELL", "/bin/sh").env("TERM", "xterm");
            script
                .envs([("J", JUDGE), ("L", LANQIAO), ("H", HDU2514), ("NO_COLOR", no_color)])
                .assert()
        };
        let test = r#""$J" test lanqiao -- "$L""#;
        on_terminal(test, "").success().stdout(contains("\x1b[1;32mAC"));
        on_terminal(test, "1").success().stdout(contains("\x1b").not());
        let long = r#""$J" test hdu2514 -- "$H""#;
        on_terminal(long, "1")
            .stdout(contains("  AC  27 cases "))
            .stdout(contains("01-sample").not());
        on_terminal(r#""$J" stress hdu2514 --all --seconds 0.5 -- "$H""#, "")
            .stdout(contains(" left"));
    }
}

#[test]
fn a_problem_has_other_names_unless_a_folder_has_that_name() {
    let folder = Folder::new();
    let test = |name: &str, solution: &str| {
        earns("AC", &mut folder.judge(&["test", name, "--", solution]))
    };
    assert_has(&test("HDU2514", HDU2514), "27 of 27");
    assert_has(&test("方格填数", LANQIAO), "01-count");
    assert_eq!(output(&["statement", "2514"]), output(&["statement", "hdu2514"]));
    folder.write("2514/mine.in", SAMPLE);
    folder.write("2514/mine.out", SAMPLE_ANSWER);
    assert_has(&test("2514", HDU2514), "1 of 1");
}
