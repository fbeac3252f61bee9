//! Turns a source into a program. Each step is a file, and calls the next until a build succeeds:
//!
//! 1. `package` gives a Rust source the edition and the features of its Cargo package.
//! 2. `files` decides which of the user's files belong to the program, with `headers` or `modules`.
//! 3. `crates` adds the crates that the compiler misses.
//! 4. `executable` makes the plain and the sanitized build, with the first of the `toolchains` that works.

pub mod crates;
mod executable;
pub mod files;
mod headers;
pub mod modules;
mod package;
pub mod request;
mod runtime;
mod rust_items;
mod sanitized;
mod toolchains;

use super::compile::Compiled;
use crate::error::Result;
use files::Built;
use request::BuildRequest;

impl BuildRequest {
    pub fn build(&self) -> Result<Compiled<Built>> {
        files::build(&package::with_its_settings(self))
    }
}
