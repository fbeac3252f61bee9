//! Kept builds: quick, never stale, and never in the way.

use crate::common::*;
use std::fs;

const KEPT: &str = "kept from an earlier run";

/// A case whose answer is "ok", and a cache of its own.
struct Desk(Folder);

impl Desk {
    fn new() -> Desk {
        Desk(Folder::new())
    }

    fn test(&self, file: &str, options: &[&str]) -> assert_cmd::Command {
        let mut test = self.0.judge(&[&["test", &self.0.one_case(), file], options].concat());
        test.env("JUDGE_CACHE", self.0.path("cache"));
        test
    }

    /// Changes a file, but not its size or its time.
    fn change_quietly(&self, name: &str, old: &str, new: &str) {
        let path = self.0.path(name);
        let time = fs::metadata(&path).unwrap().modified().unwrap();
        fs::write(&path, read(&path).replace(old, new)).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    }

    fn entries(&self) -> Vec<std::path::PathBuf> {
        list(self.0.path("cache/kept"))
    }
}

const PRINTS_WORD: &str = "#include <stdio.h>\n#include <word.h>\nint main(void) { if (!stdin) printf(\"%s\", 1); return puts(WORD) < 0; }";

#[test]
fn a_build_is_kept_with_its_warnings_until_anything_in_it_changes() {
    if !can_build("a.c") {
        return;
    }
    let desk = Desk::new();
    desk.0.write("a.c", PRINTS_WORD);
    desk.0.write("my lib/word.h", "#ifndef WORD\n#define WORD \"ok\"\n#endif\n");
    desk.0.write("first/unrelated.h", "");
    let test = || desk.test("a.c", &["--include", "first", "--include", "my lib"]);
    assert_lacks(&earns("AC", &mut test()), KEPT);
    let again = earns("AC", &mut test());
    assert_has(&again, KEPT);
    assert_has(&again, "a.c:3: warning: format");

    earns("PE", test().args(["--flags", r#"-DWORD="\tok""#]));
    desk.change_quietly("my lib/word.h", "ok", "no");
    earns("WA", &mut test());
    desk.0.write("first/word.h", "#define WORD \"ok\"\n");
    earns("AC", &mut test());
    desk.change_quietly("a.c", "< 0", "< 9");
    assert_lacks(&earns("RE", &mut test()), KEPT);
}

#[test]
fn a_build_under_one_standard_does_not_serve_another() {
    if !can_build("a.c") {
        return;
    }
    let desk = Desk::new();
    let body = r#"puts(__STDC_VERSION__ == 199901 ? "ok" : "no");"#;
    desk.0.write("a.c", format!("#include <stdio.h>\nint main(void) {{ {body} }}"));
    earns("AC", &mut desk.test("a.c", &["--flags", "-std=c99"]));
    earns("WA", &mut desk.test("a.c", &["--flags", "-std=c11"]));
}

#[test]
fn the_environment_and_what_cannot_be_foreseen_are_not_overlooked() {
    if !can_build("a.c") {
        return;
    }
    let desk = Desk::new();
    desk.0.write("a.c", PRINTS_WORD);
    for (word, verdict) in [("ok", "AC"), ("no", "WA")] {
        desk.0.write(&format!("{word}/word.h"), format!("#define WORD \"{word}\"\n"));
        earns(verdict, desk.test("a.c", &[]).env("CPATH", desk.0.path(word)));
    }
    // The compiler lists the headers of only one source.
    desk.0.write("b.c", "#include <stdio.h>\nextern char word[]; int main(void) { puts(word); }");
    for (word, verdict) in [("ok", "AC"), ("no", "WA")] {
        desk.0.write("word.c", format!("char word[] = \"{word}\";"));
        earns(verdict, &mut desk.test("b.c", &["--flags", "word.c"]));
    }
    desk.0.write("c.c", "#include <stdio.h>\nint main(void) { puts(*__TIME__ ? \"ok\" : \"\"); }");
    earns("AC", &mut desk.test("c.c", &[]));
    std::thread::sleep(std::time::Duration::from_millis(1100));
    assert_lacks(&earns("AC", &mut desk.test("c.c", &[])), KEPT);
}

#[test]
fn a_helpers_modules_count_in_every_language() {
    for (file, checker, module, rule) in [
        (
            "check.rs",
            "mod rule; fn main() { let output = std::fs::read(std::env::args().nth(2).unwrap()).unwrap();
                std::process::exit(if output.starts_with(b\"ok\") { rule::CODE } else { 1 }) }",
            "rule.rs",
            "pub const CODE: i32 = 0;",
        ),
        (
            "Check.java",
            "public class Check { public static void main(String[] a) { 
                System.exit(new java.io.File(a[1]).length() < 4 ? Rule.CODE : 1); } }",
            "Rule.java",
            "class Rule { static final int CODE = 0; }",
        ),
    ] {
        if can_build(file) {
            let desk = Desk::new();
            desk.0.write(file, checker);
            desk.0.write(module, rule);
            let test = || desk.test("--checker", &[file, "--", &actor(), "print", "ok"]);
            earns("AC", &mut test());
            desk.change_quietly(module, "= 0", "= 1");
            gives_no_verdict("rejects the expected answer", &mut test());
        }
    }
}

#[test]
fn a_cache_that_is_damaged_or_cannot_be_made_changes_no_verdict() {
    if !can_build("a.c") {
        return;
    }
    let desk = Desk::new();
    desk.0.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }");
    earns("AC", &mut desk.test("a.c", &[]));
    for entry in desk.entries() {
        let program = entry.join(format!("main{}", std::env::consts::EXE_SUFFIX));
        let mut bytes = fs::read(&program).unwrap_or_default();
        if let Some(at) = bytes.windows(3).position(|three| three == b"ok\0") {
            bytes[at] = b'O';
            fs::write(&program, bytes).unwrap();
        }
    }
    assert_lacks(&earns("AC", &mut desk.test("a.c", &[])), KEPT);
    assert_has(&earns("AC", &mut desk.test("a.c", &[])), KEPT);
    desk.test("a.c", &[])
        .env("JUDGE_CACHE", desk.0.path("a.c/cache"))
        .assert()
        .success()
        .stderr("");
}

#[test]
#[cfg(unix)]
fn the_least_recently_used_entries_go_and_nothing_else() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    let test = |number: u32| {
        desk.0.write(
            "a.c",
            format!("#include <stdio.h>\nint main(void) {{ puts(\"ok\"); }} // {number}"),
        );
        earns("AC", &mut desk.test("a.c", &[]))
    };
    test(1);
    test(2);
    let mine = desk.0.write("cache/kept/build-of-mine/notes", "mine");
    let failing = desk.0.write("cache/kept/input-0123456789abcdef/failing.in", "1");
    // It has a gibibyte of holes, and takes no room on the disk.
    let large = desk.0.write("cache/kept/build-0123456789abcdef/main", "");
    fs::File::options().write(true).open(&large).unwrap().set_len(1 << 30).unwrap();
    assert_has(&test(1), KEPT);
    test(3);
    assert_has(&test(1), KEPT);
    assert_lacks(&test(2), KEPT);
    assert!(!fs::exists(large).unwrap() && fs::exists(mine).unwrap());
    assert!(fs::exists(failing).unwrap());
    assert_eq!(
        fs::metadata(desk.0.path("cache/kept")).unwrap().permissions().mode() & 0o777,
        0o700
    );
}

#[test]
fn the_cache_is_tagged_for_backups_but_never_a_folder_with_other_files() {
    if !can_build("a.c") {
        return;
    }
    let desk = Desk::new();
    desk.0.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }");
    earns("AC", &mut desk.test("a.c", &[]));
    assert!(read(desk.0.path("cache/CACHEDIR.TAG")).starts_with("Signature: 8a477f59"));
    earns("AC", desk.test("a.c", &[]).env("JUDGE_CACHE", desk.0.path("")));
    assert!(fs::exists(desk.0.path("kept/CACHEDIR.TAG")).unwrap());
    assert!(!fs::exists(desk.0.path("CACHEDIR.TAG")).unwrap());
}

