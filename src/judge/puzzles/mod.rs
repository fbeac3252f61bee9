//! All that the judge knows about the two puzzles. Nothing here starts a process.

pub mod board;
pub mod cases;
pub mod diagnosis;
pub mod fault;
pub mod input;
pub mod lanqiao;
pub mod misreading;
pub mod oracle;
pub mod random;
pub mod reply;
pub mod shrink;
pub mod space;

use crate::error::{Result, fail};
use std::ffi::OsStr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    Hdu2514,
    Lanqiao,
}

impl Problem {
    pub fn named(name: &OsStr) -> Result<Problem> {
        match name.to_str() {
            Some("hdu2514") => Ok(Problem::Hdu2514),
            Some("lanqiao") => Ok(Problem::Lanqiao),
            _ => fail(format!(
                "unknown problem '{}': use hdu2514 or lanqiao",
                name.to_string_lossy()
            )),
        }
    }
}
