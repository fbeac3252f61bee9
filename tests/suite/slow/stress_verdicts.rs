//! An AC of `judge stress` rests on a real search, and nothing is saved that could fail a right program.

use crate::common::*;

/// Each program is the body of a C `main`. Its `between` hides the range from the judge, as most do.
fn with(programs: [(&str, &str); 3]) -> Option<Folder> {
    let folder = Folder::new();
    for (file, body) in programs {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint between(int l, int r) {{ return l + rand() % (r - l + 1); }}\n\
             int t, n, x, i; long long sum; int main(void) {{\n{body}; return 0; }}"
        );
        folder.write(file, source);
    }
    can_build("a.c").then_some(folder)
}

fn stress(folder: &Folder, words: &[&str]) -> assert_cmd::Command {
    folder.judge(&[&["stress", "a.c", "--seed=1"], words].concat())
}

const ARRAY: &str =
    r#"printf("%d\n", n = between(1, 30000)); while (n--) printf("%d ", between(1, 30000))"#;

fn for_each_number(step: &str) -> String {
    format!(
        r#"scanf("%d", &n); for (i = 0; i < n; i++) {{ scanf("%d", &x); {step}; }} printf("%d", (int)sum)"#
    )
}

#[test]
fn a_source_that_fails_its_own_case_gets_that_verdict() {
    let (right, wrong) = (for_each_number("sum += x"), for_each_number("sum += x + (x < 0)"));
    let Some(folder) = with([("gen.c", ARRAY), ("brute.c", &right), ("a.c", &wrong)]) else {
        return;
    };
    folder.write("tests/a/1.in", "1 -5");
    folder.write("tests/a/1.out", "-5");
    assert_has(&earns("WA", &mut stress(&folder, &[])), "WA 0 of 1 case passed\n");
}

#[test]
fn a_reference_that_is_slow_on_one_large_number_still_answers_the_small_ones() {
    let slow = r#"scanf("%d", &n); for (volatile int spin = n > 40; spin;); printf("%d", n)"#;
    let wrong = r#"scanf("%d", &n); printf("%d", n + (n == 25))"#;
    let one_number = r#"printf("%d", between(1, 90))"#;
    let Some(folder) = with([("gen.c", one_number), ("brute.c", slow), ("a.c", wrong)]) else {
        return;
    };
    assert_has(&earns("WA", &mut stress(&folder, &[])), "Input:\n  25\n");
}

#[test]
fn a_promise_that_is_kept_by_luck_blames_nobody_without_a_word() {
    // Among 300 digits there is always a 9, and the two programs differ only if there is none.
    let digits = r#"puts("300"); for (i = 0; i < 300; i++) printf("%d ", between(0, 9))"#;
    let (largest, nine) = (for_each_number("if (x > sum) sum = x"), for_each_number("sum = 9"));
    let Some(folder) = with([("gen.c", digits), ("brute.c", &largest), ("a.c", &nine)]) else {
        return;
    };
    let report = earns("WA", &mut stress(&folder, &[]));
    assert_has(&report, "; the values were leaned, so check this input against the statement\n");
    assert_has(&report, "keep or assert that promise, or add --no-lean");
    assert_eq!(list(&folder.0).len(), 3);
    earns("AC", &mut stress(&folder, &["--no-lean", "--seconds=0.2"]));

    let (_, command) = report.split_once("run:\n  judge ").unwrap();
    let words: Vec<&str> = command.lines().next().unwrap().split(' ').collect();
    earns("WA", &mut folder.judge(&words));
    earns("WA", &mut folder.judge(&["test", "a.c"]));
}

#[test]
fn a_generator_that_neither_program_can_read_is_named() {
    let reading = r#"if (scanf("%d", &n) != 1) return 1; printf("%d", n)"#;
    let words = r#"printf("x%d", between(1, 99))"#;
    let Some(folder) = with([("gen.c", words), ("brute.c", reading), ("a.c", reading)]) else {
        return;
    };
    gives_no_verdict("gets through this input from the generator gen.c", &mut stress(&folder, &[]));
    assert_eq!(list(&folder.0).len(), 3);
}

