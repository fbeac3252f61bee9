//! Windows.

mod exceptions;
mod jobs;
mod process;
mod sys;

pub use super::no_fork::ForkServer;
pub use jobs::prepare;
pub use process::run;
pub use std::fs::copy as copy_file;

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::io::AsHandle;
use std::path::Path;

pub const TERMINAL_LINE_BYTES: Option<usize> = None;
pub const STARTS_SLOWLY: bool = true;

/// Only tools that come from Unix read the locale, and some of them know no other.
pub const LOCALE: &str = "C";

/// A stack's size is fixed in the program. Linked statically, it cannot pick up another MinGW's DLL.
pub const GCC_LINK_OPTIONS: &[&str] = &["-Wl,--stack,268435456", "-static"];
/// The user's rustc is taken to be the one that built the judge.
pub const RUSTC_LINK_OPTIONS: &[&str] = if cfg!(target_env = "msvc") {
    &["-Clink-arg=/STACK:268435456"]
} else {
    &["-Clink-arg=-Wl,--stack,268435456"]
};

/// Asks the console to take escape sequences, and says whether it does.
pub fn enable_escapes() -> bool {
    sys::enable_escapes(io::stdout().as_handle()) && sys::enable_escapes(io::stderr().as_handle())
}

/// Finds the program that a user means by this word. As in `cmd`, the current folder comes first.
pub fn locate(program: &OsStr) -> OsString {
    let mut here = Path::new(".").join(program);
    if here.extension().is_none() {
        here.set_extension("exe");
    }
    if here.is_file() { here.into() } else { program.into() }
}

pub fn most_stack() -> Option<u64> {
    None
}
