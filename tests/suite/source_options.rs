//! Options in a `judge:` comment of the source.

use crate::common::*;

fn printing(text: &str, comments: &str) -> String {
    format!("{comments}\n#include <stdio.h>\nint main(void) {{ puts({text}); }}")
}

#[test]
fn a_source_gives_options_and_the_command_line_wins() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let cases = folder.case("1", "", "0.5 YES");
    folder.write("code/my lib/number.h", "#define NUMBER \"0.501 \"\n");
    folder.write("home/lib/word.h", "#define WORD \"yes\"\n");
    let comments = "// Judge: Codeforces\n// judge: --tolerance 1e-2 --include \"my lib\"\n\
        \t//judge:--ignore-case --include ~/lib --args \"5 6\"\n#include <number.h>\n#include <word.h>";
    let file = folder.write("code/a.c", printing("NUMBER WORD", comments));
    let test = |options: &[&str]| {
        let mut test = judge(&[&["test", &cases, &file], options].concat());
        test.envs(["HOME", "USERPROFILE"].map(|name| (name, folder.path("home"))));
        test
    };
    let report = earns("AC", &mut test(&[]));
    assert_has(&report, "a.c: --tolerance 1e-2 --include \"");
    assert_lacks(&report, "--args");
    assert_has(&report, "passed; the source chose --tolerance 1e-2 --ignore-case\n");
    assert_has(&earns("AC", &mut test(&["--tolerance=0.1", "--ignore-case"])), "passed\n");
    assert_lacks(&earns("WA", &mut test(&["--tolerance=1e-9"])), "1e-2");
    let checker = "#include <stdio.h>\nint main(int c, char **v) { return fgetc(fopen(v[2], \"r\")) != '0'; }";
    earns("AC", &mut test(&["--checker", &folder.write("check.c", checker)]));
}

#[test]
fn only_a_comment_line_gives_options() {
    if can_build("a.py") {
        let source = "\"\"\"\n# judge: --nothing\n\"\"\"\nx = 1  # judge: --nothing\n# judge: -----\n# judge: --ignore-case\nprint('OK')";
        source_earns("AC", &[], "a.py", source);
    }
}

#[test]
fn a_wrong_option_is_refused_with_its_line() {
    let folder = Folder::new();
    for (options, words) in [
        ("--tolerence 1", "did you mean '--tolerance'?"),
        ("--time-limit 1s", "--time-limit takes a number of seconds"),
        ("--save out", "unknown option '--save'"),
        ("--ignore-case please", "unexpected 'please'"),
        ("--flags \"-O3", "a double quote is not closed"),
        ("--checker nowhere.py", "nowhere.py: "),
        ("--checker a.c --ignore-case", "--checker alone judges"),
    ] {
        let file = folder.write("a.c", utf16(&format!("// A\r\n// judge: {options}\r\n")));
        for place_and_cause in ["a.c:2: ", words] {
            refuses(place_and_cause, &mut judge(&["test", &folder.one_case(), &file]));
        }
    }
}

#[test]
fn a_source_cannot_loosen_a_built_in_problem() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let comments = "// judge: --tolerance 0.5 --time-limit 9 --sanitize --flags -DCOUNT=1500";
    let source =
        format!("{comments}\n#include <stdio.h>\nint main(void) {{ printf(\"%d\", COUNT); }}");
    let mut test = judge(&["test", "lanqiao", &folder.write("a.c", source)]);
    assert_has(&earns("WA", &mut test), "a.c: --flags -DCOUNT=1500\n");
    test.assert().stderr(predicates::str::contains("--tolerance, --time-limit, --sanitize in "));
}

#[test]
fn stress_takes_the_reference_and_the_generators_words_from_the_source() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let generator =
        folder.write("gen.c", "#include <stdio.h>\nint main(int c, char **v) { puts(v[2]); }");
    folder.write("brute.c", printing("getchar() ? \"right\" : \"\"", ""));
    let file =
        folder.write("a.c", printing("\"wrong\"", "// judge: --reference brute.c --args \"5 6\""));
    assert_has(&earns("WA", &mut judge(&["stress", &generator, &file])), "Input:\n  6\n");
}
