//! Each kept attempt earns its folder's verdict, and each wrong one its diagnosis.

use crate::common::*;

const VERDICTS: [(&str, &str); 8] = [
    ("accepted", "AC"),
    ("presentation-error", "PE"),
    ("wrong-answer", "WA"),
    ("time-limit-exceeded", "TLE"),
    ("memory-limit-exceeded", "MLE"),
    ("output-limit-exceeded", "OLE"),
    ("runtime-error", "RE"),
    ("compile-error", "CE"),
];

const CAUSES: &[(&str, &[&str])] = &[
    ("case-numbers.c", &["case numbers"]),
    ("earlier_neighbours_only.py", &["nor against circles filled before"]),
    ("extra-edge.c", &["AE or BG or DH"]),
    ("first-completion.c", &["uniqueness"]),
    ("leaking-state.c", &["leaks"]),
    ("leftover-freopen.c", &[]),
    ("missing-edge.c", &["G and H are not treated"]),
    ("three-mistakes.cpp", &["E and H are not treated", "against each other", "repeated"]),
    ("unchecked-givens.c", &["against each other."]),
    ("uncleared-circle.c", &[]),
    ("unnoticed-repeats.c", &["repeated"]),
    ("wording.c", &["wording"]),
    ("corners-hold-minus-one.c", &["corners hold -1"]),
    ("corners-hold-zero.c", &["corners hold 0"]),
    ("nine-and-zero.cpp", &["9 and 0"]),
    ("no-diagonals.c", &["diagonals are ignored"]),
    ("nothing-checked.cpp", &["nothing is checked"]),
    ("one-diagonal.c", &["the / diagonals are not checked"]),
    ("pair-left-out.cpp", &["6 and 9"]),
    ("rows-wrap.cpp", &["wrap"]),
    ("top-row-left.cpp", &["left-aligned"]),
    ("zero-border.c", &["border around the cells holds 0"]),
];

const DETAILS: &[(&str, &str)] = &[
    ("leftover-freopen.c", "leftover freopen or file path"),
    ("trailing-space.c", "printed   Case·1:·7·3·1·4·5·8·6·2·\n"),
    ("endless-loop.c", "Stopped after this TLE"),
    ("sleeps.py", "sleeping or blocked"),
    ("null-pointer.c", if cfg!(windows) { "access violation" } else { "SIGSEGV" }),
    ("panics.rs", "exit code 101"),
    ("panics.rs", "ParseIntError"),
    ("missing-semicolon.cpp", "missing-semicolon.cpp:2:"),
    ("python2.py", "SyntaxError"),
    ("Solution.java", "class named Main"),
];

fn check_attempts(problem: &str) {
    for folder in list(repo(&format!("judge-data/{problem}/attempts"))) {
        let verdict = VERDICTS.iter().find(|known| known.0 == name(&folder)).unwrap().1;
        for file in list(&folder).iter().filter(|file| can_build(name(file))) {
            let mut test = judge(&["test", problem]);
            // A shorter limit only saves waiting: these never end.
            test.args((verdict == "TLE").then_some("--time-limit=0.2"));
            test.args(["TLE", "MLE", "OLE"].contains(&verdict).then_some(WITHOUT_DIAGNOSIS));
            let report = earns(verdict, test.arg(file).env("RUST_BACKTRACE", "1"));
            if verdict == "AC" {
                assert_lacks(&report, "warning");
            }
            let expected = CAUSES.iter().find(|entry| entry.0 == name(file));
            assert_causes(&report, expected.map_or(&[], |entry| entry.1));
            assert_translated(&report);
            DETAILS.iter().filter(|d| d.0 == name(file)).for_each(|d| assert_has(&report, d.1));
        }
    }
}

#[test]
fn hdu2514_attempts() {
    check_attempts("hdu2514");
}

#[test]
fn lanqiao_attempts() {
    check_attempts("lanqiao");
}

#[test]
fn the_shipped_solutions_are_accepted() {
    for file in list(repo("src/solutions")).iter().filter(|file| can_build(name(file))) {
        let report = earns("AC", judge(&["test", name(file).split('.').next().unwrap()]).arg(file));
        assert_lacks(&report, "warning");
    }
}
