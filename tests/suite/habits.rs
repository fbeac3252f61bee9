//! A habit from a Windows judge is named where it does harm, and only there.
#![cfg(unix)]

use crate::common::*;

fn report(verdict: &str, file: &str, code: &str) -> String {
    let source = format!("#include <stdio.h>\n#include <stdlib.h>\n{code}\n");
    source_earns(verdict, &[], file, source)
}

#[test]
fn each_habit_is_named_with_its_line_and_its_portable_form() {
    if !can_build("a.c") || !can_build("a.cpp") {
        return;
    }
    let manual = read(repo("docs/submitting.md"));
    for (verdict, file, code, habit, portable) in [
        ("WA", "a.c", r#"int main() { printf("%I64d", 1LL); }"#, "%I64d", "%lld"),
        ("CE", "a.cpp", "unsigned __int64 x; int main() {}", "__int64", "long long"),
        (
            "CE",
            "a.cpp",
            "char s[9]; int main() { gets (s); }",
            "gets(",
            "fgets(s, sizeof s, stdin)",
        ),
        (
            "CE",
            "a.c",
            "char s[9]; int main() { itoa(1, s, 10); }",
            "itoa(",
            "sprintf(s, \"%d\", n)",
        ),
        ("CE", "a.cpp", "char s[9]; int main() { strrev(s); }", "strrev(", "std::reverse"),
        ("CE", "a.c", "#include <conio.h>", "conio.h", "Leave it out"),
        ("CE", "a.c", "#include \"Windows.h\"", "Windows.h", "Leave it out"),
        ("WA", "a.c", r#"int main() { system("pause"); }"#, "system(\"pause\")", "Leave it out"),
        (
            "RE",
            "a.c",
            r#"void main() { printf("%s%s", "o", getenv("NO_SUCH") ? "" : "k"); }"#,
            "void main(",
            "int main()",
        ),
        ("CE", "a.cpp", "void  main(void) {}", "void main(", "int main()"),
    ] {
        let report = report(verdict, file, code);
        assert_has(&report, &format!("Hint: line 3 of {file} has {habit}"));
        assert_has(&report, portable);
        assert_lacks(&report, "--include");
        assert_has(&manual.to_lowercase(), &habit.to_lowercase());
        assert_has(&manual, portable);
    }
}

#[test]
fn several_habits_are_named_at_once() {
    if can_build("a.c") {
        let report = report("CE", "a.c", "__int64 n;\nint main() { printf(\"%I64u\", n); }");
        assert_has(&report, "line 3 of a.c has __int64");
        assert_has(&report, "line 4 of a.c has %I64u");
    }
}

#[test]
fn a_habit_that_does_no_harm_is_not_named() {
    if !can_build("a.cpp") {
        return;
    }
    for (verdict, code) in [
        ("WA", "// printf(\"%I64d\")\nint main() { puts(\"no\"); }"),
        (
            "WA",
            "#ifdef _WIN32\n#define F \"%I64d\"\n#else\n#define F \"%lld\"\n#endif\nint main() { printf(F, 1LL); }",
        ),
        ("WA", "#define PRINT(x) printf(\"%I64d\", x)\nint main() { puts(\"no\"); }"),
        ("CE", "typedef long long __int64;\n__int64 x = y;"),
        (
            "WA",
            "#ifdef __GNUC__\n#define F \"%lld\"\n#else\n#define F \"%I64d\"\n#endif\nint main() { printf(F, 1LL); }",
        ),
        ("CE", "__int64_t x = y;"),
        ("CE", "void itoa(int) {}\nint main() { itoa(); itoa(y); itoaa(1); }"),
    ] {
        assert_lacks(&report(verdict, "a.cpp", code), "Hint:");
    }
}

#[test]
fn spaces_are_not_to_be_ignored_where_the_format_made_them() {
    if can_build("a.c") && cfg!(target_env = "gnu") {
        let folder = Folder::new();
        let source =
            folder.write("a.c", "#include <stdio.h>\nint main() { printf(\"%I64d\", 7LL); }");
        let report = earns("PE", &mut judge(&["test", &folder.case("1", "", "7"), &source]));
        assert_has(&report, "has %I64d");
        assert_lacks(&report, "would accept");
    }
}

#[test]
fn a_missing_library_header_names_the_option_for_it() {
    if can_build("a.c") {
        assert_has(
            &report("CE", "a.c", "#include <some/library>"),
            "some/library was not found. If it belongs to a library, add --include DIR",
        );
        let in_cpp = report("CE", "a.c", "#include <iostream>");
        assert_has(&in_cpp, "ends in .cpp");
        assert_lacks(&in_cpp, "--include");
        let folder = Folder::new();
        let generator = folder.write("gen.c", "#include \"some_library.h\"\n");
        gives_no_verdict("add --include DIR", &mut judge(&["stress", &generator, "--", &actor()]));
    }
}
