//! Windows.

mod exceptions;
mod jobs;
mod process;
mod sys;

pub use jobs::prepare;
pub use process::run;

use super::scratch::at_free_path;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsHandle;
use std::path::{Path, PathBuf};
use std::{env, io};

pub const STARTS_SLOWLY: bool = true;

/// Only tools that come from Unix read it, and not all of them know more than this.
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

/// The program that a user means by this word: as in `cmd`, the current folder comes first.
pub fn locate(program: &OsStr) -> OsString {
    let mut here = Path::new(".").join(program);
    if here.extension().is_none() {
        here.set_extension("exe");
    }
    if here.is_file() { here.into() } else { program.into() }
}

/// By its short name if it is not ASCII, as MinGW and Java read arguments in a legacy code page.
pub fn temp_dir() -> PathBuf {
    let folder = env::temp_dir();
    if folder.as_os_str().is_ascii() { folder } else { sys::short_path(&folder).unwrap_or(folder) }
}

/// A file that Windows removes once it is closed, however the judge ends.
pub fn nameless_file() -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    options.custom_flags(sys::FILE_FLAG_DELETE_ON_CLOSE).attributes(sys::FILE_ATTRIBUTE_TEMPORARY);
    at_free_path(&temp_dir(), |path| options.open(path))
}
