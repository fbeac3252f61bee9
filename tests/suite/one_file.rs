//! `judge solution FILE`: a source with its library written in.

use crate::common::*;
use predicates::str::contains;

const USES_LIBRARY: &str = r#"// judge: --include "我的 lib" --flags -DLOCAL
#include <stdio.h>
#if __has_include(<tools/all>)
#include <tools/all>
#define END K
#endif
#include "tools/o.h"
#ifdef LOCAL
#include "debug.h"
#endif
/*
#include <tools/all>
*/
int main(void) {
    int twice = 0;
#include "step.h"
#include "step.h"
    puts(twice == 2 ? O END : "no");
}
"#;

fn with_library() -> Folder {
    let folder = Folder::new();
    for (file, text) in [
        ("tools/all", "#pragma GCC system_header\n#include <tools/o.h>\n#include \"k.h\""),
        (
            "tools/o.h",
            "\u{feff}#pragma once\r\n#include <stdio.h>\r\nint only_once = 1;\r\n#define O \"o\"\r\n",
        ),
        ("tools/k.h", "#ifndef K\n#include \"o.h\"\n#define K \"k\" // with no line end\n#endif"),
        ("step.h", "twice++;"),
        ("debug.h", "int for_debugging;\n"),
    ] {
        folder.write(&format!("{LIBRARY}/{file}"), text);
    }
    folder
}

/// MinGW cannot read a path with Chinese in it.
const LIBRARY: &str = if cfg!(windows) { "my lib" } else { "我的 lib" };

#[test]
fn the_result_is_accepted_without_the_library() {
    if !can_build("a.c") {
        return;
    }
    let folder = with_library();
    let file = folder.write("a.c", USES_LIBRARY.replace("我的 lib", LIBRARY));
    let report = earns("AC", &mut judge(&["test", &folder.one_case(), &file]));
    assert_has(&report, "run: judge solution ");
    assert_has(&report, "a.c\n\nAC 1 of 1");

    let printed =
        judge(&["solution", &file]).assert().success().stderr(contains("will not have -DLOCAL,"));
    let text = String::from_utf8(printed.get_output().stdout.clone()).unwrap();
    assert_has(&text, "#ifdef LOCAL\n#include \"debug.h\"\n#endif\n/*\n#include <tools/all>\n*/\n");
    assert_eq!(text.matches("#include <stdio.h>").count(), 2);
    assert_lacks(&text, "pragma once");
    let without_options = text.split_once('\n').unwrap().1;
    assert_lacks(&source_earns("AC", &[], "b.c", without_options), "judge solution");
}

#[test]
fn only_what_compiles_alone_is_printed() {
    if !can_build("a.c") {
        return;
    }
    let folder = with_library();
    let library = folder.path(LIBRARY);
    let solution = |source: &[u8]| judge(&["solution", &folder.write("a.c", source)]);
    let plain = b"#include <stdio.h> // \xb7\xbd\nint main(void) { }";
    solution(plain).assert().success().stdout(&plain[..]).stderr("");
    refuses(
        "does not compile as one file",
        &mut solution(b"int missing(void); int main(void) { return missing(); }"),
    );
    refuses("a.c is empty. If you sent the output", &mut solution(b""));

    let comments = "// A long comment.\n".repeat(4000);
    let header = format!("/* Copyright us */\nint a;\n{comments}  char *b = \"  // b\";\n");
    folder.write(&format!("{LIBRARY}/long.h"), header);
    let own = "  int main(void) { } // mine\n";
    let mut long = solution(format!("#include <long.h>\n{own}").as_bytes());
    let short = format!("/* Copyright us */\nint a;\nchar *b = \"  // b\";\n{own}");
    long.args(["--include", &library]).assert().success().stdout(short).stderr("");
    solution((comments + own).as_bytes()).assert().success().stderr(contains("over 64 KiB"));
}

#[test]
fn a_file_that_compiles_only_with_online_judge_gets_a_note() {
    if can_build("a.c") {
        let folder = Folder::new();
        for (local, has_note) in [("#include \"debug.h\"", true), ("int local;", false)] {
            let source = format!("#ifndef ONLINE_JUDGE\n{local}\n#endif\nint main(void) {{ }}");
            let run = judge(&["solution", &folder.write("a.c", &source)])
                .assert()
                .success()
                .stdout(source);
            assert_eq!(
                String::from_utf8_lossy(&run.get_output().stderr)
                    .contains("and Kattis does not define it"),
                has_note
            );
        }
    }
}

