//! Building as online judges do, in each language, and with the user's own flags.

use crate::common::*;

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
        let busy = java(
            r#"var threads = java.lang.management.ManagementFactory.getThreadMXBean();
            while (threads.getCurrentThreadCpuTime() < 1_050_000_000L); System.out.print("ok");"#,
        );
        let doubled = source_earns("AC", &["--time-limit", "1"], "a.java", busy);
        assert_has(&doubled, "passed; a run needed the doubled time that Java gets\n");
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
    refuses(
        "needs g++, which is not on PATH",
        test("a.cpp").env("PATH", folder.path("")).env_remove("CXX"),
    );
    refuses("put its command after --", &mut test("a.go"));
    refuses("nowhere.c: ", &mut judge(&["test", "lanqiao", "nowhere.c"]));
    refuses("nowhere", &mut judge(&["test", "lanqiao", "--", "./nowhere"]));
    refuses(
        "at most 1 MiB",
        &mut judge(&["test", "lanqiao", &folder.write("b.c", " ".repeat(1 << 21))]),
    );
    refuses(
        "scratch folder",
        test("a.c").envs(["TMPDIR", "TMP"].map(|name| (name, folder.path("nowhere")))),
    );
}

#[test]
fn old_style_c_is_taken() {
    let source = r#"int a[5]; twice(x) { return 2 * x; }
        main() { long *p = a; memset(a, 0, sizeof a); printf(twice(1) == 2 ? "ok\n" : ""); }"#;
    if can_build("a.c") {
        assert_lacks(&source_earns("AC", &[], "a.c", source), "warning");
        // Nor does an error bring remarks on the options that allow this.
        let report = source_earns("CE", &[], "a.c", "int main(void) { return oops; }");
        assert_lacks(&report, "-Wno-");
        assert_lacks(&report, "At top level");
    }
}

#[test]
fn python_keeps_a_declared_encoding_and_only_that() {
    if can_build("a.py") {
        let gbk = |first_line: &str, code: &[u8]| {
            [first_line.as_bytes(), b"\n# \xb7\xbd\n", code].concat()
        };
        source_earns("AC", &[], "a.py", gbk("# coding practice", b"print('ok')"));
        source_earns("AC", &[], "a.py", gbk("# -*- coding: utf-8 -*-", b"print('ok')"));
        let code = b"print('ok' if '\xb7\xbd' == '\\u65b9' else 'no')";
        source_earns("AC", &[], "a.py", gbk("# -*- coding: gbk -*-", code));
    }
}

#[test]
fn java_out_of_memory_in_a_thread_is_mle_and_a_large_array_fits() {
    let in_thread = |body: &str| {
        format!(
            r#"public class Main {{ static int[] kept; public static void main(String[] a) {{
                new Thread(null, () -> {{ {body}; System.out.print("ok"); }}, "", 1 << 26).start(); }} }}"#
        )
    };
    if can_build("a.java") {
        source_earns("MLE", &[], "a.java", in_thread("kept = new int[100 << 20]"));
        source_earns("AC", &[], "a.java", in_thread("kept = new int[60 << 20]"));
        source_earns("AC", &[], "a.java", in_thread("new OutOfMemoryError().printStackTrace()"));
    }
}

#[test]
fn on_a_folder_a_java_class_may_be_named_after_its_file() {
    if can_build("a.java") {
        let class = |head: &str| {
            format!(
                r#"{head} {{ public static void main(String[] a) {{ System.out.print("ok"); }} }}"#
            )
        };
        for head in ["public class Hello", "class Hello", "public class Main"] {
            source_earns("AC", &[], "Hello.java", class(head));
        }
        source_earns("CE", &[], "Hello.java", class("public class Other"));
        let folder = Folder::new();
        earns(
            "CE",
            &mut judge(&[
                "test",
                "lanqiao",
                &folder.write("Hello.java", class("public class Hello")),
            ]),
        );
    }
}

