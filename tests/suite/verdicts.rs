//! `judge test`: verdicts, limits and figures.

use crate::common::*;

#[test]
fn right_output_does_not_excuse_a_bad_ending() {
    assert_has(&actor_earns("RE", &[], &["print", "ok", "exit", "3"]), "exit code 3");
    let report = actor_earns("TLE", &["--time-limit", "0.1"], &["print", "ok", "sleep", "10"]);
    assert_has(&report, "still running after 0.7 s");
}

#[test]
fn each_problem_has_its_documented_limits() {
    let folder = Folder::new();
    let boards = folder.write("boards", "1 0 0 0 0 0 0 0 0");
    assert_has(
        &earns(
            "TLE",
            &mut test_actor(&["hdu2514", "--input", &boards, WITHOUT_DIAGNOSIS], &["sleep", "9"]),
        ),
        "after 2.5 s",
    );
    // A COMMAND gets 256 MiB, whatever the problem.
    earns("AC", &mut test_actor(&["lanqiao"], &["hold", "160", "print", "1580"]));
    assert_has(
        &earns("MLE", &mut test_actor(&["lanqiao"], &["hold", "300", "sleep", "1"])),
        "more than 256 MiB",
    );
}

#[test]
fn the_first_failing_case_decides() {
    let folder = Folder::new();
    for (case, acts) in [("1", "print ok"), ("2", "print no"), ("3", "exit 1"), ("4", "print ok")] {
        folder.case(case, acts, "ok");
    }
    let report = earns("WA", &mut test_actor(&[&folder.path("cases")], &["obey-input"]));
    assert_has(&report, "\nWrong answer: 2, line 1\n  expected  ok\n  printed   no\n");
    assert_has(&report, "WA 2 of 4 cases");
    folder.case("3", "sleep 9", "ok");
    let report =
        earns("WA", &mut test_actor(&[&folder.path("cases"), "--time-limit=0.2"], &["obey-input"]));
    assert_has(&report, "WA 1 of 4 cases passed; 1 not run\n");
}

#[test]
fn slow_floods_are_not_all_waited_for() {
    let folder = Folder::new();
    (1..=5).for_each(|case| drop(folder.case(&case.to_string(), "", "ok")));
    let report = earns(
        "OLE",
        &mut test_actor(&[&folder.path("cases")], &["sleep", "1.7", "flood", "99000000"]),
    );
    assert_has(&report, "Stopped after this OLE");
}

#[test]
fn no_output_reaches_the_terminal_unescaped() {
    let folder = Folder::new();
    let bytes = folder.write("bytes", b"\x1b[2J\xff\xc2\xa0");
    for options in [&[][..], &["--case", "1"]] {
        let report = actor_earns("WA", options, &["show", &bytes, "eprint", "a\x1b]0;x\x07"]);
        assert_has(&report, r"printed   \x1b[2J\xff\u{a0}");
        assert_has(&report, r"a\x1b]0;x\x07");
        assert_lacks(&report, "\x1b");
    }
    if can_build("a.c") {
        let gbk = r#"int main() { __builtin_printf("\xb7\xbd\nok"); return write(2, "\xb8\xf1", 2) < 0; }"#;
        let report = source_earns("WA", &[], "a.c", gbk);
        assert_has(&report, "stderr:\n  \\xb8\\xf1\n");
        assert_has(&report, r"first on line 1: \xb7\xbd");
        assert_lacks(&source_earns("CE", &[], "a.c", "#error \x1b[2J\n"), "\x1b");
        assert_lacks(
            &source_earns("RE", &[], "a.c", "int main() { return *(volatile int *)0; } // \x1b[2J"),
            "\x1b",
        );
    }
}

#[test]
fn endless_output_is_ole_however_slow_and_stderr_is_no_fault() {
    let report = actor_earns("OLE", &[], &["print", "first\n", "flood", "99000000"]);
    assert_has(&report, "Its output began:\n  first\n");
    actor_earns("OLE", &["--time-limit", "0.5"], &["flood", "100000", "sleep", "10"]);
    actor_earns("AC", &["--time-limit", "10"], &["eflood", "20000000", "print", "ok"]);
    actor_earns("TLE", &["--time-limit", "0.2"], &["eflood", "99000000000"]);
}

