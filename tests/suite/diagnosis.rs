//! What is said of a real program that fails on HDU 2514. The models have their own tests.

use crate::common::*;

const BASE: &str = "judge-data/hdu2514/attempts/wrong-answer/case-numbers.c";
const LISTS: &str = r#"{"BCD", "ACEF", "ABDEFG", "ACFG", "BCFH", "BCDEGH", "CDFH", "EFG"}"#;

type Edit = (&'static str, &'static str);
const CONFLICTS: Edit = ("if (fits(i, a[i])) dfs", "dfs");
const REPEATS: Edit = ("if (!repeat) dfs", "dfs");
const FIRST: Edit = ("count++;", "count = 1;");
const WORDING: Edit = ("Case %d", "Case #%d");

/// The report on a right backtracking program, after edges are toggled and edits made.
fn report(toggled: &[&str], edits: &[Edit]) -> String {
    let joined = |a: char, b: char| {
        let pair = format!("{}{}", a.min(b), a.max(b));
        EDGES.contains(&&*pair) != toggled.contains(&&*pair)
    };
    let list = |a: char| format!("{:?}", ('A'..='H').filter(|&b| joined(a, b)).collect::<String>());
    let lists = format!("{{{}}}", ('A'..='H').map(list).collect::<Vec<_>>().join(", "));
    let folder = Folder::new();
    let repairs = [("k = 0; k < t", "k = 1; k <= t"), (LISTS, lists.as_str())];
    // Built here, so that the judge does not build each again with sanitizers.
    let built = folder.path(&format!("attempt{}", std::env::consts::EXE_SUFFIX));
    let source = folder.altered(BASE, &[&repairs, edits].concat());
    program("gcc").args(["-w", &source, "-o", &built]).assert().success();
    earns("WA", &mut judge(&["test", "hdu2514", "--", &built]))
}

#[test]
fn an_extra_edge_that_leaves_no_filling_gets_the_failing_kinds() {
    if can_build("a.c") {
        assert_has(
            &report(&["AF"], &[]),
            "Fails on: correctly filled boards, boards with one solution and an empty circle, boards with several solutions\n",
        );
    }
}

#[test]
fn no_kinds_are_listed_if_all_of_them_fail() {
    let report = earns("RE", &mut test_actor(&["hdu2514"], &["exit", "1"]));
    assert_has(&report, "Smallest failing input:");
    assert_lacks(&report, "Fails on:");
}

