//! Processes and scratch folders on Linux and macOS.

mod cleanup;
mod process;
mod signals;
mod sys;
mod usage;

pub use cleanup::{Scratch, on_interrupt};
pub use process::run;

use crate::error::Result;

pub fn check_support() -> Result<()> {
    Ok(())
}
