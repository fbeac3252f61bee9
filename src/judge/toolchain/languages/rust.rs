//! Rust.

use super::language::{
    CachePolicy, DEFAULTS, Dialect, Language, Sanitizers, Standard, Standards, Syntax, as_utf8,
};
use super::sanitizer;
use crate::runner::host::RUSTC_LINK_OPTIONS;

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    prepare: as_utf8,
    syntax: Syntax {
        dialect: Dialect::Rust,
        file_calls: &["File::open(", "File::create(", "fs::read"],
        ..DEFAULTS.syntax
    },
    compilers: &["rustc"],
    compile: &[
        &["-O", "--cfg=ONLINE_JUDGE", "--crate-name", "{entry}", "--out-dir", "{dir}"],
        &["--force-warn=unconditional_recursion", "--force-warn=unused_must_use"],
    ],
    without_warnings: &["-Awarnings"],
    make_program: &[&["--emit=link,dep-info"], RUSTC_LINK_OPTIONS],
    as_attempt: &["{source}"],
    as_helper: &["{source}"],
    // An online judge such as AtCoder offers crates of its own.
    judges_flags: &["--edition", "--extern", "-L"],
    harmless_flags: &["-A", "-W", "-D", "-g", "-O", "-Copt-level", "-Cdebuginfo"],
    standards: Some(Standards {
        option: "--edition",
        preferred: &["2021"],
        in_use: &[
            Standard { value: "2021", name: "Rust 2021" },
            Standard { value: "2024", name: "Rust 2024" },
            Standard { value: "2018", name: "Rust 2018" },
            Standard { value: "2015", name: "Rust 2015" },
        ],
        check_syntax: &["--emit=metadata,dep-info"],
        plain_slips: &["expected `;`", "delimiter", "unknown start of token", "cannot find value"],
        changing_words: "async await dyn gen try",
        unknown_name: &[],
        oldest_and_newest: &[],
    }),
    cache_policy: Some(CachePolicy {
        version: &["-vV"],
        variables: &["RUSTC_BOOTSTRAP", "LIBRARY_PATH", "SDKROOT", "LIB"],
        is_plain_flag: |flag| {
            let plain =
                ["-g", "-O", "-A", "-W", "-D", "--cfg=", "-Copt-level=", "-Coverflow-checks"];
            plain.iter().any(|start| flag.starts_with(start))
        },
        unlisted_reads: &["asm!", "#[link"],
    }),
    options_in_brief: " -O",
    // rustc says these things of any first part of a path that it does not know.
    missing_crate: &[
        ("unlinked crate `", "`"),
        ("undeclared crate or module `", "`"),
        ("can't find crate for `", "`"),
        ("no external crate `", "`"),
        ("unresolved import `", "`"),
        ("maybe a missing crate `", "`"),
        ("could not find `", "` in the list of imported crates"),
    ],
    smallest: "fn main() {}",
    bug_warnings: &["cannot return without recursing", "that must be used"],
    // Contestants seldom unwrap the result of read_line or writeln!.
    harmless_warnings: &[&["unused `Result`"], &["unused `std::result::Result`"]],
    sanitizers: Some(Sanitizers {
        options: &[&[&["-Coverflow-checks=on", "-Cdebug-assertions=on", "-Cdebuginfo=1"]]],
        probe: "fn main() {}",
        clashing_flags: &["-Cstrip=symbols", "-Cstrip=debuginfo"],
        prepare: switch_off_debugging,
        epilogue: "",
        environment: &[("RUST_BACKTRACE", "1")],
        reports: |stderr| sanitizer::of_panic(stderr).into_iter().collect(),
    }),
    // Printing a backtrace takes some 40 MB, which would turn a panic into MLE.
    environment: &[("RUST_BACKTRACE", None)],
    seeding_example: "let seed: u64 = std::env::args().last().unwrap().parse().unwrap();",
    uncaught: Some("thread '"),
    ..DEFAULTS
};

/// Debug assertions check the standard library's calls, but also turn on the user's own debugging, such
/// as reading `input.txt`. Under a name that nothing defines, that stays off as in the plain build.
fn switch_off_debugging(text: &mut [u8]) {
    const NAME: &[u8] = b"debug_assertions";
    for at in 0..text.len() {
        if text[at..].starts_with(NAME) {
            text[at + NAME.len() - 1] = b'z';
        }
    }
}
