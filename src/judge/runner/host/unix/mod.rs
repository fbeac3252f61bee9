//! Linux and macOS.

mod fork_server;
mod groups;
mod process;
mod signals;
mod sys;
mod usage;

pub use fork_server::ForkServer;
pub use groups::{copy_file, prepare};
pub use process::run;
pub use sys::most_stack;

use std::ffi::{OsStr, OsString};

const MACOS: bool = cfg!(target_os = "macos");

/// This says whether starting any program takes long beside a small case.
pub const STARTS_SLOWLY: bool = false;

/// A terminal keeps so many bytes of a line that is typed or pasted.
pub const TERMINAL_LINE_BYTES: Option<usize> = Some(if MACOS { 1023 } else { 4095 });

pub const LOCALE: &str = if MACOS { "en_US.UTF-8" } else { "C.UTF-8" };

// macOS caps the stack's rlimit at 64 MiB, so the program must ask for its own 256 MiB.
pub const GCC_LINK_OPTIONS: &[&str] = if MACOS { &["-Wl,-stack_size,0x10000000"] } else { &[] };
pub const RUSTC_LINK_OPTIONS: &[&str] =
    if MACOS { &["-Clink-arg=-Wl,-stack_size,0x10000000"] } else { &[] };

/// Says whether terminals take escape sequences.
pub fn enable_escapes() -> bool {
    true
}

/// Finds the program that a user means by this word.
pub fn locate(program: &OsStr) -> OsString {
    program.into()
}
