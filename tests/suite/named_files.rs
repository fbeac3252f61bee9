//! `--files`, and the hint for a program that opens files without it.

use crate::common::*;

const FILES: &[&str] = &["--files", "sum.in,sum.out"];

fn adding(opening: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int a = 0, b = 0;\n{opening}\n\
         scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b + 0 * (9 / a)); }}"
    )
}

const BOTH: &str = r#"freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);"#;

fn test(verdict: &str, options: &[&str], file: &str, source: &str) -> String {
    let folder = Folder::new();
    earns(
        verdict,
        judge(&["test", &folder.case("1", "2 3", "5"), &folder.write(file, source)]).args(options),
    )
}

#[test]
fn only_the_named_file_is_output() {
    if !can_build("a.c") {
        return;
    }
    test("AC", FILES, "a.c", &adding(&format!(r#"puts("debug"); fflush(stdout); {BOTH}"#)));
    let report = test("WA", FILES, "a.c", &adding(&BOTH.replace("sum.out", "sun.out")));
    assert_has(&report, "It did not write the file sum.out.\n  It wrote to sun.out instead.\n");
    let report = test("WA", FILES, "a.c", &adding(r#"freopen("sum.in", "r", stdin);"#));
    assert_has(&report, "It wrote to stdout instead.");
    let flood = format!("{BOTH} for (int i = 0; i < 20000000; i++) puts(\"yyyy\");");
    test("OLE", FILES, "a.c", &adding(&flood));
}

#[test]
fn a_command_gets_the_files_in_a_folder_of_its_own() {
    let folder = Folder::new();
    let cases = folder.case("1", "in", "out");
    let mine = folder.write("sum.in", "mine");
    let mut test = test_actor(&[&[cases.as_str()], FILES].concat(), &["append", "sum.out", "out"]);
    earns("AC", test.current_dir(&folder.0));
    assert_eq!((read(mine).as_str(), list(&folder.0).len()), ("mine", 2));

    // Files of those names here are the user's own, and not what the words mean.
    let mine = folder.write("sum.out", "mine");
    let acts = ["unless-longer", "sum.in", "2", "append", "./sum.out", "out"];
    earns("AC", test_actor(&[&cases, "--files", "sum"], &acts).current_dir(&folder.0));
    assert_eq!(read(mine), "mine");
}

#[test]
fn a_reference_may_use_the_files_or_the_streams() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let (input, mine) = (folder.write("1.in", "2 3"), folder.write("a.c", adding(BOTH)));
    for opening in [BOTH, ""] {
        let reference = folder.write("brute.c", adding(opening));
        earns("AC", judge(&["test", &input, &mine, "--reference", &reference]).args(FILES));
    }
    let unread = folder.write("brute.c", adding(&format!("{BOTH} a = 1;")));
    let mut test =
        judge(&["test", &input, &folder.write("b.c", adding("")), "--reference", &unread]);
    gives_no_verdict("brute.c never read its input", &mut test);
}

#[test]
fn the_hint_names_the_flag_when_the_input_was_never_read() {
    if !can_build("a.cpp") {
        return;
    }
    let stream = "#include <fstream>\nint main() {\nstd::ifstream in(\"sum.in\"); int a = 0; in >> a; __builtin_printf(\"%d\", a); }";
    let crash =
        adding(r#"FILE *volatile in = fopen("sum.in", "r"); if (!in) return *(volatile int *)in;"#);
    let by_macro = adding("#define OPEN(x) freopen(x, \"r\", stdin)\nOPEN(\"sum.in\"); a = 1;");
    let on_the_judge = adding(&format!("#ifndef LOCAL\n{BOTH}\n#endif\na = 1;"));
    for (verdict, source, line) in
        [("WA", stream, 3), ("RE", &crash, 3), ("WA", &by_macro, 3), ("WA", &on_the_judge, 4)]
    {
        let report = test(verdict, &[], "a.cpp", source);
        assert_has(
            &report,
            &format!("it never read its input, and line {line} of a.cpp opens a file"),
        );
        assert_has(
            &report,
            if source == on_the_judge { "--files sum\n" } else { "--files IN,OUT" },
        );
    }
}

#[test]
fn a_run_that_never_read_its_input_names_the_file_and_that_advice_works() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let opening = r#"char name[9]; a = 1;
        freopen(strcat(strcpy(name, "ride"), ".in"), "r", stdin); freopen("ride.out", "w", stdout);"#;
    folder.write("my.c", format!("#include <string.h>\n{}", adding(opening)));
    folder.write("ride.in", "2 3");
    folder.write("ride.out", "5");
    let report = finds_no_crash(&mut folder.judge(&["test", "my.c"]));
    assert_has(&report, "It reads ride.in in place of stdin.");
    assert_has(&report, "add --files ride\n");
    assert_has(&report, "; it never read its input\n");
    folder.write("other.in", "1 1");
    let report = finds_no_crash(&mut folder.judge(&["test", "my.c", "--files", "ride"]));
    assert_has(&report, "  --  ride ");
    assert_has(&report, "exceeded; 2 inputs have no answer\n");
}

#[test]
fn a_freopen_that_is_not_compiled_gets_no_hint() {
    if !can_build("a.c") {
        return;
    }
    for unused in [
        format!("/*\n{BOTH}\n*/"),
        format!("// {BOTH}"),
        format!("#ifndef ONLINE_JUDGE\n{BOTH}\n#endif"),
        "#if defined(LOCAL) || !ONLINE_JUDGE\nfreopen(\"/home/in\", \"r\", stdin);\n#endif".into(),
    ] {
        let report =
            test("RE", &[], "a.c", &adding(&format!("{unused}\nif (*(volatile int *)0) b = 1;")));
        assert_lacks(&report, "freopen");
        assert!(cfg!(windows) || report.contains("Undefined behaviour at a.c:"), "{report}");
    }
}

#[test]
fn a_guess_at_a_freopen_hides_no_finding() {
    if !can_build("a.c") || cfg!(windows) {
        return;
    }
    let crash = "static volatile int few[2]; volatile int far = 1 << 30; few[far] = 1;";
    for (above, call, is_asked_about) in [
        (format!("void setIO(void) {{\n{BOTH}\n}}"), "", false),
        (format!("void setIO(int on) {{\nif (on) {{\n{BOTH}\n}}\n}}"), "setIO(0);", false),
        (String::new(), r#"freopen("/dev/stdin", "r", stdin);"#, false),
        (format!("void setIO(int on) {{\nif (on) {{\n{BOTH}\n}}\n}}"), "setIO(1);", true),
    ] {
        let source =
            format!("#include <stdio.h>\n{above}\n{}", adding(&format!("{call}\n{crash}")));
        let report = test("RE", &[], "a.c", &source);
        assert_has(&report, "out of bounds");
        assert_eq!(report.contains("leftover freopen"), is_asked_about, "{report}");
    }
}

#[test]
fn a_program_that_reads_stdin_is_told_of_the_file() {
    let report = actor_earns("WA", FILES, &["cat"]);
    assert_has(&report, "it read stdin, but with --files the input is in the file sum.in");
    assert_lacks(&actor_earns("WA", FILES, &[]), "read stdin");
}
