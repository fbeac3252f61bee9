//! Calls cargo. Its own failure is an error, and never a verdict.

use super::json::Json;
use crate::error::{Context, Result, fail};
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Run, Runner};
use crate::text::spool::SCRATCH_TROUBLE;
use std::io::{self, BufRead};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// Fetching and building crates is not the attempt's compile, and only must not run away.
const LIMITS: Limits = Limits { memory: 1 << 36, ..Limits::generous(Duration::from_secs(3600)) };
const SHOWN_LINES: usize = 12;

/// Runs cargo in the package's `folder`, so that the user's toolchain and configuration apply. What
/// would change the crates themselves is set here: they are built as on an online judge.
pub fn cargo(folder: &Path, arguments: impl Fn(&mut Command) -> &mut Command) -> Result<Run> {
    let command = |_: &Path| {
        let mut command = Command::new("cargo");
        arguments(&mut command).current_dir(folder).envs([
            ("CARGO_ENCODED_RUSTFLAGS", "--cfg=ONLINE_JUDGE"),
            ("CARGO_PROFILE_RELEASE_PANIC", "unwind"),
            ("CARGO_PROFILE_RELEASE_LTO", "false"),
            ("CARGO_TERM_COLOR", "never"),
            // The source itself is compiled by this one, and its crates must be too.
            ("RUSTC", "rustc"),
        ]);
        command
    };
    Runner::new()?.run(&Job::new(LIMITS), command)?.at("cannot run cargo")
}

/// Gives the one value that a run printed, with its text.
pub fn answer(run: &Run) -> Result<(String, Json)> {
    let text = io::read_to_string(run.stdout.reader(0)).at(SCRATCH_TROUBLE)?;
    Json::parse(&text)
        .filter(|_| run.succeeded())
        .map_or_else(|| failure(run, ""), |json| Ok((text, json)))
}

/// Gives the messages that a run printed, one on each line.
pub fn messages(run: &Run) -> impl Iterator<Item = Json> {
    run.stdout.reader(0).lines().map_while(io::Result::ok).filter_map(|line| Json::parse(&line))
}

/// `errors` are those of the compiler, in a crate that is not the user's.
pub fn failure<T>(run: &Run, errors: &str) -> Result<T> {
    let said = run.stderr.lines().skip_while(|line| !line.starts_with("error"));
    let said: Vec<&str> = errors.lines().take(SHOWN_LINES).chain(said.take(SHOWN_LINES)).collect();
    let how = run.overrun().unwrap_or(format!("ended with {}", run.measured.ending));
    fail(format!("cargo could not get the crates of this package, and {how}:\n{}", said.join("\n")))
}
