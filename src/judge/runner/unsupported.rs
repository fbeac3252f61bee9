//! Stands in for `host` on other systems, so that all else still builds and works there.

use super::limits::{Limits, Measured, Sink};
use crate::error::{Result, fail};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

pub fn check_support() -> Result<()> {
    fail("running attempts needs Linux or macOS; on Windows, install the judge inside WSL")
}

pub enum Scratch {}

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn path(&self) -> &Path {
        match *self {}
    }
}

pub fn run(_: Command, _: Limits, _: [Sink; 2]) -> io::Result<Measured> {
    Err(ErrorKind::Unsupported.into())
}

pub fn on_interrupt(_: impl Fn() + Send + 'static) {}
