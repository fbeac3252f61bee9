//! A Rust contestant's folder: modules, crates, Cargo's layout, and hints.

use crate::common::*;

const WITH_MODULES: &str = r##"// judge: --include lib
mod beside;
pub mod library;
#[allow(dead_code)]
#[path = "far/away.rs"]
mod by_path;
mod outer { pub mod inner; }
#[cfg(test)]
mod tests;
// mod comment;
const _: &str = r#"
mod string;
"#;
fn main() { println!("{}{}{}{}", beside::nested::O, library::deep::K, by_path::next::END, outer::inner::END); }
"##;

#[test]
fn modules_are_found_never_stale_and_written_in() {
    if !can_build("a.rs") {
        return;
    }
    let folder = Folder::new();
    for (file, text) in [
        ("a.rs", WITH_MODULES),
        ("beside.rs", "#![allow(unused)]\npub mod nested; // with no line end"),
        ("beside/nested.rs", "\u{feff}pub const O: &str = \"o\";\r\n"),
        ("lib/library/mod.rs", "pub mod deep;"),
        ("lib/library/deep.rs", "pub const K: &str = \"k\";"),
        ("far/away.rs", "pub mod next;"),
        ("far/next.rs", "pub const END: &str = \"\";"),
        ("outer/inner.rs", "pub const END: &str = \"\";"),
        ("comment.rs", "no Rust"),
        ("string.rs", "no Rust"),
    ] {
        folder.write(file, text);
    }
    let test = || folder.judge(&["test", &folder.one_case(), "a.rs"]);
    assert_has(&earns("AC", &mut test()), "run: judge solution a.rs\n");
    assert_has(&earns("AC", &mut test()), "kept from an earlier run");

    let printed = folder.judge(&["solution", "a.rs"]).assert().success().stderr("");
    let text = String::from_utf8(printed.get_output().stdout.clone()).unwrap();
    assert_has(&text, "// mod comment;\nconst _: &str = r#\"\nmod string;\n");
    let alone = folder.write("alone/b.rs", text.split_once('\n').unwrap().1);
    earns("AC", &mut judge(&["test", &folder.one_case(), &alone]));
    judge(&["solution", &alone]).assert().success().stdout(read(&alone));

    folder.write("lib/library/deep.rs", "pub const K: &str = k;");
    assert_has(&earns("CE", &mut test()), "--> lib/library/deep.rs:1:");
    folder.write("far/away.rs", "#[path = \"away.rs\"] mod again;");
    assert_has(&earns("CE", &mut test()), "mod again;");
}

#[test]
fn cfg_attr_and_include_are_followed_or_refused_by_name() {
    if !can_build("a.rs") {
        return;
    }
    let folder = Folder::new();
    let source = "#[cfg_attr(ONLINE_JUDGE,\n path = \"there.rs\")]\nmod word;\ninclude!(\"lib/items.rs\");\n\
        fn main() { print!(\"{}{}\", word::O, [\"\", K][1 * include!(\"lib/sum.rs\")]);\nword::add(255); }";
    for (file, text) in [
        ("a.rs", source),
        ("word.rs", "pub const O: &str = \"local\"; pub fn add(_: u8) {}"),
        (
            "there.rs",
            "pub const O: &str = \"o\";\npub fn add(n: u8) { std::hint::black_box(n + 1); }",
        ),
        ("lib/items.rs", "const K: &str = \"k\"; // with no line end"),
        ("lib/sum.rs", "2 - 1"),
    ] {
        folder.write(file, text);
    }
    let report = earns("AC", &mut folder.judge(&["test", &folder.one_case(), "a.rs"]));
    assert_has(&report, "That was called from: a.rs:6\n");
    assert_has(&report, "passed; overflow at there.rs:2\n");
    let printed = folder.judge(&["solution", "a.rs"]).assert().success();
    source_earns("AC", &[], "a.rs", &printed.get_output().stdout);

    let by_full_path =
        format!("const _: &str = include_str!({:?}); fn main() {{}}", folder.path("word.rs"));
    for (source, name) in [
        (by_full_path.as_str(), "word.rs"),
        ("#[cfg(all())] include!(\"lib/items.rs\"); fn main() {}", "items.rs"),
    ] {
        refuses(name, &mut judge(&["solution", &folder.write("a.rs", source)]));
    }
}

