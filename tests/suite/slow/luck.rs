//! A program that passes by luck is told so, and a right one is left in peace.

use crate::common::*;

/// A C++ program whose `main` has `body` from line 7 on, and then prints "ok".
fn cpp(body: &str) -> String {
    format!(
        "#include <algorithm>\n#include <iostream>\n#include <vector>\n#define int long long\n\
         using namespace std; int table[2][4]; volatile int one = 1;\nsigned main() {{\n{body}\ncout << \"ok\"; }}"
    )
}

const HASH_AND_INDEX: &str = "#include <stdio.h>\nvolatile int hash = 2147483647, table[2][4], four = 4;\n\
    int main(void) {\nhash = hash * 31;\ntable[0][four] = 1;\nputs(\"ok\"); }";

const HABITS: &str = "#include <stdio.h>\n#include <string.h>\nvolatile int zero = 0, minus = -1; char bytes[16];\n\
    int main(void) { int none[zero]; char *volatile nothing = 0;\nminus = minus << 3; minus = *(volatile int *)(bytes + 1 + zero);\n\
    memcpy(none, nothing, zero); puts(\"ok\"); }";

fn last_line(report: &str) -> &str {
    report.lines().last().unwrap()
}

#[test]
fn a_bad_index_ranks_above_the_overflow_before_it_and_the_verdict_stays() {
    if !can_build("a.c") {
        return;
    }
    let report = source_earns("AC", &[], "a.c", HASH_AND_INDEX);
    assert_eq!(last_line(&report), "AC 1 of 1 case passed; undefined behaviour at a.c:5");
    assert_has(
        &report,
        "  5 | table[0][four] = 1;\n\nUndefined behaviour at a.c:4: signed integer overflow",
    );
    let only_hash = HASH_AND_INDEX.replace("four = 4", "four = 3");
    assert_has(
        &source_earns("RE", &["--sanitize"], "a.c", only_hash),
        "The sanitizers found a fault.",
    );
}

#[test]
fn it_can_be_turned_off_on_the_command_line_or_in_the_source() {
    if can_build("a.c") {
        let switched_off = format!("{HASH_AND_INDEX}\n// judge: --no-sanitize");
        for (options, source) in [(&["--no-sanitize"][..], HASH_AND_INDEX), (&[], &switched_off)] {
            assert_eq!(
                last_line(&source_earns("AC", options, "a.c", source)),
                "AC 1 of 1 case passed"
            );
        }
        source_earns("RE", &["--sanitize"], "a.c", switched_off);
    }
}

#[test]
fn habits_that_work_on_every_judge_stay_quiet() {
    let in_cpp = cpp("vector<int> v(20), none; sort(&v[0], &v[19] + 1);\n\
        vector<int> few(5); sort(few.begin(), few.end(), [](int a, int b) { return a > b; });\n\
        while (cin >> v[0]) {}\nfill(&v[0], &v[19 + one], 1);");
    for (file, source) in [("a.c", HABITS), ("a.cpp", &in_cpp)] {
        if can_build(file) {
            assert_has(&source_earns("AC", &[], file, source), " MiB\n\nAC 1 of 1 case passed\n");
        }
    }
}

#[test]
fn an_end_pointer_hides_no_later_fault_and_is_not_blamed_for_a_wrong_answer() {
    // The library of the old MinGW has no assertions.
    if !can_build("a.cpp") || cfg!(windows) {
        return;
    }
    let habit = "int n = 4 + one; vector<int> v(n); v.reserve(9);\nsort(&v[0], &v[n]);\n";
    let report = source_earns("AC", &[], "a.cpp", cpp(&format!("{habit}v[n] = 7;")));
    assert_eq!(last_line(&report), "AC 1 of 1 case passed; undefined behaviour at a.cpp:9");
    assert_lacks(&report, "a.cpp:8");
    let report = source_earns("WA", &[], "a.cpp", cpp(&format!("{habit}cout << 1;")));
    assert_eq!(last_line(&report), "WA 0 of 1 case passed");
    assert_lacks(&report, "sanitiz");
    assert_lacks(&source_earns("AC", &["--sanitize"], "a.cpp", cpp(habit)), "judge:");
}

#[test]
fn a_pool_behind_operator_new_is_no_fault() {
    let pool = "#include <cstdio>\n#include <string>\n#include <vector>\nalignas(16) static char pool[1 << 20];\n\
        void *operator new(size_t size) { static size_t left = sizeof pool; return pool + (left -= (size + 15) & -16); }\n\
        void operator delete(void *) noexcept {}\n\
        int main() { std::vector<std::string> v(9, std::string(99, 'x')); v.resize(99); delete new int; puts(\"ok\"); }";
    if can_build("a.cpp") {
        let report = source_earns("AC", &[], "a.cpp", pool);
        assert_eq!(last_line(&report), "AC 1 of 1 case passed");
        // The strings of libc++ are freed within that library, which ends the sanitized run.
        assert!(!report.contains("stopped early") || std::env::var("CXX").is_ok(), "{report}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_static_or_stripped_program_is_searched_too() {
    // The stand-in for macOS has no static C library.
    if can_build("a.c") && std::env::var("CC").is_err() {
        let report = source_earns("AC", &["--flags", "-static -s"], "a.c", HASH_AND_INDEX);
        assert_eq!(last_line(&report), "AC 1 of 1 case passed; undefined behaviour at a.c:5");
    }
}

#[test]
fn only_a_clean_search_is_remembered() {
    if can_build("a.rs") {
        let source = "fn main() { debug_assert!(std::hint::black_box(false)); print!(\"ok\"); }";
        for _ in 0..2 {
            assert_has(&source_earns("AC", &[], "a.rs", source), "stopped early on some cases");
        }
    }
}

#[test]
fn each_new_case_is_searched_and_a_passing_one_also_beside_a_failure() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.c", HASH_AND_INDEX.replace("hash = hash * 31;", "scanf(\"%d\", &four);"));
    let test = || folder.judge(&["test", "a.c"]);
    folder.case("1", "3", "ok");
    for _ in 0..2 {
        assert_eq!(last_line(&earns("AC", &mut test())), "AC 1 of 1 case passed");
    }
    folder.case("2", "4", "ok");
    for _ in 0..2 {
        assert_has(&earns("AC", &mut test()), "(on cases/2, which passed)");
    }
    folder.case("1", "3", "no");
    assert_has(&earns("WA", &mut test()), "passed; undefined behaviour at a.c:5\n");
}