#[test]
fn a_child_that_keeps_the_pipes_open_does_not_delay_the_verdict_and_is_ended() {
    let folder = Folder::new();
    let cases = folder.case("1", "leave beat beats", "ok");
    let mut test =
        test_actor(&[&cases, "--time-limit=60"], &["obey-input", "await", "beats", "print", "ok"]);
    earns("AC", test.current_dir(&folder.0));
    let beats = read(folder.path("beats"));
    assert_lacks(&beats, "done");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(read(folder.path("beats")), beats);
}

#[test]
fn large_cases_pass_and_leave_the_judge_small() {
    let folder = Folder::new();
    let large = format!("{}\n", "1234567 ".repeat(3_000_000));
    for case in ["1", "2"] {
        folder.case(case, &large, large.trim_end_matches('\n'));
    }
    let words = [&folder.path("cases"), "--time-limit=20"];
    // On Unix the judge's own peak is a floor under each figure, so the second one bounds it.
    let report = earns("AC", &mut test_actor(&words, &["cat"]));
    assert!(cfg!(windows) || figures(&report, " MiB")[1] < 8.0, "{report}");
    earns("WA", &mut test_actor(&words, &["print", "never reads"]));
}

/// Reads a number of MiB to touch, out of 512 reserved. It lingers, as Wine forgets the peak.
const TOUCH: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void) {
    volatile char *memory = malloc(512 << 20);
    int mib = 0, i;
    scanf("%d", &mib);
    for (i = 0; i < mib << 20; i += 1024) memory[i] = 1;
    usleep(200000);
    puts("ok");
}"#;

#[test]
fn memory_is_what_this_run_touched() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    for (case, mib) in [("1", "0"), ("2", "20"), ("3", "100"), ("4", "0")] {
        folder.case(case, mib, "ok");
    }
    let args = ["test", &folder.path("cases"), &folder.write("a.c", TOUCH), "--memory-limit=32"];
    let report = earns("MLE", &mut judge(&args));
    let mib = figures(&report, " MiB");
    assert!(mib[0] < 12.0 && mib[1] >= 20.0 && mib[2] > 32.0 && mib[3] < 12.0, "{report}");
    assert_has(&report, "3 of 4 cases");
    assert_lacks(&report, "recursion");
}

#[test]
fn a_hog_is_ended_even_in_a_child() {
    let child = ["leave", "hold", "300", "sleep", "10"];
    let folder = Folder::new();
    let cases = folder.case("1", &child.join(" "), "ok");
    earns("MLE", &mut test_actor(&[&cases, "--memory-limit=64"], &["obey-input", "sleep", "10"]));
}

#[test]
fn every_run_of_a_file_starts_in_an_empty_folder() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let source = r#"#include <stdio.h>
        int main(void) { puts(fopen("left", "r") ? "again" : "ok"); fopen("left", "w"); }"#;
    folder.case("1", "", "ok");
    earns("AC", &mut judge(&["test", &folder.case("2", "", "ok"), &folder.write("a.c", source)]));
}

#[test]
fn a_first_run_that_is_held_up_is_made_again_and_a_later_one_is_not() {
    let folder = Folder::new();
    let (mark, cases) = (folder.path("mark"), folder.case("1", "", "ok"));
    let test = || {
        test_actor(
            &[&cases, "--time-limit=0.3"],
            &["append", &mark, "x", "obey-input", "sleep-if-size", &mark, "1", "print", "ok"],
        )
    };
    earns("AC", &mut test());
    folder.write("mark", "");
    folder.case("2", "sleep 9", "ok");
    earns("TLE", &mut test());
    assert_eq!(read(&mark), "xxx");
}

#[test]
#[cfg(target_os = "linux")]
fn the_judges_own_size_gives_no_mle() {
    let folder = Folder::new();
    let text = "1234567\n".repeat(8000);
    (0..130).for_each(|case| drop(folder.case(&case.to_string(), &text, &text)));
    let words = [&folder.path("cases"), "--jobs=8", "--memory-limit=4"];
    earns("AC", &mut test_actor(&words, &["cat"]));
}

#[test]
fn a_timeout_names_much_debugging_and_lets_a_slow_count_finish() {
    let flooding = actor_earns("TLE", &["--time-limit=0.1"], &["eflood", "3000000", "sleep", "9"]);
    assert_has(&flooding, "it wrote 3,000,000 bytes to stderr");
    let slow = earns("TLE", &mut test_actor(&["lanqiao", "--time-limit=0.05"], &["sleep", "9"]));
    assert_has(&slow, "Add --time-limit 120 to let yours finish");
    assert_lacks(&slow, "stderr");
}
