//! What the toolchain has to say about a program, and hints that rest on evidence.

use crate::common::*;

/// A C++ program whose `main` has `body` on line 8, and then prints "ok".
fn cpp(body: &str) -> String {
    format!(
        "#include <cassert>\n#include <cstdio>\n#include <cstring>\n#include <vector>\n\
         typedef __INT64_TYPE__ int64_t; int seen[8], after; volatile int one = 1;\n\
         int dive(int n) {{ return n < 0 ? 0 : dive(n + one) + dive(n + one); }}\n\
         int main() {{\n\t{body}\n puts(\"ok\"); }}"
    )
}

#[test]
fn warnings_that_mean_a_bug_are_shown_whatever_the_verdict() {
    if !can_build("a.cpp") {
        return;
    }
    for (body, words) in [
        (r#"if (!one) scanf("%d", after);"#, "mine.cpp:8: warning: format "),
        ("int sum; for (int i = 0; i < one; i++) sum += i; after = sum;", "uninitialized"),
        ("if (!one) seen[8] = 1;", "mine.cpp:8: warning: array "),
        ("struct S { int f() { if (one) return 1; } }; after = S().f();", "non-void"),
    ] {
        assert_has(&source_earns("AC", &[], "mine.cpp", cpp(body)), words);
    }
    let many = "if (!one) scanf(\"%d\", after);\n".repeat(50);
    let report = source_earns("CE", &[], "mine.cpp", cpp(&format!("{many} oops;")));
    assert_eq!(report.matches(": warning: ").count(), 3, "{report}");
    assert_has(&report, "mine.cpp:58:2: error");
}

#[test]
fn an_unset_variable_that_the_library_prints_is_named_at_the_users_line() {
    if can_build("a.cpp") && cfg!(unix) {
        let source = "#include <iostream>\nint main(int count, char **) {\nlong long sum;\nif (count > 1)\nstd::cout << sum;\nstd::cout << \"ok\"; }";
        let report = source_earns("AC", &[], "a.cpp", source);
        assert_has(&report, "a.cpp:5: warning: ");
        assert_has(&report, "'sum' ");
    }
}

#[test]
fn an_ordinary_program_shows_no_warning() {
    let ordinary = r#"std::vector<int> v; int unused, n; char text[9]; long long big = 0;
        scanf("%d", &n); scanf("%s", &text);
        for (int i = 0; i < v.size(); i++) if ((n = v[i])) printf("%d %lld", v.size(), big);
        printf("%.0lld", (int64_t)big);
        if (one && n || big) if (one) n++; else n--;"#;
    if can_build("a.cpp") {
        assert_lacks(&source_earns("AC", &[], "mine.cpp", cpp(ordinary)), "warning");
    }
}

#[test]
fn a_slip_is_shown_with_any_verdict_and_an_idiom_never() {
    if !can_build("a.cpp") {
        return;
    }
    let slips = "if (one & 1 == 0) after++;\nif (after = 0) after++;";
    let report = source_earns("WA", &[], "a.cpp", cpp(&format!("{slips} puts(\"no\");")));
    assert_has(&report, "a.cpp:8: warning: ");
    assert_has(&report, "a.cpp:9: warning: ");
    assert_has(&source_earns("AC", &[], "a.cpp", cpp(slips)), "a.cpp:9: warning: ");
    let idioms =
        "after = one + one >> 1;\nif (one || after && one) after++;\nwhile (after = !one) {}";
    assert_lacks(
        &source_earns("WA", &[], "a.cpp", cpp(&format!("{idioms} puts(\"no\");"))),
        "warning",
    );
}

#[test]
fn warnings_that_the_user_asks_for_are_shown_from_a_kept_build_too() {
    if !can_build("a.cpp") {
        return;
    }
    let source = cpp("int unused, after = one;\nseen[0] = after + one >> 1;");
    for _ in 0..2 {
        let report = source_earns("AC", &["--flags=-Wshadow"], "a.cpp", &source);
        assert_has(&report, "shadows");
        assert_eq!(report.matches("warning:").count(), 1, "{report}");
    }
    assert_has(&source_earns("AC", &["--flags=-Wunused"], "a.cpp", &source), "unused variable");
}

#[test]
fn another_standard_is_named_only_if_it_compiles_there() {
    if !can_build("a.cpp") {
        return;
    }
    assert_lacks(
        &source_earns("CE", &[], "a.cpp", "int missing(); int main() { return missing(); }"),
        "compiles as",
    );
    let after_a_warning = "int missing(); int main() { int unused; return missing(); }";
    assert_has(&source_earns("CE", &[], "a.cpp", after_a_warning), "missing()");
    let old = "extern \"C\" int puts(const char *);\nint nullptr; int main() { puts(\"ok\"); }";
    assert_has(&source_earns("CE", &[], "a.cpp", old), "It compiles as C++98");
    source_earns("AC", &["--flags", "-std=gnu++98"], "a.cpp", old);
}

#[test]
fn tracebacks_name_the_users_file() {
    for (file, source, words) in [
        ("my try.py", "def f():\n\treturn [][0]\nf()", "File \"my try.py\", line 2, in f"),
        (
            "mine.java",
            "class Main { public static void main(String[] a) { main(a[0].split(\"\")); } }",
            "\n      at Main.main(mine.java:1)",
        ),
        (
            "mine.rs",
            "fn main() {\n None::<u8>.unwrap(); }",
            "Aborted at mine.rs:2: called `Option::unwrap()`",
        ),
    ] {
        if can_build(file) {
            let report = source_earns("RE", &[], file, source);
            assert_has(&report, words);
            assert_lacks(&report, "  \\t");
            assert_lacks(&report, "judge-");
        }
    }
}

#[test]
fn runaway_recursion_is_named_in_a_managed_language() {
    let python = "import sys\nsys.setrecursionlimit(10**9)\ndef f(n): return f(n + 1) + 1\nf(0)";
    let java = "class Main { static int f(int n) { return f(n + 1) + f(n + 2); } public static void main(String[] a) { f(0); } }";
    for (file, source) in [("a.py", python), ("a.java", java)] {
        if can_build(file) {
            assert_has(
                &source_earns("MLE", &["--memory-limit=32", "--time-limit=10"], file, source),
                "runaway recursion",
            );
        }
    }
    if can_build("a.py") {
        let hoard = "import time\nkept = [1] * 20_000_000\ntime.sleep(0.5)";
        assert_lacks(&source_earns("MLE", &["--memory-limit=32"], "a.py", hoard), "recursion");
    }
}

#[test]
fn freopen_is_asked_about_only_when_nothing_else_explains_the_silence() {
    assert_has(&actor_earns("WA", &[], &[]), "freopen");
    assert_lacks(&actor_earns("RE", &[], &["exit", "1"]), "freopen");
    assert_lacks(&actor_earns("WA", &[], &["eprint", "ok"]), "freopen");
    let folder = Folder::new();
    folder.case("1", "", "ok");
    let cases = folder.case("2", "print ok", "ok");
    assert_lacks(&earns("WA", &mut test_actor(&[&cases], &["obey-input"])), "freopen");
    if can_build("a.cpp") {
        let slip = cpp(r#"if (one) return 0; scanf("%d", after);"#);
        assert_lacks(&source_earns("WA", &[], "a.cpp", slip), "freopen");
        let leftover = cpp(r#"freopen("out.txt", "w", stdout); seen[7 + one] = 1;"#);
        assert_has(&source_earns("WA", &[], "a.cpp", leftover), "leftover freopen");
    }
}

#[test]
fn an_answer_that_cout_rounded_names_setprecision() {
    if !can_build("a.cpp") {
        return;
    }
    let folder = Folder::new();
    let source = folder.write(
        "a.cpp",
        "#include <iostream>\nint main() { double x; std::cin >> x; std::cout << \"x \" << x; }",
    );
    for (input, answer, advice) in [
        ("12345.678", "12345.678", "setprecision(3)"),
        ("1234567", "1234567", "setprecision(0)"),
        ("12345.6", "12345.678", ""),
    ] {
        let report = earns(
            "WA",
            &mut judge(&["test", &folder.case("1", input, &format!("x {answer}")), &source]),
        );
        assert_has(&report, advice);
        assert_eq!(causes(&report).is_empty(), advice.is_empty(), "{report}");
    }
}

#[test]
fn a_prompt_before_the_right_answer_is_extra_output() {
    let folder = Folder::new();
    let mut test = test_actor(&["hdu2514"], &["print", "T? ", "relay", HDU2514, "in", "out"]);
    let report = earns("WA", test.current_dir(&folder.0));
    assert_causes(&report, &["extra output"]);
    assert_has(&report, "first on line 1: T?\n");
}

#[test]
fn a_sanitizers_finding_is_kept_from_a_commands_stderr() {
    let report = "==1==ERROR: AddressSanitizer: heap-buffer-overflow\n    #0 in main a.c:5\n\n";
    let stderr = format!(
        "{}{report}{}",
        "debug\n".repeat(40),
        (0..60).map(|n| format!("legend {n}\n")).collect::<String>()
    );
    let report = actor_earns("RE", &[], &["eprint", &stderr, "exit", "1"]);
    assert_has(&report, "heap-buffer-overflow\n      #0 in main a.c:5\n");
    assert_lacks(&report, "legend");
}

/// MinGW has no sanitizers, and what is here assumes a current GCC.
#[cfg(target_os = "linux")]
mod with_sanitizers {
    use super::*;

    #[test]
    fn the_first_finding_is_given_at_the_users_own_line() {
        if !can_build("a.cpp") {
            return;
        }
        for (body, verdict, words) in [
            ("seen[7 + one] = 1; puts(\"no\");", "WA", "index 8 out of bounds for type 'int"),
            ("memset(seen, 0, 36 * one); puts(\"no\");", "WA", "write outside a global array"),
            ("std::vector<int> v(3); printf(\"%d\", v[2 + one]);", "WA", "index out of bounds"),
            ("printf(\"%d\", 2147483647 + one);", "WA", "signed integer overflow"),
            ("std::vector<int>(3).at(2 + one);", "RE", "uncaught 'std::out_of_range'"),
            ("assert(one == 2);", "RE", "assert(one == 2) failed"),
        ] {
            let report = source_earns(verdict, &[], "mine.cpp", cpp(body));
            assert_has(&report, &format!(" at mine.cpp:8: {words}"));
            assert_has(&report, &format!("\n  8 | {body}\n"));
            assert_lacks(&report, "Shadow");
        }
    }

    #[test]
    fn a_leak_is_no_finding_and_a_later_case_may_give_one() {
        let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int n = 0, *volatile p = malloc(8);\n\
            scanf(\"%d\", &n); p[n] = 1; p = 0; puts(\"no\"); }";
        let folder = Folder::new();
        let args = ["test", &folder.case("1", "0", "ok"), &folder.write("a.c", source)];
        assert_lacks(&earns("WA", &mut judge(&args)), "a.c:");
        folder.case("2", "2", "ok");
        assert_has(&earns("WA", &mut judge(&args)), "(on 2, which also failed)");
    }

    #[test]
    fn sanitize_catches_what_passes_by_luck() {
        let c = "#include <stdio.h>\nvolatile int n = 2147483647;\nint main(void) { n = n + 1; puts(\"ok\"); }";
        let rust = "fn main() { let n = std::hint::black_box([i32::MAX, 1]);\n\n std::hint::black_box(n.iter().sum::<i32>()); println!(\"ok\"); }";
        for (file, source) in [("a.c", c), ("a.rs", rust)] {
            source_earns("AC", &[], file, source);
            assert_has(
                &source_earns("RE", &["--sanitize"], file, source),
                &format!("at {file}:3: "),
            );
        }
        let folder = Folder::new();
        let right = folder.altered_solution(&[]);
        earns("AC", &mut judge(&["test", "hdu2514", "--sanitize", &right]));
        let lucky = folder.altered_solution(&[(
            "search(1, \"\");",
            "search(1, \"\"); { volatile int big = (int)boards + 2147483646; }",
        )]);
        earns("RE", &mut judge(&["stress", "hdu2514", "--sanitize", "--seed=1", &lucky]));
    }

    #[test]
    fn an_ac_under_sanitize_says_if_it_needed_the_higher_limits() {
        let large = "#include <stdio.h>\nvolatile char m[40 << 20];\n\
            int main(void) { for (int i = 0; i < 40 << 20; i += 999) m[i] = 1; puts(\"ok\"); }";
        let report = source_earns("AC", &["--sanitize", "--memory-limit=32"], "a.c", large);
        assert_has(&report, "passed; a run went past the limits, which --sanitize raises\n");
        assert_has(&source_earns("AC", &["--sanitize"], "a.c", large), "passed\n");
    }

    #[test]
    fn runaway_recursion_is_named_with_its_line() {
        if can_build("a.cpp") {
            let report =
                source_earns("MLE", &["--memory-limit=100"], "a.cpp", cpp("after = dive(0);"));
            assert_has(&report, "runaway recursion");
            assert_has(&report, "Stack overflow at a.cpp:6");
        }
    }

    #[test]
    fn a_result_that_depends_on_the_build_is_pointed_out() {
        if can_build("a.cpp") {
            let report = source_earns(
                "WA",
                &[],
                "a.cpp",
                // AddressSanitizer fills new memory with a pattern, and a plain build finds zeros there.
                cpp("int *volatile unset = new int; if (!*unset) puts(\"ko\");"),
            );
            assert_has(&report, "before it is set");
        }
    }

    #[test]
    fn an_overflow_that_may_be_meant_is_not_called_an_abort() {
        let hash = "fn main() { let n = std::hint::black_box(u64::MAX) * 31; print!(\"{n}\"); }";
        let report = source_earns("WA", &[], "hash.rs", hash);
        assert_has(
            &report,
            "Overflow at hash.rs:1: a number overflowed there, which may be intended",
        );
        assert_lacks(&report, "Aborted");
    }

    #[test]
    fn a_panic_is_told_once_and_an_overflow_before_it_is_not_excused() {
        let source = "fn main() { eprintln!(\"mine\");\nlet at = std::hint::black_box(0usize) - 1;\nprint!(\"{}\", vec![1][at]); }";
        let report = source_earns("RE", &[], "a.rs", source);
        assert_has(&report, "stderr:\n  mine\n");
        assert_has(&report, "Overflow at a.rs:2: attempt to subtract with overflow\n");
        assert_has(&report, "Aborted at a.rs:3: index out of bounds");
        assert_eq!(report.matches("index out of bounds").count(), 1, "{report}");
        assert_lacks(&report, "may be intended");
        assert_lacks(&report, "RUST_BACKTRACE");
    }

    #[test]
    fn a_stack_that_only_the_sanitizers_overflow_is_no_lead() {
        let deep = "#include <stdio.h>\nvolatile int n = 9000000;\n\
            int sum(int k) { int a[2] = {k, n}; return k ? sum(k - 1) + a[n < 0] % 2 : 0; }\nint main(void) { printf(\"%d\", sum(n)); }";
        assert_lacks(&source_earns("WA", &["--memory-limit=400"], "a.c", deep), "Stack overflow");
    }

    #[test]
    fn flags_that_rule_out_the_sanitizers_are_named() {
        let folder = Folder::new();
        let args = [
            "test",
            "lanqiao",
            &folder.write("a.c", "int main(void) { return 0; }"),
            "--sanitize",
            "--flags=-fsanitize=thread",
        ];
        refuses("cannot build it with sanitizers and these --flags", &mut judge(&args));
    }

    #[test]
    fn a_sanitizer_that_cannot_start_gives_no_verdict() {
        for (name, trouble) in [("crash", "__builtin_trap()"), ("hang", "for (;;)")] {
            let folder = Folder::new();
            let broken = folder.write(
                "broken.h",
                format!("__attribute__((constructor)) static void {name}(void) {{ {trouble}; }}\n"),
            );
            folder.tool("cc", &format!(r#"case "$*" in *sanitize*) exec gcc -include '{broken}' "$@";; esac; exec gcc "$@""#));
            let args = [
                "test",
                &folder.one_case(),
                &folder.write("a.c", "int main(void) { return 0; }"),
                "--sanitize",
                "--time-limit=0.02",
            ];
            gives_no_verdict(
                "with sanitizers does not run on this machine",
                judge(&args).env("CC", folder.path("cc")),
            );
        }
    }

    #[test]
    fn every_run_under_sanitize_gets_its_own_stack_limit() {
        let folder = Folder::new();
        let source = "#include <sys/resource.h>\nint main(void) { struct rlimit r; getrlimit(RLIMIT_STACK, &r); \
            return r.rlim_cur != 1 << 30 && r.rlim_cur != r.rlim_max; }";
        finds_no_crash(&mut judge(&[
            "stress",
            "echo",
            &folder.write("a.c", source),
            "--sanitize",
            "--seconds=0.5",
        ]));
    }

    #[test]
    fn a_library_that_fails_under_one_standard_is_tried_under_the_next() {
        if !can_build("a.cpp") {
            return;
        }
        let folder = Folder::new();
        folder.write(
            "old/bits/stdc++.h",
            "#if __cplusplus > 201402L\n#error broken filesystem\n#endif\n#include <cstdio>\n",
        );
        let source =
            folder.write("a.cpp", "#include <bits/stdc++.h>\nint main() { puts(\"ok\"); }");
        folder.tool("old++", &format!(r#"exec g++ -isystem '{}' "$@""#, folder.path("old")));
        let report = earns(
            "AC",
            judge(&["test", &folder.one_case(), &source]).env("CXX", folder.path("old++")),
        );
        assert_has(&report, "-std=gnu++14");
    }

    #[test]
    fn no_other_standard_is_tried_for_a_missing_semicolon() {
        let folder = Folder::new();
        folder.tool("cc", &format!(r#"echo "$*" >> '{}'; exec gcc "$@""#, folder.path("calls")));
        let source = folder.write("a.c", "int main(void) { return 0 }");
        earns("CE", judge(&["test", &folder.one_case(), &source]).env("CC", folder.path("cc")));
        assert_lacks(&read(folder.path("calls")), "-fsyntax-only");
    }

    #[test]
    #[ignore = "needs GCC 11 or older as CXX; run by .ci/run"]
    fn an_old_librarys_assertion_is_not_lost_on_stdout() {
        let report = source_earns(
            "WA",
            &[],
            "a.cpp",
            cpp("std::vector<int> v(3); printf(\"%d\", v[2 + one]);"),
        );
        assert_has(&report, "Undefined behaviour at a.cpp:8: index out of bounds (the library");
    }

    #[test]
    fn current_standards_are_named() {
        if can_build("a.cpp") {
            let clash =
                "#include <vector>\nusing namespace std; int size; int main() { return size; }";
            assert_has(&source_earns("CE", &[], "a.cpp", clash), "It compiles as C++14");
            let new = "#include <bit>\nint main() { return std::popcount(0u); }";
            assert_has(&source_earns("CE", &[], "a.cpp", new), "It compiles as C++20");
        }
    }

    #[test]
    fn a_misspelt_name_is_not_compiled_under_other_standards() {
        if !can_build("a.cpp") {
            return;
        }
        let folder = Folder::new();
        let log = folder.path("calls");
        folder.tool("mycc", &format!(r#"echo "$*" >> '{log}'; exec ${{REAL:-g++}} "$@""#));
        let source = folder
            .write("a.cpp", "#include <cstdio>\nint total; int main() { return totl == true; }");
        let mut test = judge(&["test", &folder.one_case(), &source]);
        test.env("REAL", std::env::var("CXX").unwrap_or_default());
        earns("CE", test.env("CXX", folder.path("mycc")));
        assert_has(&read(&log), "-O2");
        assert_lacks(&read(&log), "-fsyntax-only");
    }

    #[test]
    fn a_toolchain_without_them_or_without_cpp17_still_judges() {
        if !can_build("a.cpp") {
            return;
        }
        let folder = Folder::new();
        folder.tool("g++", r#"case "$*" in *sanitize*|*++17*) exit 1;; esac; exec c++ "$@""#);
        let path = folder.first_on_path();
        let args = ["test", "lanqiao", &folder.write("a.cpp", cpp(""))];
        let report = earns("WA", judge(&args).env("PATH", &path).env_remove("CXX"));
        assert_has(&report, "-std=gnu++14");
        assert_has(&report, "this g++ has no sanitizers.\n");
        refuses(
            "has no sanitizers",
            judge(&args).arg("--sanitize").env("PATH", &path).env_remove("CXX"),
        );
    }
}