#[test]
fn a_source_that_needs_no_other_file_comes_out_as_it_is() {
    if can_build("a.rs") {
        let folder = Folder::new();
        for source in [
            "#[cfg(any())] include!(\"none.rs\");\n#[cfg(any())] #[cfg_attr(unix, path = \"a.rs\")] mod none;\nfn main() {}",
            "fn main() { let async = 1; print!(\"{}\", async); }",
        ] {
            judge(&["solution", &folder.write("a.rs", source)]).assert().success().stdout(source);
        }
    }
}

#[test]
fn a_missing_crate_gets_one_sentence_and_a_misspelt_name_does_not() {
    if !can_build("a.rs") {
        return;
    }
    let report = source_earns("CE", &[], "a.rs", "use words::OK; fn main() {}");
    assert_has(&report, "this needs the crate words, so it must lie in a Cargo package");
    let slips =
        "use sdt::io; use collections::HashMap; use std::colections; fn main() { cpm::max(1, 2); }";
    assert_lacks(&source_earns("CE", &[], "a.rs", slips), "this needs");
}

#[test]
fn cases_are_looked_for_from_the_packages_folder_too() {
    if !can_build("a.rs") {
        return;
    }
    let folder = Folder::new();
    for file in ["src/main.rs", "src/bin/a.rs", "src/bin/b.rs"] {
        folder.write(file, "fn main() { println!(\"ok\"); }");
    }
    for (case, answer) in
        [("tests/a/1", "ok"), ("src/bin/a1", "ok"), ("tests/b/1", "no"), ("tests/main/1", "ok")]
    {
        folder.write(&format!("{case}.in"), "");
        folder.write(&format!("{case}.out"), answer);
    }
    assert_has(&earns("AC", &mut folder.judge(&["test", "src/bin/a.rs"])), "1 of 1 case passed\n");
    folder.write("Cargo.toml", "");
    let expected = "AC 2 of 2 cases passed\n";
    assert_has(&earns("AC", &mut folder.judge(&["test", "src/bin/a.rs"])), expected);
    assert_has(
        &earns("AC", judge(&["test", "a.rs"]).current_dir(folder.path("src/bin"))),
        expected,
    );
    assert_has(
        &earns("AC", &mut folder.judge(&["test", "src/main.rs"])),
        "AC 1 of 1 case passed\n",
    );
}

#[test]
fn debug_assertions_and_unused_results_explain_a_failure() {
    if !can_build("a.rs") {
        return;
    }
    let source = "use std::io::Write;\nfn main() {\n\" \".trim();\nwriteln!(std::io::stdout(), \"no\");\ndebug_assert!(1 > 2, \"mine\"); }";
    let report = source_earns("WA", &[], "a.rs", source);
    assert_has(&report, "Aborted at a.rs:5: mine\n");
    assert_has(&report, "a.rs:3: warning: unused return value");
    assert_lacks(&report, "a.rs:4:");
}

#[test]
fn a_panic_in_an_input_helper_names_the_line_that_called_it() {
    if !can_build("a.rs") {
        return;
    }
    let source = "fn read() -> i32 {\nstd::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap()\n}\n\
        fn main() {\nlet n = read();\nprint!(\"{n}\"); }";
    let report = source_earns("RE", &[], "a.rs", source);
    assert_has(&report, "Aborted at a.rs:2: ");
    assert_has(&report, "That was called from:\n  5 | let n = read();\n");
}