#[test]
fn wordings_are_recognised() {
    if !can_build("a.c") {
        return;
    }
    for edit in [
        ("No answer", "Impossible"),
        ("Not unique", "Not Unique"),
        (r#"" %d", answer"#, r#""%d", answer"#),
        (r#"printf("Case %d:", k);"#, ""),
        ("Case %d:", "Case %d"),
    ] {
        assert_causes(&report(&[], &[edit]), &["wording"]);
    }
}

#[test]
fn unknown_mistakes_get_the_board_and_no_cause() {
    if !can_build("a.c") {
        return;
    }
    for edit in [
        ("abs(a[*p - 'A'] - v) == 1", "a[*p - 'A'] - v == 1"),
        ("abs(a[*p - 'A'] - v) == 1", "abs(a[*p - 'A'] - v) <= 2"),
        ("a[*p - 'A'] && abs", "abs"),
        ("v <= 8", "v < 8"),
        ("count > 1", "count > 2"),
        ("answer[i]);", "answer[7 - i]);"),
        ("if (!repeat) dfs", "if (!repeat && k != 7) dfs"),
        ("if (!repeat) dfs", "if (!repeat && a[6] != 3) dfs"),
        ("        count = 0;\n", "        count = 0; scanf(\"%*d\");\n"),
    ] {
        let report = report(&[], &[edit]);
        for hint in ["\n  board     ", "\nSmallest failing input:", "\nFails on: "] {
            assert_has(&report, hint);
        }
        assert_causes(&report, &[]);
    }
}

#[test]
fn a_wrong_filling_is_drawn_with_its_faults_marked() {
    let folder = Folder::new();
    let input = folder.write("boards", "2\n1 0 0 0 0 0 0 0\n2 0 0 0 0 0 0 0\n");
    for (filling, drawn) in [
        (
            "2 4 8 5 6 1 3 7",
            "  [6] 1  3      E = 6 and H = 7 touch, and are consecutive\n     [7]\n",
        ),
        ("2 5 8 6 3 1 4 6", "D = 6 and H = 6 repeat a digit"),
        ("7 3 1 4 5 8 6 2", "     [7]        A = 7 changes the given 2\n"),
        ("2 5 8 6 3 1 4 0", "H = 0 is not from 1 to 8"),
        ("2 5 8 6 3 1 4 7", "is a solution, but not the only one"),
    ] {
        // The stray space in the first line must not draw attention from the wrong second one.
        let printed = format!("Case 1: No answer \nCase 2: {filling}\n");
        let report =
            earns("WA", &mut test_actor(&["hdu2514", "--input", &input], &["print", &printed]));
        let pairing = "case 2\n  board     2 0 0 0 0 0 0 0\n  expected  Not unique\n  printed   ";
        assert_has(&report, &format!("{pairing}{filling}\n"));
        assert_has(&report, drawn);
    }
}

#[test]
fn with_no_model_the_smallest_input_and_the_failing_kinds_are_given() {
    if !can_build("a.c") {
        return;
    }
    let report = report(&[], &[("count > 1", "count > 2")]);
    assert_has(
        &report,
        "Smallest failing input:\n  1\n  7 0 0 0 0 0 0 0\n  expected  Case 1: Not unique\n",
    );
    assert_lacks(&report, "right on this board");
    assert_has(
        &report,
        "\nFails on: boards with several solutions\nPasses on: boards with a repeated given, boards with consecutive givens that touch and no repeat, correctly filled boards, boards with one solution and an empty circle, boards with no solution although their givens obey the rules\n",
    );
    assert_lacks(&report, "may still be accepted");
}

#[test]
fn a_program_that_fails_on_a_wrongly_filled_board_is_not_said_to_pass_on_full_ones() {
    if !can_build("a.c") {
        return;
    }
    let several_if_wrongly_filled = "if (!repeat && a[0] * a[1] * a[2] * a[3] * a[4] * a[5] * a[6] * a[7]) \
        dfs(0), count = 2 - count; else if (!repeat) dfs";
    let report = report(&[], &[("if (!repeat) dfs", several_if_wrongly_filled)]);
    assert_has(&report, "\nFails on: boards with consecutive givens that touch and no repeat\n");
    assert_has(
        &report,
        "\nPasses on: boards with a repeated given and no other fault, correctly filled boards, ",
    );
    assert_has(&report, "right on this board, which differs in one number:\n  0 ");
}

#[test]
fn a_kind_that_fails_only_among_other_boards_is_not_said_to_pass() {
    if !can_build("a.c") {
        return;
    }
    let report = report(&[], &[("if (!repeat) dfs", "if (!repeat && k != 2) dfs")]);
    assert_has(&report, "Smallest failing input:\n  2\n");
    assert_has(
        &report,
        "Fails on: correctly filled boards, boards with one solution and an empty circle, boards with several solutions, but only when other boards come with them\n",
    );
}

#[test]
fn hdu_may_accept_only_what_fails_on_broken_givens_alone() {
    if !can_build("a.c") {
        return;
    }
    let stutter = ("if (!repeat) dfs", "if (repeat) count = 2; else dfs");
    let silent = ("        count = 0;\n", "        count = 0; if (repeat) continue;\n");
    for edits in [&[CONFLICTS][..], &[REPEATS], &[CONFLICTS, REPEATS], &[stutter], &[silent]] {
        assert_has(&report(&[], edits), "may still be accepted");
    }
    assert_has(&report(&[], &[stutter]), "Fails on: boards with a repeated given\n");
    assert_lacks(&report(&["GH"], &[CONFLICTS]), "may still be accepted");
    assert_lacks(&report(&[], &[REPEATS, FIRST]), "may still be accepted");
}

#[test]
fn wrong_wording_is_pointed_at() {
    if can_build("a.c") {
        assert_has(&report(&[], &[WORDING]), "\n       ^ here it prints '#' instead of '1'\n");
        for colon in [r"\xef\xbc\x9a", r"\xa3\xba"] {
            let wide = format!("Case %d{colon}").leak();
            assert_has(
                &report(&[], &[("Case %d:", wide)]),
                "^ here it prints the full-width '：' instead of the ASCII ':'",
            );
        }
    }
}

#[test]
fn where_line_ends_are_ignored_the_words_that_differ_are_shown() {
    let printed = SAMPLE_ANSWER.replace("No answer", "No way").replace(' ', "\n");
    let words = ["hdu2514", "--case=01-sample", "--ignore-spaces"];
    let report = earns("WA", &mut test_actor(&words, &["print", &printed]));
    assert_has(&report, "  expected  Case 3: No answer\n  printed   way\n");
}
