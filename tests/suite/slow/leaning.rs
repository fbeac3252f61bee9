//! One generator with the statement's limits finds the small, the extreme and the largest failing inputs.

use crate::common::*;

/// Its `between` is the usual one, which hides its range from the judge.
fn generator(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint between(int l, int r) {{ return l + rand() % (r - l + 1); }}\n\
         int main(void) {{ {body}; return 0; }}"
    )
}

/// Its limit is no round number, and is within the reach of `rand` on Windows.
const ARRAY: &str =
    r#"int n = between(1, 9973); printf("%d\n", n); while (n--) printf("%d ", between(1, 17000))"#;

/// Reads the array into `a`, and prints its sum after `fault`.
fn summing(fault: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <unistd.h>\nint n, i, a[200001]; long long sum; volatile int table[2][9973];\n\
         int main(void) {{ scanf(\"%d\", &n); for (i = 0; i < n; i++) scanf(\"%d\", a + i), sum += a[i];\n\
         {fault}; printf(\"%d\\n\", (int)(sum % 1000000007)); return 0; }}"
    )
}

fn with(generator_body: &str, fault: &str, reference_fault: &str) -> Option<Folder> {
    let folder = Folder::new();
    folder.write("gen.c", generator(generator_body));
    folder.write("a.c", summing(fault));
    folder.write("brute.c", summing(reference_fault));
    can_build("a.c").then_some(folder)
}

/// The search ends at a failure, so this long time only keeps a busy machine from missing it.
fn until_it_fails(folder: &Folder) -> assert_cmd::Command {
    folder.judge(&["stress", "a.c", "--seed=1", "--seconds=200"])
}

fn briefly(folder: &Folder) -> assert_cmd::Command {
    folder.judge(&["stress", "a.c", "--seed=1", "--seconds=1"])
}

#[test]
fn the_smallest_input_is_found_saved_and_fails_the_next_test() {
    let Some(folder) = with(ARRAY, "sum += n == 1", "") else { return };
    assert_lacks(&earns("AC", briefly(&folder).arg("--no-lean")), "Saved");
    earns("WA", until_it_fails(&folder).arg("--no-save"));
    assert_eq!(list(&folder.0).len(), 3);
    let report = earns("WA", &mut until_it_fails(&folder)).replace('\\', "/");
    assert_has(&report, "Input:\n  1\n  1 \n");
    assert_has(&report, "Saved as tests/a/01-stress.in and .out\n");
    earns("WA", &mut folder.judge(&["test", "a.c"]));
    folder.write("tests/a/01-stress.out", "-2\n");
    assert_has(
        &earns("WA", &mut until_it_fails(&folder)),
        "brute.c fails the case tests/a/01-stress",
    );
    folder.write("a.c", summing("sum = -2"));
    let said =
        gives_no_verdict("brute.c fails the case tests/a/01-stress", &mut until_it_fails(&folder));
    assert_has(&said, "01-stress.in");
}

#[test]
fn a_saved_input_takes_no_shared_case_away() {
    let Some(folder) = with(ARRAY, "", "") else { return };
    folder.write("a2.c", summing("sum += n == 1"));
    folder.write("a/1.in", "2\n3 4\n");
    folder.write("a/1.out", "7\n");
    earns("WA", &mut folder.judge(&["stress", "a2.c", "--seed=1", "--seconds=200"]));
    assert_has(&earns("WA", &mut folder.judge(&["test", "a2.c"])), "WA 1 of 2 cases passed\n");
}

#[test]
fn the_exact_limit_is_reached_and_gets_no_advice_to_be_small() {
    let Some(folder) = with(ARRAY, "if (n == 9973) return 1", "if (n > 500) sleep(60)") else {
        return;
    };
    let report = earns("RE", &mut until_it_fails(&folder));
    assert_has(&report, "RE on an input of 9,974 numbers\n");
    assert_lacks(&report, "sizes small");
}

#[test]
fn python_reaches_the_extremes_even_if_it_starts_slowly_and_draws_until_values_differ() {
    let Some(folder) =
        with("", "if (n == 300 && a[0] > 999999000 && a[n - 1] > 999999000) return 1", "")
    else {
        return;
    };
    if can_build("a.py") {
        let slow_start = "import time\nwhile time.process_time() < 0.3: pass\n";
        let distinct =
            "from random import *\nn = randint(1, 300)\nprint(n)\nprint(*sample(range(10**9), n))";
        folder.write("g.py", format!("{slow_start}{distinct}"));
        let report = earns("RE", &mut folder.judge(&["stress", "g.py", "a.c", "--seed=1"]));
        assert_has(&report, "RE on an input of 301 numbers; the values were leaned");
    }
}

#[test]
fn a_fault_that_passes_is_shown_with_a_small_input() {
    let Some(folder) = with(ARRAY, "table[0][n > 2 ? 9973 : 0] = 1", "") else { return };
    let report = earns("AC", &mut briefly(&folder));
    assert_has(&report, "Input:\n  3\n");
    assert_has(&report, " passed; undefined behaviour at a.c:5");
}

#[test]
fn a_right_program_is_told_what_was_tried_and_a_slow_reference_is_not_waited_for() {
    let Some(folder) = with(ARRAY, "", "if (n > 500) sleep(60)") else { return };
    let report = earns("AC", &mut folder.judge(&["stress", "a.c", "--seed=1"]));
    assert_has(&report, " too large for the reference");
    assert_has(&report, "The largest, an input of ");
    // Under Wine, programs start too slowly for enough inputs.
    let is_few =
        cfg!(windows) && report.ends_with(" passed; that is few, so give more --seconds\n");
    assert!(is_few || report.ends_with(" passed\n"), "{report}");
    let count = report.rsplit("AC ").next().unwrap().split(' ').next().unwrap();
    assert!(is_few || count.replace(',', "").parse::<u32>().unwrap() >= 200, "{report}");
}

#[test]
fn a_reference_that_was_made_for_small_inputs_blames_nobody() {
    let Some(folder) = with(ARRAY, "", "if (n > 40) table[0][9973 + (n < 0)] = 1, sum = 0") else {
        return;
    };
    let report = earns("AC", &mut folder.judge(&["stress", "a.c", "--seed=1", "--seconds=3"]));
    assert_lacks(&report, "Saved");
    folder.write("brute.c", summing("if (n == 1) table[0][9972 + n] = 1, sum = 0"));
    gives_no_verdict("brute.c has undefined behaviour at its line 5", &mut briefly(&folder));
}

#[test]
fn a_failure_that_needs_repeats_says_so_and_is_not_saved() {
    let few = ARRAY.replace("9973", "4");
    let Some(folder) = with(&few, "sum += n > 2 && a[0] == a[1] && a[1] == a[2]", "") else {
        return;
    };
    let report = earns("WA", &mut until_it_fails(&folder));
    assert_has(&report, "; the values were leaned, so check this input against the statement\n");
    assert_eq!(list(&folder.0).len(), 3);
    folder.write("a.c", summing("sum += n > 2 && (a[0] == a[1] || a[2] % 7 == 3)"));
    assert_lacks(&earns("WA", &mut until_it_fails(&folder)), "leaned");
}

#[test]
fn no_leaned_input_is_one_that_the_generator_cannot_print() {
    let rounding_up = r#"int n = between(1, 9); printf("%d\n", n);
        while (n--) { double x = rand() / (double)RAND_MAX * 100; printf("%d ", (int)x + (x > (int)x)); }"#;
    let failing_when_leaned =
        format!("if (between(1, 9999) + between(1, 9999) == 2) return 1; {ARRAY}");
    for (body, words) in [(rounding_up, " passed"), (&failing_when_leaned, "which gave no input")] {
        let Some(folder) = with(body, "sum += n == 1 && a[0] == 0", "") else { return };
        assert_has(&earns("AC", &mut briefly(&folder)), words);
    }
}
