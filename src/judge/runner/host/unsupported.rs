//! Stands in on other systems, so that all but running still builds and works there.

use super::watch::Sinks;
use crate::runner::limits::{Limits, Measured};
use std::ffi::{OsStr, OsString};
use std::io;
use std::process::Command;

pub use super::no_fork::ForkServer;
pub use std::fs::copy as copy_file;

pub const TERMINAL_LINE_BYTES: Option<usize> = None;
pub const STARTS_SLOWLY: bool = false;
pub const LOCALE: &str = "C";
pub const GCC_LINK_OPTIONS: &[&str] = &[];
pub const RUSTC_LINK_OPTIONS: &[&str] = &[];

pub fn prepare() -> io::Result<()> {
    Ok(())
}

pub fn enable_escapes() -> bool {
    true
}

pub fn locate(program: &OsStr) -> OsString {
    program.into()
}

pub fn run(_: Command, _: Limits, _: Sinks) -> io::Result<Measured> {
    Err(io::Error::other("running attempts needs Linux, macOS or Windows"))
}

pub fn most_stack() -> Option<u64> {
    None
}