#[test]
fn flags_work_as_typed() {
    let folder = Folder::new();
    let cases = folder.one_case();
    let test = |file: &str, flags: &str| folder.judge(&["test", &cases, file, "--flags", flags]);
    if can_build("a.c") {
        folder.write("include/mine.h", "#include <stdio.h>\n");
        folder.write("deep/a.c", "#include <mine.h>\nint main(void) { puts(__STDC_VERSION__ == 199901 && LOCAL ? \"ok\" : \"\"); }");
        earns("AC", &mut test("deep/a.c", " -Iinclude  -DLOCAL -std=c99"));
        earns("CE", &mut test("deep/a.c", ""));
        refuses("does not work with --flags", &mut test("deep/a.c", "--no-such-option;touch"));
    }
    if can_build("a.rs") {
        folder.write("a.rs", r#"fn main() { let gen = "ok"; println!("{gen}"); }"#);
        for flags in ["--edition=2024", "--edition 2024"] {
            assert_has(&earns("CE", &mut test("a.rs", flags)), "It compiles as Rust 2021");
        }
    }
}

#[test]
fn what_gcc_takes_is_taken_by_any_compiler() {
    let source = r#"#include <cstdio>
        #include <bits/stdc++.h>
        using namespace std;
        int main() {
            register long long wide = 6;
            pair<int, int> narrowed[] = {{0, 0}}; int small[] = {wide};
            vector<int> v(3); random_shuffle(v.begin(), v.end());
            char end = EOF;
            struct Order : binary_function<int, int, bool> {};
            v[0] = count_if(v.begin(), v.end(), bind2nd(less<int>(), 1));
            if (end == EOF && __gcd(small[0], 4) == 2 && __lg(8) == 3 && !narrowed[0].first) cout << "ok";
        }"#;
    if can_build("a.cpp") {
        source_earns("AC", &[], "a.cpp", source);
    }
}

#[test]
fn a_module_beside_the_attempt_needs_include_whatever_the_flags() {
    for (file, source, library, text, verdict) in [
        ("a.py", "import side\nprint(side.OK)", "side.py", "OK = 'ok'", "RE"),
        (
            "Main.java",
            "class Main { public static void main(String[] a) { System.out.print(Side.OK); } }",
            "Side.java",
            "class Side { static String OK = \"ok\"; }",
            "CE",
        ),
    ] {
        if !can_build(file) {
            continue;
        }
        let folder = Folder::new();
        let file = folder.write(&format!("my code/{file}"), source);
        folder.write(&format!("my code/{library}"), text);
        let test = |options: &[&str]| {
            let mut test = judge(&[&["test", &folder.one_case(), &file], options].concat());
            test.current_dir(folder.path("my code"));
            test
        };
        let report =
            earns(verdict, &mut test(&["--flags", if library == "side.py" { "-O" } else { "-g" }]));
        assert_has(&report, &format!("{library} lies beside"));
        assert_has(&report, "add --include .\n");
        let reference = folder.write(name(file.as_ref()), source);
        let mut test =
            judge(&["test", &folder.write("1.in", ""), &file, "--reference", &reference]);
        earns("AC", test.args(["--include", &folder.path("my code")]));
    }
}

#[test]
fn a_mistyped_file_is_reported_before_any_helper_is_built() {
    let folder = Folder::new();
    let broken = folder.write("check.c", "this does not compile");
    refuses(
        "nowhere.c: ",
        &mut judge(&["test", &folder.one_case(), "nowhere.c", "--checker", &broken]),
    );
}

#[test]
fn a_full_width_mark_in_the_code_is_named() {
    for (file, source) in
        [("a.c", "// 好，\nint main(void) { return *\"，\"；}"), ("a.py", "# 好，\nprint('，')；")]
    {
        if can_build(file) {
            assert_has(
                &source_earns("CE", &[], file, source),
                &format!("line 2 of {file} has the full-width '；' instead of the ASCII ';'"),
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn pypy_is_not_charged_for_its_own_size() {
    if has("pypy3") {
        let folder = Folder::new();
        folder.tool("python3", r#"exec pypy3 "$@""#);
        let mut test = judge(&["test", "hdu2514", "--case=01-sample", "--time-limit=5"]);
        earns(
            "AC",
            test.arg(repo("judge-data/hdu2514/attempts/accepted/filter_fillings.py"))
                .env("PATH", folder.first_on_path()),
        );
    }
}

#[test]
#[cfg(unix)]
fn char_is_signed_even_where_the_compiler_prefers_unsigned() {
    let folder = Folder::new();
    folder.tool("cc", r#"exec gcc -funsigned-char "$@""#);
    let source = folder.write("a.c", "#include <stdio.h>\nint main(void) { char c; while ((c = getchar()) != EOF) {} puts(\"ok\"); }");
    earns("AC", judge(&["test", &folder.one_case(), &source]).env("CC", folder.path("cc")));
}

#[test]
fn a_checker_in_any_language_uses_the_files_beside_it_and_its_crash_is_no_rejection() {
    let python = (
        "import sys, rule\nsys.exit(rule.code(int(open(sys.argv[2]).read())))",
        "def code(n): return n % 2",
    );
    let rust = (
        "mod rule; fn main() { let text = std::fs::read_to_string(std::env::args().nth(2).unwrap());
            std::process::exit(rule::code(text.unwrap().parse().unwrap())) }",
        "pub fn code(n: i32) -> i32 { n % 2 }",
    );
    let java = (
        "public class check { public static void main(String[] a) throws Exception {
            System.exit(rule.code(new java.util.Scanner(new java.io.File(a[1])).nextInt())); } }",
        "class rule { static int code(int n) { return n % 2; } }",
    );
    for (extension, (checker, rule)) in [("py", python), ("rs", rust), ("java", java)] {
        if !can_build(extension) {
            continue;
        }
        let folder = Folder::new();
        folder.write(&format!("tools/rule.{extension}"), rule);
        let checker = folder.write(&format!("tools/check.{extension}"), checker);
        folder.case("1", "print 4", "2");
        let words = [&folder.case("2", "print 3", "2"), "--checker", &checker];
        assert_has(&earns("WA", &mut test_actor(&words, &["obey-input"])), "1 of 2");
        gives_no_verdict("failed with exit code", &mut test_actor(&words, &["print", "four"]));
        assert_eq!(list(folder.path("tools")).len(), 2);
    }
}