#[test]
fn an_answer_that_overflowed_is_neither_saved_nor_held_against_anybody() {
    let overflowing = for_each_number("t += 1000000000 + x; sum = t");
    let (right, crashing) = (
        for_each_number("sum = 1000000000 + x"),
        for_each_number("if (i == 2) return 3; sum += 1000000000 + x"),
    );
    let Some(folder) = with([("gen.c", ARRAY), ("brute.c", &overflowing), ("a.c", &crashing)])
    else {
        return;
    };
    assert_has(&earns("RE", &mut stress(&folder, &["--no-sanitize"])), "No answer is saved");
    assert_eq!(list(folder.path("tests/a")).len(), 1);

    // These two differ on two numbers as well, where the reference is clean.
    folder.write("a.c", read(folder.path("brute.c")).replace(&overflowing, &right));
    assert_has(&earns("WA", &mut stress(&folder, &["--no-save"])), "Input:\n  2\n");

    folder.write("a.c", read(folder.path("brute.c")).replace("sum = t", "sum = n < 3 ? t : 7"));
    let mut search = stress(&folder, &["--no-sanitize", "--seconds=1"]);
    gives_no_verdict("brute.c has undefined behaviour at its line 5", &mut search);
    let report = String::from_utf8(search.output().unwrap().stdout).unwrap();
    assert_has(&report, "Your output:\n  7\nThe reference's output:\n");
    assert_eq!(list(folder.path("tests/a")).len(), 1);
}

#[test]
fn an_overflow_where_no_output_was_compared_is_a_failure_that_stays_found() {
    let large = ARRAY.replace("n = between(1, 30000)", "n = 15 * between(1, 30000) - 14");
    let short = for_each_number("sum += x; if (n > 500) return 1");
    let overflowing = for_each_number("t += x; sum = t");
    let Some(folder) = with([("gen.c", &large), ("brute.c", &short), ("a.c", &overflowing)]) else {
        return;
    };
    assert_has(&earns("RE", &mut stress(&folder, &[])), "; undefined behaviour at a.c:5\n");
    let again = folder.judge(&["test", "a.c"]).output().unwrap().stdout;
    assert_has(&String::from_utf8_lossy(&again), "undefined behaviour at a.c:5");
}

#[test]
fn a_leaned_fraction_stays_below_its_end() {
    let in_cpp = "#include <cstdio>\n#include <random>\nint main() { std::mt19937 engine;\n\
        printf(\"%d\", int(97 + std::uniform_real_distribution<float>(0, 1)(engine) * 26)); }";
    let in_python = "from random import random\nprint(int(97 + random() * 26))";
    for (file, generator) in [("gen.cpp", in_cpp), ("gen.py", in_python)] {
        let letter = r#"scanf("%d", &n); return n < 97 || n > 122"#;
        let Some(folder) = with([("a.c", letter); 3]).filter(|_| can_build(file)) else { return };
        folder.write(file, generator);
        finds_no_crash(&mut stress(&folder, &["--seconds=2"]));
    }
}

#[test]
fn one_place_leans_apart_from_another_that_draws_through_the_same_helper() {
    let two_lists = r#"printf("%d\n", n = 2 * pick(1, 5000));
        for (i = 0; i < n / 2; i++) printf("%d ", pick(0, 29999));
        for (i = 0; i < n / 2; i++) printf("%d ", pick(0, 29999))"#;
    // One of the first large inputs has this shape, so no luck is needed.
    let top_then_plain = for_each_number(
        "t += i < n / 2 && x > 29900; if (n > 40 && t == n / 2 && x / 10000 == 1) return 1",
    );
    let Some(folder) = with([("a.c", &top_then_plain); 3]).filter(|_| can_build("a.cpp")) else {
        return;
    };
    folder.write(
        "gen.cpp",
        format!(
            "#include <cstdio>\n#include <random>\nstd::mt19937 engine;\n\
             int pick(int l, int r) {{ return std::uniform_int_distribution<int>(l, r)(engine); }}\n\
             int main() {{ int n, i; {two_lists}; }}"
        ),
    );
    assert_has(&earns("RE", &mut stress(&folder, &[])), "the values were leaned");
}