#[test]
fn a_source_with_headers_of_its_own_is_sanitized_too() {
    if can_build("a.cpp") {
        let folder = Folder::new();
        folder.write("all.h", "#include <iostream>\nvolatile int big = 2147483647;\n");
        let source = "#ifndef AGAIN\n#define AGAIN\n#include __FILE__\nint main() { big = big + 1; std::cout << \"ok\"; }\n\
            #else\n#include \"all.h\"\n#endif";
        let report =
            earns("AC", &mut judge(&["test", &folder.one_case(), &folder.write("a.cpp", source)]));
        assert_has(&report, "; undefined behaviour at a.cpp:4\n");
    }
}

#[test]
fn a_read_that_failed_before_the_end_is_named_with_its_word() {
    if !can_build("a.cpp") {
        return;
    }
    let folder = Folder::new();
    let source = folder.write("a.cpp", cpp("signed a, b; cin >> a >> b;"));
    let test =
        |input: &str| earns("AC", &mut judge(&["test", &folder.case("1", input, "ok"), &source]));
    for input in ["1 3000000000\n", "1 x 2\n"] {
        let report = test(input);
        assert_eq!(last_line(&report), "AC 1 of 1 case passed; a read by cin failed");
        assert_lacks(&report, "stopped at '1'");
        // Neither libc++ nor Windows says how far it has read.
        if cfg!(unix) && std::env::var("CXX").is_err() {
            assert_has(
                &report,
                &format!("stopped at '{}' in", input.split_whitespace().nth(1).unwrap()),
            );
        }
    }
    for input in ["1\n", "1 2 3\n"] {
        assert_eq!(last_line(&test(input)), "AC 1 of 1 case passed");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_comparator_that_is_not_strict_is_named() {
    if can_build("a.cpp") {
        let sorting = |order: &str| {
            cpp(&format!(
                "vector<int> v(100, 7);\nsort(v.begin(), v.end(), [](int a, int b) {{ return {order}; }});"
            ))
        };
        let folder = Folder::new();
        let mut test =
            judge(&["test", &folder.one_case(), &folder.write("a.cpp", sorting("a >= b"))]);
        // What such a sort does is undefined, so any verdict may come.
        let report = String::from_utf8(test.output().unwrap().stdout).unwrap();
        assert_has(&report, "at a.cpp:8: the comparator of this sort is not strict");
        assert_lacks(&source_earns("AC", &[], "a.cpp", sorting("a > b")), "undefined");
    }
}

#[test]
fn rusts_own_debugging_gives_no_finding_and_hides_none() {
    if can_build("a.rs") {
        let source = "fn main() {\n#[cfg(debug_assertions)] std::fs::read(\"input.txt\").unwrap();\n\
            std::hint::black_box(std::hint::black_box(255u8) + 1);\nprint!(\"ok\"); }";
        assert_has(&source_earns("AC", &[], "a.rs", source), "passed; overflow at a.rs:3\n");
        assert_has(&source_earns("AC", &[], "a.rs", source.replace("255", "254")), "passed\n");
    }
}

/// Judges `source` with a `gcc` that first runs this line of shell.
#[cfg(target_os = "linux")]
fn under_compiler(line: &str, source: &str) -> String {
    let folder = Folder::new();
    folder.tool("cc", &format!("{line}\nexec gcc \"$@\""));
    let mut test = judge(&["test", &folder.one_case(), &folder.write("a.c", source)]);
    earns("AC", test.env("CC", folder.path("cc")))
}

#[test]
#[cfg(target_os = "linux")]
fn a_compiler_with_no_sanitizer_library_still_gives_findings() {
    for (lacking, place) in [("*=address*", "at a.c:5"), ("*=address*|*-Wp,*", "in a.c")] {
        let refusal = format!(r#"case "$*" in {lacking}) exit 1;; esac"#);
        assert_has(
            &under_compiler(&refusal, HASH_AND_INDEX),
            &format!("passed; undefined behaviour {place}\n"),
        );
        assert_has(&under_compiler(&refusal, HABITS), " MiB\n\nAC 1 of 1 case passed\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_sanitized_program_that_cannot_start_is_named_on_the_last_line() {
    let folder = Folder::new();
    let broken = folder.write(
        "broken.h",
        "__attribute__((constructor)) static void crash(void) { __builtin_trap(); }\n",
    );
    let line = format!(r#"case "$*" in *sanitize*) exec gcc -include '{broken}' "$@";; esac"#);
    let report = under_compiler(&line, HASH_AND_INDEX);
    assert_has(&report, "\nIt was not run with sanitizers: ");
    assert_eq!(last_line(&report), "AC 1 of 1 case passed; it was not run with sanitizers");
}

#[test]
fn running_out_of_time_is_no_fault_but_is_said() {
    if can_build("a.c") {
        let source = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { usleep(700000); puts(\"ok\"); }";
        assert_has(
            &source_earns("AC", &[], "a.c", source),
            "run it on all.\n\nAC 1 of 1 case passed\n",
        );
    }
}
