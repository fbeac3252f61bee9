//! `judge stress`: random search, shrinking, saving, and `--all`.

use crate::common::*;
use predicates::prelude::*;
use predicates::str::contains;

const ANSWERING: &str = r#"printf("Case %ld:", k);"#;

/// Starting a program takes far longer on Windows.
const SECONDS_PAST_THE_GOLDEN_CASES: &str = if cfg!(windows) { "8" } else { "2" };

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
        let acts = [
            "append",
            "runs",
            "x",
            "unless-longer",
            "runs",
            "40",
            "relay",
            HDU2514,
            "inputs",
            "answers",
        ];
        let mut stress = folder.judge(&["stress", "hdu2514", "--seconds", "100"]);
        let report = earns("RE", stress.args(seed).args(["--", &actor()]).args(acts));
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
    if !can_build("a.c") {
        return;
    }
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
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    for (verdict, code) in [("RE", "abort();"), ("TLE", "for (;;) {}")] {
        let file = sabotaged(&folder, &format!("if (board[2] == 8 && board[7] == 7) {code}"));
        let report = earns(verdict, &mut stress(&file, &["--seed", "1", "--time-limit", "0.1"]));
        assert_has(&report, "Input:\n  1\n  0 0 8 0 0 0 0 7\n");
    }
}

#[test]
fn a_saved_pair_overwrites_nothing_and_fails_the_attempt() {
    if !can_build("a.c") {
        return;
    }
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
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    for (verdict, code) in [("WA", "completions = 2;"), ("RE", "abort();")] {
        let file =
            sabotaged(&folder, &format!(r#"if (!memcmp(board, "\0\0\0\1\5\5\5\2", 8)) {code}"#));
        let report = earns(verdict, &mut stress(&file, &["--all", "--time-limit", "0.2"]));
        assert_has(&report, "Input:\n  1\n  0 0 0 1 5 5 5 2\n");
        assert_causes(&report, &[]);
    }
}

#[test]
fn all_does_not_blame_a_program_for_illegal_batches() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    for code in ["if (boards > 10) abort();", "if (k > 100) completions = 2;"] {
        let run = stress(&sabotaged(&folder, code), &["--all"]).assert().code(2);
        run.stderr(contains("cannot take large batches"))
            .stdout(contains("\nRE ").or(contains("\nWA ")).not());
    }
}

#[test]
fn all_gives_no_verdict_when_it_checked_nothing() {
    let all = || judge(&["stress", "hdu2514", "--all", "--seconds", "0.001", "--"]);
    gives_no_verdict("before any board was counted", all().arg(HDU2514));
    gives_no_verdict("cannot run /nonexistent", all().arg("/nonexistent"));
}

#[test]
fn all_claims_only_what_it_checked() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    // Only large batches are slow, so time runs out after the first boards.
    let file = folder.altered_solution(&[
        ("<string.h>", "<string.h>\n#include <unistd.h>"),
        ("search(1, \"\");", "search(1, \"\"); if (boards > 10) usleep(300000);"),
    ]);
    let report =
        earns("AC", &mut stress(&file, &["--all", "--seconds", SECONDS_PAST_THE_GOLDEN_CASES]));
    assert_has(&report, "AC so far, stopped early: ");
}

#[test]
fn all_explains_a_failed_batch_even_when_time_is_out() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let file = sabotaged(&folder, r#"if (!memcmp(board, "\0\0\0\0\0\1\3\3", 8)) for (;;) {}"#);
    // Each batch that holds the board takes over half a second to fail, and there are at least three.
    let report = earns(
        "TLE",
        &mut stress(
            &file,
            &["--all", "--time-limit=0.5", "--seconds", SECONDS_PAST_THE_GOLDEN_CASES],
        ),
    );
    assert_has(&report, "Input:\n  1\n  0 0 0 0 0 1 3 3\n");
}

#[test]
fn all_does_not_blame_the_size_for_a_failure_that_does_not_recur() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let mark = format!("{:?}", folder.path("mark"));
    let once = format!(
        r#"if (k == 30 && !fopen({mark}, "r")) fclose(fopen({mark}, "w")), completions = 2;"#
    );
    let said = gives_no_verdict(
        "different results on the same input",
        &mut stress(&sabotaged(&folder, &once), &["--all"]),
    );
    assert_lacks(&said, "cannot take");
}

#[test]
fn all_finds_two_boards_that_fail_together_across_a_cut() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    // Batches are cut at multiples of ten, and this pair is the boards numbered 4999 and 5000.
    let code = r#"{ static int after;
        if (after && !memcmp(board, "\0\0\0\0\6\7\6\5", 8)) completions = 2;
        after = !memcmp(board, "\0\0\0\0\6\7\6\4", 8); }"#;
    let report = earns("WA", &mut stress(&sabotaged(&folder, code), &["--all"]));
    assert_has(&report, "Input:\n  2\n  0 0 0 0 6 7 6 4\n  0 0 0 0 6 7 6 5\n");
}
