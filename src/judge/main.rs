//! `judge`: runs the subcommand, and turns its result into an exit code.
//!
//! Imports point one way: `cli`, `problems`, `judging`, `toolchain`, `runner`, `text`.

mod cli;
mod error;
mod judging;
mod parallel;
mod problems;
mod runner;
mod store;
mod terminal;
mod text;
mod toolchain;

use error::{Context, Error};
use std::ffi::OsString;
use std::process::ExitCode;

fn main() -> ExitCode {
    if runner::host::enable_escapes() {
        terminal::use_escapes();
    }
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let ran = runner::host::prepare().at("cannot start").and_then(|()| cli::dispatch(&words));
    ran.unwrap_or_else(|error| {
        if !matches!(error, Error::ClosedPipe) {
            terminal::note(error.message());
        }
        ExitCode::from(2)
    })
}
