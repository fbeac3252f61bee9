//! A source in a Cargo package is judged with its crates, and nothing of the user's changes.

use crate::common::*;
use predicates::str::contains;

const SOURCE: &str = "use contest::{double, numbers::add};\nfn main() {\n\
    let n: u8 = input!().parse().unwrap();\nprint!(\"{}\", add(double!(n), 0)); }\nuse short::input;";
const NUMBERS: &str = "#[cfg(ONLINE_JUDGE)]\npub fn add(a: u8, b: u8) -> u8 { a + b + crate::ZERO }\n\
    #[macro_export]\nmacro_rules! double { ($n:expr) => { $crate::numbers::add($n, $n) } }\n";

/// A workspace as cargo-compete makes one, with a library of its own and a binary that does not compile.
fn workspace() -> Option<Folder> {
    let folder = Folder::new();
    let package = |name: &str| manifest(name, "2021");
    let contest = package("contest")
        + "[[bin]]\nname = \"abc1-a\"\npath = \"src/bin/a.rs\"\n[dependencies]\nlong-name = { path = \"../tools\" }\n";
    let input = "#[macro_export]\nmacro_rules! input { () => { std::io::read_to_string(std::io::stdin()).unwrap().trim() } }";
    for (file, text) in [
        (
            "Cargo.toml",
            "[workspace]\nmembers = [\"contest\"]\nresolver = \"2\"\n[profile.release]\npanic = \"abort\"\n",
        ),
        (
            ".cargo/config.toml",
            "[build]\ntarget-dir = \"shared\"\n[profile.release]\npanic = \"abort\"\n",
        ),
        ("contest/Cargo.toml", &contest),
        ("contest/src/lib.rs", "pub mod numbers;\nconst ZERO: u8 = 0;\n"),
        ("contest/src/numbers.rs", NUMBERS),
        ("contest/src/bin/a.rs", SOURCE),
        ("contest/src/bin/b.rs", "not yet"),
        ("contest/tests/a/1.in", "4"),
        ("contest/tests/a/1.out", "8"),
        ("tools/Cargo.toml", &(package("long-name") + "[lib]\nname = \"short\"\n")),
        ("tools/src/lib.rs", input),
    ] {
        folder.write(file, text);
    }
    (can_build("a.rs") && has("cargo")).then_some(folder)
}

fn test(folder: &Folder) -> assert_cmd::Command {
    judge(&["test", &folder.path("contest/src/bin/a.rs")])
}

#[test]
fn it_is_judged_as_it_lies_and_an_edit_to_the_library_is_seen() {
    let Some(folder) = workspace() else { return };
    test(&folder).assert().success().stderr(contains("with cargo, once"));
    test(&folder).assert().success().stdout(contains("kept from an earlier run")).stderr("");
    let names = |within: &str| {
        list(folder.path(within)).iter().map(|path| name(path).to_string()).collect::<Vec<_>>()
    };
    assert_eq!(
        [names(""), names("contest")],
        [["Cargo.toml", "contest", "tools"], ["Cargo.toml", "src", "tests"]]
    );

    folder.write("contest/src/numbers.rs", NUMBERS.replace("a + b", "a + b + 255 + 1"));
    let report = earns("AC", &mut test(&folder));
    assert_has(&report, "numbers.rs:2\n");
    assert_has(&report, "That was called from: a.rs:4\n");
    folder.write("contest/src/numbers.rs", NUMBERS.replace("a + b", "a * b"));
    earns("WA", &mut test(&folder));
    folder.write("contest/src/numbers.rs", NUMBERS.replace("a + b", "a + c"));
    assert_has(&earns("CE", &mut test(&folder)), "numbers.rs:2:");
    folder.write("contest/src/numbers.rs", NUMBERS);
    folder.write("contest/src/bin/a.rs", SOURCE.replace("(n)", "(m)"));
    assert_has(&earns("CE", &mut test(&folder)), "--> a.rs:4:");
}

#[test]
fn helpers_use_crates_too_and_the_pasted_file_has_the_libraries() {
    let Some(folder) = workspace() else { return };
    folder.write("contest/gen.rs", "fn main() { print!(\"{}\", contest::numbers::add(1, 2)); }");
    folder.write(
        "contest/brute.rs",
        "fn main() { print!(\"{}\", short::input!().parse::<u8>().unwrap() * 2); }",
    );
    earns("AC", &mut folder.judge(&["stress", "contest/src/bin/a.rs", "--seconds=0.1"]));

    let solution = || folder.judge(&["solution", "contest/src/bin/a.rs"]);
    let printed = solution().assert().success().stderr(contains("only where ONLINE_JUDGE"));
    let elsewhere = Folder::new();
    let alone = elsewhere.write("a.rs", &printed.get_output().stdout);
    earns("AC", &mut judge(&["test", &folder.path("contest/tests/a"), &alone]));
    folder.write(
        "contest/src/bin/a.rs",
        "#[macro_use]\nextern crate contest;\nfn main() { double!(1); }",
    );
    solution().assert().success();
    folder
        .write("contest/src/bin/a.rs", format!("{SOURCE}\nmod inner {{ use contest::numbers; }}"));
    refuses("with your library contest, short written in", &mut solution());
    assert_lacks(&earns("AC", &mut test(&folder)), "judge solution");
}