#[test]
fn every_flag_gets_a_note_unless_it_is_known_to_change_nothing() {
    if can_build("a.c") {
        let folder = Folder::new();
        let file = folder.write("a.c", "int main(void) { }");
        let flags = "-Wall -funsigned-char -g -O3 -D X -std=c99 -Ofast -Wp,-DY";
        let noted = contains("will not have -funsigned-char -D X -Ofast -Wp,-DY, so");
        judge(&["solution", &file, "--flags", flags]).assert().success().stderr(noted);
    }
}

/// Writes the files, of which the first is the source. Both it and its one file must print "ok".
#[track_caller]
fn one_file_of(files: &[(&str, &str)], variables: &[(&str, &str)]) -> (String, String) {
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| drop(folder.write(name, text)));
    let run = |words: &[&str]| {
        let mut command = folder.judge(words);
        command.envs(variables.iter().copied());
        command
    };
    let report = earns("AC", &mut run(&["test", &folder.one_case(), files[0].0]));
    let printed = run(&["solution", files[0].0]).assert().success().stderr("");
    let text = String::from_utf8(printed.get_output().stdout.clone()).unwrap();
    assert_lacks(&source_earns("AC", &[], name(files[0].0.as_ref()), &text), "judge solution");
    (text, report)
}

const PRINTS_WORD: &str = "#include <stdio.h>\nint main(void) { puts(WORD); }\n";
const WORD: &str = "#define WORD \"ok\"\n";

#[test]
fn what_a_plain_compiler_finds_needs_no_flag() {
    if !can_build("a.c") {
        return;
    }
    for (include, variables) in [
        ("\"../../lib/word.h\" /* a comment\nof two lines */", &[][..]),
        ("<word.h>", &[("C_INCLUDE_PATH", "lib")]),
        ("<lib/word.h>", &[("CPATH", ".")]),
    ] {
        let source = format!("#include {include}\n{PRINTS_WORD}");
        let (text, report) =
            one_file_of(&[("test/deep/a.c", &source), ("lib/word.h", WORD)], variables);
        assert_has(&report, "run: judge solution ");
        assert_eq!(text.contains("/* a comment\nof two lines */"), variables.is_empty());
    }
}

#[test]
fn an_optional_header_is_written_in_only_if_it_is_needed() {
    if !can_build("a.c") {
        return;
    }
    let optional =
        "#if __has_include(\"debug.h\")\n#include \"debug.h\"\n#else\n#define debug()\n#endif\n";
    let debug = ("debug.h", "#include \"word.h\"\n#define debug() fputs(\"for me\", stderr)\n");
    let word = format!("#pragma once\n{WORD}");
    let main = PRINTS_WORD.replace("puts", "debug(); puts");
    let (text, report) =
        one_file_of(&[("a.c", &format!("{optional}{WORD}{main}")), debug, ("word.h", &word)], &[]);
    assert_lacks(&text, "for me");
    assert_lacks(&report, "judge solution");

    let source = format!(
        "#include \"template.h\"\n#if __has_include(\"word.h\")\n#include \"word.h\"\n#endif\n{main}"
    );
    let (text, _) =
        one_file_of(&[("a.c", &source), ("template.h", optional), debug, ("word.h", &word)], &[]);
    assert_lacks(&text, "for me");
}

#[test]
fn an_optional_header_that_is_not_pasted_is_not_judged() {
    if !can_build("a.c") {
        return;
    }
    let optional = "#if __has_include(\"debug.h\")\n#include \"debug.h\"\n#endif\n";
    let spoiling = "#define puts(text) puts(\"only here\")\n";
    let source = format!("#include <stdio.h>\n#include \"word.h\"\n{optional}{PRINTS_WORD}");
    for (debug, variables) in [("debug.h", &[][..]), ("lib/debug.h", &[("C_INCLUDE_PATH", "lib")])]
    {
        one_file_of(&[("a.c", &source), ("word.h", WORD), (debug, spoiling)], variables);
    }
}

