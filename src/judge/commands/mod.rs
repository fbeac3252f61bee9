//! The subcommands. They join the runner to the puzzles.

mod cases;

use crate::args::{Args, Spec};
use crate::error::Result;
use std::process::ExitCode;

type Run = fn(&Args) -> Result<ExitCode>;

pub const SUBCOMMANDS: &[(&Spec, Run)] = &[(&cases::SPEC, cases::run)];
