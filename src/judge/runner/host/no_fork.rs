//! Stands in where a process cannot be forked, so that every run is an ordinary one.

use super::watch::Sinks;
use crate::runner::limits::{Limits, Measured};
use std::io;
use std::process::Command;

pub enum ForkServer {}

impl ForkServer {
    pub const WORKS: bool = false;

    pub fn start(_: Command, _: u64) -> io::Result<ForkServer> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn run(&mut self, _: &[u8], _: Limits, _: Sinks) -> io::Result<Measured> {
        match *self {}
    }
}
