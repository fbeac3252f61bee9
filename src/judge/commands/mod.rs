//! The subcommands. They join the runner to the puzzles.

mod attempt;
mod cases;
mod failure;
mod test;

use crate::args::{Args, Spec};
use crate::error::Result;
use std::process::ExitCode;

type Run = fn(&Args) -> Result<ExitCode>;

pub const SUBCOMMANDS: &[(&Spec, Run)] = &[(&test::SPEC, test::run), (&cases::SPEC, cases::run)];
