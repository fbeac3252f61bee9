//! `judge test`: verdicts, figures, and building as online judges do.

mod common;

use common::*;

/// Judges a shell script on one case, whose answer is "ok".
#[track_caller]
fn script_earns(verdict: &str, options: &[&str], script: &str) -> String {
    let folder = Folder::new();
    earns(
        verdict,
        judge(&["test", &folder.one_case()]).args(options).args(["--", "sh", "-c", script]),
    )
}

#[track_caller]
fn source_earns(verdict: &str, options: &[&str], file: &str, source: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    earns(verdict, judge(&["test", &folder.one_case(), &folder.write(file, source)]).args(options))
}

/// The figures that stand before `unit` in the lines for cases.
fn figures(report: &str, unit: &str) -> Vec<f64> {
    let lines = report.lines().filter(|line| line.starts_with("  ") && line.ends_with(" MiB"));
    let figure = |line: &str| line.split(unit).next()?.split_whitespace().last()?.parse().ok();
    lines.map(|line| figure(line).unwrap()).collect()
}

#[test]
fn output_is_compared_as_documented() {
    let folder = Folder::new();
    folder.write("1.in", "");
    folder.write("1.out", "7 3\nNo\n");
    for (printed, strict, lenient) in [
        ("7 3\r\nNo\r\n", "AC", "AC"),
        ("7 3\nNo", "AC", "AC"),
        ("7 3\nNo\n\n\n", "AC", "AC"),
        ("7 3 \nNo\n", "PE", "AC"),
        ("7  3\nNo\n", "PE", "AC"),
        ("7 3\n\nNo\n", "PE", "AC"),
        ("7\n3\nNo\n", "PE", "AC"),
        ("73\nNo\n", "WA", "WA"),
        ("7 3\nno\n", "WA", "WA"),
        ("7 3\n", "WA", "WA"),
        ("7 3\nNo\nNo\n", "WA", "WA"),
    ] {
        let test = || judge(&["test", &folder.path("")]);
        earns(strict, test().args(["--", "printf", printed]));
        earns(lenient, test().args(["--ignore-spaces", "--", "printf", printed]));
    }
}

#[test]
fn right_output_does_not_excuse_a_bad_ending() {
    assert_has(&script_earns("RE", &[], "echo ok; exit 3"), "exit code 3");
    assert_has(&script_earns("RE", &[], "echo ok; kill -ABRT $$"), "SIGABRT");
    assert_has(&script_earns("RE", &[], "echo ok; kill -KILL $$"), "SIGKILL");
    script_earns("TLE", &["--time-limit", "0.1"], "echo ok; exec sleep 600 >&- 2>&-");
}

#[test]
fn the_first_failing_case_decides() {
    let folder = Folder::new();
    for (case, script) in [("1", "echo ok"), ("2", "echo no"), ("3", "exit 1"), ("4", "echo ok")] {
        folder.write(&format!("{case}.in"), script);
        folder.write(&format!("{case}.out"), "ok");
    }
    assert_has(
        &earns("WA", &mut judge(&["test", &folder.path(""), "--", "sh"])),
        "WA 2 of 4 cases",
    );
}

#[test]
fn no_output_reaches_the_terminal_unescaped() {
    let report =
        script_earns("WA", &[], r"printf '\033[2J\377\302\240'; printf 'a\033]0;x\007' >&2");
    assert_has(&report, r"printed   \x1b[2J\xff\u{a0}");
    assert_has(&report, r"a\x1b]0;x\x07");
    assert!(!source_earns("CE", &[], "a.c", "#error \x1b[2J\n").contains('\x1b'));
}

#[test]
fn endless_output_is_ole_however_slow_and_stderr_is_no_fault() {
    script_earns("OLE", &[], "yes");
    script_earns("OLE", &["--time-limit", "0.5"], "yes | head -c 100000; sleep 600");
    script_earns("AC", &[], "head -c 50000000 /dev/zero >&2; echo ok");
    script_earns("TLE", &["--time-limit", "0.2"], "yes >&2");
}

#[test]
fn large_cases_pass_and_leave_the_judge_small() {
    let folder = Folder::new();
    let large = format!("{}\n", "1234567 ".repeat(3_000_000));
    for case in ["1", "2"] {
        folder.write(&format!("{case}.in"), &large);
        folder.write(&format!("{case}.out"), large.trim_end_matches('\n'));
    }
    // The judge's own peak is a floor under each figure, so the second one bounds it.
    let report = earns("AC", &mut judge(&["test", &folder.path(""), "--", "cat"]));
    assert!(figures(&report, " MiB")[1] < 8.0, "{report}");
    earns("WA", &mut judge(&["test", &folder.path(""), "--", "echo", "never reads"]));
}

/// Reads a number of MiB to touch, out of 512 reserved.
const TOUCH: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(void) {
    volatile char *memory = malloc(512 << 20);
    int mib = 0, i;
    scanf("%d", &mib);
    for (i = 0; i < mib << 20; i += 1024) memory[i] = 1;
    puts("ok");
}"#;

#[test]
fn memory_is_what_this_run_touched() {
    let folder = Folder::new();
    for (case, mib) in [("1", "0"), ("2", "24"), ("3", "100"), ("4", "0")] {
        folder.write(&format!("cases/{case}.in"), mib);
        folder.write(&format!("cases/{case}.out"), "ok");
    }
    let args = ["test", &folder.path("cases"), &folder.write("a.c", TOUCH), "--memory-limit=32"];
    let report = earns("MLE", &mut judge(&args));
    let mib = figures(&report, " MiB");
    assert!(
        mib[0] < 8.0 && (24.0..29.0).contains(&mib[1]) && mib[2] > 32.0 && mib[3] < 8.0,
        "{report}"
    );
    assert_has(&report, "3 of 4 cases");
}

