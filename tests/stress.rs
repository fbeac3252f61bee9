//! `judge stress`: random search, shrinking, saving, and `--all`.

mod common;

use common::*;
use predicates::prelude::*;
use predicates::str::contains;

const ANSWERING: &str = r#"printf("Case %ld:", k);"#;

fn stress(file: &str, options: &[&str]) -> assert_cmd::Command {
    judge(&[&["stress", "hdu2514", file], options].concat())
}

fn wrong(file: &str) -> String {
    repo("judge-data/hdu2514/attempts/wrong-answer").join(file).to_str().unwrap().to_string()
}

/// The right solution, with `code` run before each answer.
fn sabotaged(folder: &Folder, code: &str) -> String {
    folder.altered_solution(&[(ANSWERING, &format!("{code} {ANSWERING}"))])
}

#[test]
fn a_seed_repeats_its_inputs_which_are_legal_and_often_solvable() {
    let inputs = |seed: &[&str]| {
        let folder = Folder::new();
        // Fails on purpose after 40 inputs, so that their number does not depend on speed.
        let script =
            r#"echo >> runs; [ $(wc -l < runs) -le 40 ] && tee -a inputs | "$0" | tee -a answers"#;
        let mut stress = judge(&["stress", "hdu2514", "--seconds", "200"]);
        let report = earns(
            "RE",
            stress.args(seed).args(["--", "sh", "-c", script, HDU2514]).current_dir(&folder.0),
        );
        let seed = report.lines().next().unwrap().strip_prefix("seed ").unwrap().to_string();
        (seed, read(folder.path("inputs")), read(folder.path("answers")))
    };
    let first = inputs(&[]);
    assert_eq!(first, inputs(&["--seed", &first.0]));
    let (_, boards, answers) = inputs(&["--seed", "1000000"]);
    assert_ne!(first.1, boards);
    assert!(
        boards.lines().filter_map(|line| line.parse::<u8>().ok()).all(|t| (1..=10).contains(&t))
    );
    let share = answers.matches("No answer").count() * 100 / answers.lines().count();
    assert!((20..60).contains(&share), "{share}% have no answer");
}

#[test]
fn a_right_program_passes() {
    earns("AC", &mut judge(&["stress", "hdu2514", "--seconds", "0.2", "--", HDU2514]));
}

#[test]
fn failures_shrink_to_the_smallest_input() {
    for seed in ["1", "2", "3"] {
        for (file, size, cause) in [
            ("missing-edge.c", "1 board with 1 given", "edge GH"),
            ("unnoticed-repeats.c", "1 board with 2 givens", "repeated"),
            ("first-completion.c", "1 board with 0 givens", "uniqueness"),
            ("leaking-state.c", "2 boards with 1 given", "leaks"),
        ] {
            let report = earns("WA", &mut stress(&wrong(file), &["--seed", seed]));
            assert_has(&report, &format!("WA on {size}\n"));
            assert_causes(&report, &[cause]);
        }
    }
}

#[test]
fn crashes_and_timeouts_shrink_too() {
    let folder = Folder::new();
    for (verdict, code) in [("RE", "abort();"), ("TLE", "for (;;) {}")] {
        let file = sabotaged(&folder, &format!("if (board[2] == 8 && board[7] == 7) {code}"));
        let report = earns(verdict, &mut stress(&file, &["--seed", "1", "--time-limit", "0.1"]));
        assert_has(&report, "Input:\n  1\n  0 0 8 0 0 0 0 7\n");
    }
}

#[test]
fn a_saved_pair_overwrites_nothing_and_fails_the_attempt() {
    let folder = Folder::new();
    let mine = [folder.write("01-stress.out", "mine"), folder.write("02-stress.in", "mine")];
    let attempt = wrong("missing-edge.c");
    earns("WA", &mut stress(&attempt, &["--seed", "1", "--save", &folder.path("")]));
    for file in mine {
        assert_eq!(read(&file), "mine");
        std::fs::remove_file(file).unwrap();
    }
    assert_eq!(
        list(&folder.0).iter().map(|p| name(p)).collect::<Vec<_>>(),
        ["03-stress.in", "03-stress.out"]
    );
    earns("AC", &mut judge(&["test", &folder.path(""), "--", HDU2514]));
    earns("WA", &mut judge(&["test", &folder.path(""), &attempt]));
}

#[test]
fn all_finds_a_single_bad_board() {
    let folder = Folder::new();
    for (verdict, code) in [("WA", "completions = 2;"), ("RE", "abort();"), ("TLE", "for (;;) {}")]
    {
        let file =
            sabotaged(&folder, &format!(r#"if (!memcmp(board, "\0\0\0\1\5\5\5\2", 8)) {code}"#));
        let report = earns(verdict, &mut stress(&file, &["--all", "--time-limit", "0.2"]));
        assert_has(&report, "Input:\n  1\n  0 0 0 1 5 5 5 2\n");
        assert_causes(&report, &[]);
    }
}

#[test]
fn all_does_not_blame_a_program_for_illegal_batches() {
    let folder = Folder::new();
    for code in ["if (boards > 10) abort();", "if (k > 100) completions = 2;"] {
        let run = stress(&sabotaged(&folder, code), &["--all"]).assert().code(2);
        run.stderr(contains("cannot take large batches"))
            .stdout(contains("\nRE ").or(contains("\nWA ")).not());
    }
}

#[test]
fn all_gives_no_verdict_when_it_checked_nothing() {
    let slow = r#"sleep 0.2; exec "$0""#;
    let all = || judge(&["stress", "hdu2514", "--all", "--seconds", "0.001", "--"]);
    gives_no_verdict("before any board was counted", all().args(["sh", "-c", slow, HDU2514]));
    gives_no_verdict("cannot run /nonexistent", all().arg("/nonexistent"));
}