#[test]
fn a_crate_from_a_registry_is_named_for_the_online_judge_and_cargos_failure_is_no_verdict() {
    let Some(folder) = workspace() else { return };
    let manifest =
        read(folder.path("contest/Cargo.toml")).replace("{ path = \"../tools\" }", "\"0.1\"");
    folder.write("contest/Cargo.toml", manifest);
    // A folder of crates stands in for the registry.
    folder.write(
        ".cargo/config.toml",
        "[source.crates-io]\nreplace-with = \"here\"\n[source.here]\ndirectory = \"vendor\"\n",
    );
    folder.write("vendor/.keep", "");
    gives_no_verdict("cargo could not get the crates", &mut test(&folder));
    std::fs::rename(folder.path("tools"), folder.path("vendor/long-name")).unwrap();
    folder.write("vendor/long-name/.cargo-checksum.json", r#"{"files":{}}"#);
    earns("AC", &mut test(&folder));
    let mut solution = folder.judge(&["solution", "contest/src/bin/a.rs"]);
    solution.assert().success().stderr(contains("must have these crates: short\n"));
}

/// A package of its own with one case, whose answer is "ok". `more` ends its manifest.
fn package(edition: &str, more: &str, main: &str) -> Option<Folder> {
    let folder = Folder::new();
    folder.write("Cargo.toml", manifest("one", edition) + more + "\n[workspace]\n");
    folder.write("src/main.rs", main);
    folder.write("tests/1.in", "");
    folder.write("tests/1.out", "ok");
    (can_build("a.rs") && has("cargo")).then_some(folder)
}

fn manifest(name: &str, edition: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n")
}

fn test_main(folder: &Folder) -> assert_cmd::Command {
    folder.judge(&["test", "src/main.rs"])
}

const PRINTS_WORD: &str = "fn main() { print!(\"{}\", tools::word()); }";
const WORD: &str = "pub fn word() -> &'static str { \"ok\" }";
const TOOLS: &str = "[dependencies]\ntools = { path = \"tools\" }\n";

#[test]
fn a_source_has_the_edition_of_its_package() {
    let old_name = "fn main() { let async = \"ok\"; print!(\"{}\", async); }";
    let references = "fn main() { for x in [0u8].into_iter() { print!(\"{}\", [\"\", \"ok\"][(std::mem::size_of_val(&x) > 1) as usize]); } }";
    let static_mut =
        "static mut V: Vec<u8> = Vec::new();\nfn main() { unsafe { V.push(1) }; print!(\"ok\"); }";
    for (edition, source, verdict) in [
        ("2015", old_name, "AC"),
        ("2018", old_name, "CE"),
        ("2018", references, "AC"),
        ("2021", references, "WA"),
        ("2021", static_mut, "AC"),
        ("2024", static_mut, "CE"),
    ] {
        let Some(folder) = package(edition, "", source) else { return };
        earns(verdict, &mut test_main(&folder));
        earns(
            verdict,
            &mut folder.judge(&["test", "tests", &folder.write("no_target.rs", source)]),
        );
    }
    let Some(folder) = package("2018", "", references) else { return };
    folder
        .judge(&["solution", "src/main.rs"])
        .assert()
        .success()
        .stderr(contains("as Rust 2018, so choose"));
    folder.write("Cargo.toml", read(folder.path("Cargo.toml")).replace("2018", "2021"));
    earns("WA", &mut test_main(&folder));
}

#[test]
fn a_source_that_needs_no_crate_is_judged_where_cargo_fails() {
    let source = "use std::{fmt as tools, io};\nfn main() { let _: tools::Result = Ok(()); print!(\"ok\"); }";
    for (more, said) in [(TOOLS, ""), ("not a manifest", "cargo metadata fails here")] {
        let Some(folder) = package("2021", more, source) else { return };
        test_main(&folder).assert().success().stderr(contains(said));
        folder.write("src/main.rs", PRINTS_WORD);
        gives_no_verdict("cargo could not get the crates", &mut test_main(&folder));
    }
}

#[test]
fn an_older_file_in_the_place_of_a_library_is_built() {
    let Some(folder) = package("2021", "", &PRINTS_WORD.replace("tools", "one")) else { return };
    let older = folder.write("older", WORD.replace("ok", "no"));
    folder.write("src/lib.rs", WORD);
    earns("AC", &mut test_main(&folder));
    std::fs::rename(older, folder.path("src/lib.rs")).unwrap();
    earns("WA", &mut test_main(&folder));
    assert_has(&earns("WA", &mut test_main(&folder)), "kept from an earlier run");
}

#[test]
fn a_library_is_built_with_checks_only_for_the_sanitized_build() {
    let Some(folder) = package("2021", TOOLS, PRINTS_WORD) else { return };
    folder.write("tools/Cargo.toml", manifest("tools", "2021"));
    folder.write("tools/src/lib.rs", WORD);
    let builds_after = |words: &[&str]| {
        folder.judge(words).env("JUDGE_CACHE", folder.path("cache")).assert().success();
        let (mut folders, mut count) = (vec![folder.0.join("cache")], 0);
        while let Some(next) = folders.pop() {
            count += list(&next)
                .iter()
                .filter(|file| name(file).starts_with("libtools") && name(file).ends_with("rlib"))
                .count();
            folders.extend(list(next).into_iter().filter(|path| path.is_dir()));
        }
        count
    };
    assert_eq!(builds_after(&["test", "src/main.rs", "--no-sanitize"]), 1);
    assert_eq!(builds_after(&["solution", "src/main.rs"]), 1);
    assert_eq!(builds_after(&["test", "src/main.rs"]), 2);
}

#[test]
fn default_features_reach_the_crates_and_the_source() {
    let more = format!("{TOOLS}[features]\ndefault = [\"mine\"]\nmine = [\"tools/extra\"]\n");
    let Some(folder) =
        package("2021", &more, &format!("#[cfg(feature = \"mine\")]\n{PRINTS_WORD}"))
    else {
        return;
    };
    folder.write("tools/Cargo.toml", manifest("tools", "2021") + "[features]\nextra = []\n");
    folder.write("tools/src/lib.rs", format!("#[cfg(feature = \"extra\")]\n{WORD}"));
    assert_lacks(&earns("AC", &mut test_main(&folder)), "judge solution");
    refuses("tools is built with features", &mut folder.judge(&["solution", "src/main.rs"]));
    folder.write("src/main.rs", "fn main() { if cfg!(feature = \"mine\") { print!(\"ok\") } }");
    let mut solution = folder.judge(&["solution", "src/main.rs"]);
    solution.assert().success().stderr(contains("will not have --cfg=feature=\"mine\""));
}

#[test]
fn versions_are_chosen_and_patched_as_cargo_does_it() {
    let Some(folder) = package(
        "2024",
        "[dependencies]\npathfinding = \"0.1\"\n",
        &PRINTS_WORD.replace("tools", "pathfinding"),
    ) else {
        return;
    };
    folder.write(
        ".cargo/config.toml",
        "[source.crates-io]\nreplace-with = \"here\"\n[source.here]\ndirectory = \"vendor\"\n",
    );
    for (version, compiler) in [("0.1.0", "1.60"), ("0.1.1", "1.999")] {
        let manifest = manifest("pathfinding", "2021").replace("0.1.0", version);
        folder.write(
            &format!("vendor/{version}/Cargo.toml"),
            format!("{manifest}rust-version = \"{compiler}\"\n"),
        );
        folder.write(&format!("vendor/{version}/src/lib.rs"), WORD);
        folder.write(&format!("vendor/{version}/.cargo-checksum.json"), r#"{"files":{}}"#);
    }
    earns("AC", &mut test_main(&folder));
    folder.write("mine/Cargo.toml", manifest("pathfinding", "2021"));
    folder.write("mine/src/lib.rs", WORD.replace("ok", "patched"));
    let patch = "[patch.crates-io]\npathfinding = { path = \"mine\" }\n";
    folder.write("Cargo.toml", read(folder.path("Cargo.toml")) + patch);
    assert_has(&earns("WA", &mut test_main(&folder)), "patched");
}

#[test]
fn a_library_is_pasted_with_a_note_on_its_edition_and_not_at_all_with_a_build_script() {
    let Some(folder) = package("2021", TOOLS, PRINTS_WORD) else { return };
    folder.write("tools/Cargo.toml", manifest("tools", "2024"));
    // Only since 2024 does such a result borrow from the arguments.
    folder.write(
        "tools/src/lib.rs",
        format!("{WORD}\npub fn same(text: &str) -> impl Sized {{ text }}"),
    );
    assert_has(&earns("AC", &mut test_main(&folder)), "run: judge solution src/main.rs\n");
    let solution = || folder.judge(&["solution", "src/main.rs"]);
    solution().assert().success().stderr(contains("as Rust 2024, so choose"));
    folder.write("tools/src/lib.rs", WORD);
    solution().assert().success().stderr(contains("tools has another edition"));

    folder.write("tools/build.rs", "fn main() {}");
    assert_lacks(&earns("AC", &mut test_main(&folder)), "judge solution");
    refuses("tools is built with a build script", &mut solution());
}
