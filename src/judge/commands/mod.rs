//! The subcommands. They join the runner to the puzzles.

mod attempt;
mod cases;
mod drawing;
mod explain;
mod failure;
mod solution;
mod statement;
mod stress;
mod suite;
mod sweep;
mod test;
mod why;

use crate::args::{Args, Spec};
use crate::error::Result;
use std::process::ExitCode;

type Run = fn(&Args) -> Result<ExitCode>;

pub const SUBCOMMANDS: &[(&Spec, Run)] = &[
    (&test::SPEC, test::run),
    (&stress::SPEC, stress::run),
    (&explain::SPEC, explain::run),
    (&statement::SPEC, statement::run),
    (&solution::SPEC, solution::run),
    (&cases::SPEC, cases::run),
];