#[test]
fn a_header_under_a_condition_or_behind_the_source_itself_is_found() {
    if can_build("a.c") {
        let conditional = format!("#ifndef LOCAL\n#include \"word.h\"\n#endif\n{PRINTS_WORD}");
        let main_first = format!(
            "#ifndef AGAIN\n#define AGAIN\n#include __FILE__\n{PRINTS_WORD}#else\n#include \"word.h\"\n#endif\n"
        );
        for source in [conditional, main_first] {
            one_file_of(&[("a.c", &source), ("word.h", WORD)], &[]);
        }
    }
}

#[test]
fn a_fault_in_a_header_names_that_line_and_then_the_calling_one() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write(
        "a.c",
        "#include <stdio.h>\n#include \"lib/set.h\"\nint main(void) {\nset(4);\nputs(\"ok\"); }",
    );
    let header = "volatile int table[2][4];\nvoid set(int at) {\ntable[0][at] = 1;\nif (!at) printf(\"%s\", at); }\n";
    let test = |verdict: &str, header: &str| {
        folder.write("lib/set.h", header);
        earns(verdict, &mut folder.judge(&["test", &folder.one_case(), "a.c"])).replace('\\', "/")
    };
    let report = test("AC", header);
    assert_has(&report, "passed; undefined behaviour at lib/set.h:3\n");
    assert!(
        cfg!(windows)
            || report
                .contains("  3 | table[0][at] = 1;\nThat was called from: a.c:4\n  4 | set(4);"),
        "{report}"
    );
    assert_has(&report, "lib/set.h:4: warning: format");
    let report = test("CE", &header.replace("= 1;", "= one;"));
    assert_has(&report, "lib/set.h:3:");
    assert_has(&report, "included from a.c:2");
}

#[test]
fn a_guarded_header_is_written_once_and_strings_stay() {
    if !can_build("a.cpp") {
        return;
    }
    let raw = "const char *raw = R\"(\n#pragma once\n#include \"b.h\"\n)\";\n";
    let guarded = format!("#ifndef G\n#define G\n{WORD}{raw}#endif\n");
    let source =
        format!("#include \"x/g.h\"\n#include \"y/b.h\"\n#include \"y/../x/g.h\"\n{PRINTS_WORD}");
    let (text, _) = one_file_of(
        &[("a.cpp", &source), ("x/g.h", &guarded), ("y/b.h", "#include \"../x/g.h\"\n")],
        &[],
    );
    assert_eq!(text.matches(raw).count(), 1, "{text}");
}

#[test]
#[cfg(unix)]
fn a_library_among_the_systems_headers_is_written_in() {
    let folder = Folder::new();
    folder.write("system/tools/word.h", WORD);
    folder.tool("cc", &format!(r#"exec gcc -isystem '{}' "$@""#, folder.path("system")));
    let source = folder
        .write("a.c", format!("#include <tools/word.h>\n#include <sys/types.h>\n{PRINTS_WORD}"));
    let run = judge(&["solution", &source]).env("CC", folder.path("cc")).assert().success();
    run.stdout(format!("{WORD}#include <sys/types.h>\n{PRINTS_WORD}"));
}

#[test]
fn the_advice_for_a_missing_header_works() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("lib/word.h", WORD);
    folder.write("test/a.c", format!("#include \"lib/word.h\"\n{PRINTS_WORD}"));
    folder.write("test/b.c", "#include \"../word.h\"\n");
    let solution = |words: &[&str]| folder.judge(&[&["solution"], words].concat());
    refuses("add --include .\n", &mut solution(&["test/a.c"]));
    solution(&["test/a.c", "--include", "."]).assert().success();
    refuses("Correct that path", &mut solution(&["test/b.c"]));
}

#[test]
fn python_is_pasted_as_it_is_unless_it_imports_a_module_of_the_users() {
    if can_build("a.py") {
        let folder = Folder::new();
        let source = folder.write("a.py", "import sys, side\n");
        judge(&["solution", &source]).assert().success().stdout("import sys, side\n").stderr("");
        folder.write("side.py", "");
        refuses("needs your side.py", &mut judge(&["solution", &source]));
    }
}
