//! Compiles, runs and compares. Nothing here knows a puzzle.

pub mod build;
pub mod compare;
pub mod desk;
pub mod folder;
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "unsupported.rs")]
mod host;
mod language;
pub mod limits;
mod program;
pub mod text;
pub mod verdict;

pub use host::{check_support, on_interrupt};
pub use program::Program;

use crate::error::{Context, Result};

fn scratch() -> Result<host::Scratch> {
    let parent = std::env::temp_dir();
    host::Scratch::new()
        .at(format!("cannot make a scratch folder in {} (TMPDIR)", parent.display()))
}
