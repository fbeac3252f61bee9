//! Rust.

use super::{Checks, Language, Standard, Standards, UNSAID, as_utf8};
use crate::runner::host::RUSTC_LINK_OPTIONS;
use crate::toolchain::finding;

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    prepare: as_utf8,
    alias: Some("<anon>"),
    compilers: &["rustc"],
    compile: &[
        // Read from stdin, a helper finds its modules in the current folder.
        &["-", "-O", "--cfg=ONLINE_JUDGE", "-o", "{program}"],
        &["-Awarnings", "--force-warn=unconditional_recursion"],
        RUSTC_LINK_OPTIONS,
    ],
    standards: Some(Standards {
        option: "--edition",
        preferred: &["2021"],
        in_use: &[
            Standard { value: "2021", name: "Rust 2021" },
            Standard { value: "2024", name: "Rust 2024" },
            Standard { value: "2018", name: "Rust 2018" },
            Standard { value: "2015", name: "Rust 2015" },
        ],
    }),
    options_in_brief: " -O",
    smallest: "fn main() {}",
    bug_warnings: &["cannot return without recursing"],
    checks: Some(Checks {
        options: &[&[&["-Coverflow-checks=on", "-Cdebuginfo=1"]]],
        environment: &[("RUST_BACKTRACE", "1")],
        finding: finding::of_panic,
    }),
    uncaught: Some("thread '"),
    ..UNSAID
};
