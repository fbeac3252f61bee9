//! `judge statement`

use crate::args::{Args, Spec};
use crate::error::Result;
use crate::puzzles::Problem;
use crate::report::say;
use std::process::ExitCode;

pub const SPEC: Spec = Spec {
    name: "statement",
    summary: "Print a problem's statement",
    usage: "PROBLEM",
    details: "PROBLEM is hdu2514 or lanqiao.",
    flags: &[],
    examples: &["judge statement hdu2514"],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let [problem] = args.exactly(["PROBLEM"])?;
    let text = match Problem::named(problem)? {
        Problem::Hdu2514 => include_str!("../../../judge-data/hdu2514/statement.md"),
        Problem::Lanqiao => include_str!("../../../judge-data/lanqiao/statement.md"),
    };
    say(text.trim_end())?;
    Ok(ExitCode::SUCCESS)
}
