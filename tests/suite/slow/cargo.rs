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
    let package = |name: &str| {
        format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n")
    };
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