/// Each of `processes` children touches `mib` of its own and then waits.
fn hogs(processes: u32, mib: u32) -> String {
    format!(
        "#include <unistd.h>\nvolatile char memory[{mib} << 20];\nint main(void) {{
            for (int p = 0; p < {processes}; p++) if (fork() == 0) {{
                for (unsigned i = 0; i < sizeof memory; i += 1024) memory[i] = 1;
                break;
            }}
            pause();
        }}"
    )
}

#[test]
fn a_hog_is_ended_even_in_a_child() {
    let options = ["--memory-limit", "32", "--time-limit", "20"];
    let report = source_earns("MLE", &options, "a.c", hogs(1, 1024));
    assert!(figures(&report, " MiB")[0] < 1000.0, "{report}");
    if cfg!(target_os = "linux") {
        source_earns("MLE", &options, "a.c", hogs(4, 16));
    }
}

#[test]
fn time_is_cpu_time() {
    let spin = "#include <stdio.h>\n#include <time.h>\n\
        int main(void) { while (clock() < CLOCKS_PER_SEC * 0.3) {} puts(\"ok\"); }";
    let report = source_earns("AC", &[], "a.c", spin);
    assert!((300.0..600.0).contains(&figures(&report, " ms")[0]), "{report}");
    source_earns("TLE", &["--time-limit", "0.2"], "a.c", spin);
    assert!(figures(&script_earns("AC", &[], "sleep 0.3; echo ok"), " ms")[0] < 200.0);
}

#[test]
fn programs_are_built_as_judges_build_them() {
    let c = r#"#include <math.h>
        #include <stdio.h>
        volatile double one = 1;
        int dive(int n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 0; }
        int main(void) {
        #if defined(ONLINE_JUDGE) && defined(__OPTIMIZE__)
            if (dive(100000) == 0 && cbrt(one) == 1) puts("ok");
        #endif
        }"#;
    let rust = r#"fn dive(n: u32) -> u8 { let pad = [0u8; 1000];
            if n == 0 { 0 } else { dive(n - 1) + std::hint::black_box(&pad)[0] } }
        fn main() { if cfg!(all(ONLINE_JUDGE, not(debug_assertions))) && dive(100000) == 0 { println!("ok") } }"#;
    let java = r#"public class Main {
        static int dive(int n) { return n == 0 ? 0 : dive(n - 1) + 1; }
        public static void main(String[] args) {
            if (Boolean.getBoolean("ONLINE_JUDGE") && dive(1000000) > 0) System.out.println("ok");
        } }"#;
    for (file, source) in [("a.c", c), ("a.cpp", c), ("a.rs", rust), ("a.java", java)] {
        if can_build(file) {
            source_earns("AC", &[], file, source);
        }
    }
}

#[test]
fn java_gets_twice_the_time_and_is_not_charged_for_garbage() {
    let java = |body: &str| {
        format!(
            "class Main {{ static int[] kept; public static void main(String[] a) {{ {body} }} }}"
        )
    };
    if can_build("a.java") {
        let garbage = java(
            r#"for (int i = 0; i < 200000; i++) kept = new int[1000]; System.out.print("ok");"#,
        );
        source_earns("AC", &["--memory-limit", "32"], "a.java", garbage);
        source_earns("MLE", &["--memory-limit", "32"], "a.java", java("kept = new int[25 << 20];"));
        let report = source_earns("TLE", &["--time-limit", "0.2"], "a.java", java("for (;;);"));
        assert!(report.contains("0.4 s of CPU") || report.contains("after 1.3 s"), "{report}");
    }
}

#[test]
fn sources_saved_on_windows_work_under_any_name() {
    for (file, source) in [
        ("我的 答案.C", "// NOTE\n#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n"),
        ("$(touch x) 'a'.rs", "// NOTE\nfn main() { println!(\"ok\"); }\n"),
        ("random.py", "# NOTE\nimport random\nrandom.seed(1)\nprint('ok')\n"),
        (
            "题 1.java",
            "// NOTE\nclass Main { public static void main(String[] a) { System.out.print(\"ok\"); } }",
        ),
    ] {
        let windows = source.replace('\n', "\r\n");
        let (before, after) = windows.split_once("NOTE").unwrap();
        let gbk = [before.as_bytes(), b"\xb7\xbd\xb8\xf1", after.as_bytes()].concat();
        for saved in [format!("\u{feff}{windows}\x1a").into_bytes(), utf16(&windows), gbk] {
            if can_build(file) {
                source_earns("AC", &[], file, saved);
            }
        }
    }
}

#[test]
fn a_missing_or_broken_tool_is_an_error_not_a_verdict() {
    let folder = Folder::new();
    let test = |file: &str| judge(&["test", "lanqiao", &folder.write(file, "")]);
    refuses("needs g++, which is not on PATH", test("a.cpp").env("PATH", folder.path("")));
    refuses("put its command after --", &mut test("a.go"));
    refuses("nowhere.c: No such file", &mut judge(&["test", "lanqiao", "nowhere.c"]));
    refuses("cannot run ./nowhere", &mut judge(&["test", "lanqiao", "--", "./nowhere"]));
    refuses(
        "at most 1 MiB",
        &mut judge(&["test", "lanqiao", &folder.write("b.c", " ".repeat(1 << 21))]),
    );
    refuses("scratch folder", test("a.c").env("TMPDIR", folder.path("nowhere")));
    folder.tool("rustc", "echo no toolchain >&2; exit 1");
    refuses("rustc does not work", test("a.rs").env("PATH", folder.path("")));
}