#[test]
#[cfg(unix)]
fn another_compiler_under_the_same_name_builds_afresh() {
    let desk = Desk::new();
    desk.0.write("a.c", "#include <stdio.h>\nint main(void) { puts(WORD); }");
    for (word, verdict) in [("ok", "AC"), ("no", "WA")] {
        desk.0.tool("mycc", &format!(r#"exec gcc -DWORD='"{word}"' "$@""#));
        assert_has(
            &earns(verdict, desk.test("a.c", &[]).env("CC", "./mycc -Wextra")),
            "(./mycc -O2 -Wextra, ",
        );
    }
    refuses("CC names nowhere, which was not found", desk.test("a.c", &[]).env("CC", "nowhere"));
}

#[test]
#[cfg(unix)]
fn the_precompiled_header_never_changes_what_a_program_means() {
    if !can_build("a.cpp") {
        return;
    }
    let desk = Desk::new();
    // With -H, GCC marks a precompiled header that it has used by a line that starts with "!".
    let used = desk.0.path("used");
    let script = format!(
        r#"said=$(g++ -H "$@" 2>&1 >&3); code=$?
        printf '%s\n' "$said" | grep '^!' >> '{used}'; printf '%s\n' "$said" | grep -v '^[.!/]' >&2; exit $code"#
    );
    desk.0.tool("g++-H", &format!("exec 3>&1; {script}"));
    let uses = || read(&used).lines().count();
    let test = |above: &str, body: &str| {
        desk.0.write(
            "a.cpp",
            format!("{above}\nusing namespace std;\nint main() {{ {body}; cout << \"ok\"; }}"),
        );
        let mut test = desk.test("a.cpp", &[]);
        test.env("CXX", desk.0.path("g++-H"));
        test
    };
    let bits = "#include <bits/stdc++.h>";
    earns("AC", &mut test(bits, ""));
    test(&format!("// twice\n{bits}\n{bits}"), "vector<int> v").assert().success().stderr("");
    earns("AC", &mut test(&format!("#define NDEBUG\n{bits}"), "assert(false)"));
    assert_eq!(
        uses(),
        4,
        "the header must serve both builds of the first two, and cannot serve the third"
    );
    earns("CE", &mut test("#include <cstdio>", "priority_queue<int> forgotten"));
    let report = earns("CE", &mut test(bits, "int slip = 1 1"));
    assert_lacks(&report, "judge-");
    assert_lacks(&report, "At global scope");

    let path = format!("{}:{}", std::env::var("PATH").unwrap(), desk.0.path("another"));
    test(bits, "")
        .env("PATH", path)
        .args(["--flags", "-Wshadow -DLOCAL"])
        .assert()
        .success()
        .stderr("");
    let mut solution = judge(&["solution", &desk.0.path("a.cpp"), "--flags=-std=c++14"]);
    solution.env("JUDGE_CACHE", desk.0.path("cache")).assert().success().stderr("");

    // The user's own header of that name wins, even if it goes on to the real one.
    desk.0.write("own/bits/stdc++.h", "#include_next <bits/stdc++.h>\n#define WORD \"ok\"\n");
    earns("AC", test(bits, "(void)WORD").args(["--include", "own"]));

    // A library that hides nothing needs no header of its own.
    let before = uses();
    test(bits, "int other_folder")
        .args(["--include", &desk.0.path("one")])
        .assert()
        .success()
        .stderr("");
    assert_eq!(uses(), before + 2);
}

#[test]
fn precompiled_opening_lines_mean_what_they_mean_to_the_plain_compiler() {
    if !can_build("a.cpp") {
        return;
    }
    let desk = Desk::new();
    // GCC versions differ on whether the pragma's macro is seen, so the first, plain build decides.
    let test = |last_line: &str| {
        let opening = "/* A\n template */\n#pragma GCC optimize(\"Ofast\")\n#include <cassert>\n\
            #define NDEBUG\n#define TWICE(x) (2 * x)\n#include <utility>\n#include <cstdio>\n";
        let body = "int main() { assert(printf(\"%d \", __LINE__));\n#ifdef __FAST_MATH__\nputs(\"fast\");\n#endif\n";
        desk.0.write("a.cpp", format!("{opening}{body}{last_line}}}"));
        desk.test("a.cpp", &[])
    };
    let printed =
        |report: &str| report.lines().find(|line| line.contains("printed  ")).unwrap().to_string();
    let first = test("").assert().code(1).stderr("");
    let plain = printed(&String::from_utf8_lossy(&first.get_output().stdout));
    assert_has(&plain, "9");
    let second = test(";").assert().code(1);
    assert_eq!(printed(&String::from_utf8_lossy(&second.get_output().stdout)), plain);
    second.stderr(predicates::str::contains("precompiling the first lines"));
    let report = earns("CE", &mut test("TWICE(\"text\");"));
    assert_has(&report, "a.cpp:6:");
    assert_has(&report, "a.cpp:13:");
}

#[test]
#[cfg(unix)]
fn the_search_for_sanitizers_precompiles_nothing() {
    if !can_build("a.cpp") {
        return;
    }
    let desk = Desk::new();
    desk.0.tool("plain++", r#"case "$*" in *-fsanitize*) exit 1;; esac; exec g++ "$@""#);
    desk.0.write("a.cpp", "int main() {}");
    for _ in 0..2 {
        let run = desk.test("a.cpp", &["--sanitize"]).env("CXX", "./plain++").assert().code(2);
        run.stderr("judge: --sanitize cannot work: this ./plain++ has no sanitizers\n");
    }
}

#[test]
fn a_helper_that_looks_for_headers_is_kept_until_it_finds_another() {
    if !can_build("a.c") {
        return;
    }
    let desk = Desk::new();
    desk.0.write(
        "find.h",
        "#if __has_include(\"strict.h\")\n#define CODE 1\n#else\n#define CODE 0\n#endif\n",
    );
    desk.0.write("check.c", "#include <stdio.h>\n#include \"find.h\"\nint main(int c, char **v) { return CODE || fgetc(fopen(v[2], \"r\")) != 'o'; }");
    let test = || desk.test("--checker", &["check.c", "--", &actor(), "print", "ok"]);
    earns("AC", &mut test());
    // A build that is made again replaces its entry, and this empty folder with it.
    let witness = desk.entries()[0].join("witness");
    fs::create_dir(&witness).unwrap();
    earns("AC", &mut test());
    assert!(witness.exists());
    desk.0.write("strict.h", "");
    gives_no_verdict("rejects the expected answer", &mut test());
}

#[test]
fn a_header_beside_a_helper_wins_over_a_library_and_the_system() {
    if !can_build("a.c") {
        return;
    }
    let desk = Desk::new();
    desk.0.write("lib/word.h", "#define WORD \"no\"\n");
    desk.0.write("word.h", "#define WORD \"o\"\n");
    desk.0.write("search.h", "#define END \"k\"\n");
    desk.0.write("right.c", "#include <stdio.h>\n#include \"word.h\"\n#include \"search.h\"\nint main(void) { puts(WORD END); }");
    let mut test = judge(&["test", &desk.0.write("1.in", ""), "--include", &desk.0.path("lib")]);
    desk.0.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }");
    earns("AC", test.args(["--reference", &desk.0.path("right.c"), &desk.0.path("a.c")]));
}

#[test]
fn a_java_class_in_a_package_may_be_hidden_later() {
    if !can_build("a.java") {
        return;
    }
    let desk = Desk::new();
    let class = |word: &str| {
        format!("package lib; public class Word {{ public static String IT = \"{word}\"; }}")
    };
    desk.0.write(
        "Main.java",
        "class Main { public static void main(String[] a) { System.out.print(lib.Word.IT); } }",
    );
    desk.0.write("first/lib/notes", "");
    desk.0.write("second/lib/Word.java", class("ok"));
    let test = || desk.test("Main.java", &["--include", "first", "--include", "second"]);
    earns("AC", &mut test());
    desk.0.write("first/lib/Word.java", class("no"));
    earns("WA", &mut test());
}

#[test]
#[cfg(unix)]
fn a_link_on_the_include_path_may_be_pointed_elsewhere() {
    let desk = Desk::new();
    desk.0.write("a.c", PRINTS_WORD);
    for (word, verdict) in [("ok", "AC"), ("no", "WA")] {
        desk.0.write(&format!("{word}/word.h"), format!("#define WORD \"{word}\"\n"));
        let _ = fs::remove_file(desk.0.path("current"));
        std::os::unix::fs::symlink(word, desk.0.path("current")).unwrap();
        earns(verdict, desk.test("a.c", &[]).env("C_INCLUDE_PATH", desk.0.path("current")));
    }
}

#[test]
#[cfg(unix)]
fn a_header_that_is_edited_during_the_compile_leaves_no_kept_build() {
    let desk = Desk::new();
    desk.0.write("a.c", PRINTS_WORD);
    let right = || desk.0.write("lib/word.h", "#define WORD \"ok\"\n");
    let (header, once) = (right(), desk.0.write("once", ""));
    let edit = format!(r#"rm '{once}' && sleep 0.1 && echo '#define WORD "no"' > '{header}'"#);
    // A header of the user's would be copied before the compile, so this one poses as the system's.
    let compile = format!(r#"exec gcc -isystem '{}' "$@""#, desk.0.path("lib"));
    desk.0.tool("mycc", &format!(r#"case "$*" in *-lm*) {edit};; esac; {compile}"#));
    // With two builds side by side, the edit might fall into the sanitized one.
    earns("WA", desk.test("a.c", &["--no-sanitize"]).env("CC", "./mycc"));
    right();
    earns("AC", desk.test("a.c", &["--no-sanitize"]).env("CC", "./mycc"));
}
