//! `judge cases`

use super::args::{Args, Flag, Spec};
use crate::error::Result;
use crate::judging::cases::save;
use crate::problems;
use crate::terminal::{escape_path, plural, say};
use std::path::Path;
use std::process::ExitCode;

const FORCE: Flag = Flag::switch("--force", "overwrite files that differ");

pub const SPEC: Spec = Spec {
    name: "cases",
    summary: "Write a problem's cases into a folder",
    usage: "PROBLEM DIR [--force]",
    details: "PROBLEM is {problems}. Each case is a pair, NN-purpose.in and .out.\n\
        If a file of such a name holds something else, nothing is written.",
    flags: &[&[FORCE]],
    takes_command: false,
    examples: &["judge cases hdu2514 my-cases"],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let [problem, folder] = args.exactly(["PROBLEM", "DIR"])?;
    let cases = (problems::named(problem)?.cases)();
    let written = save::under_their_names(Path::new(folder), &cases, args.has(FORCE))?;
    let (cases, files) = (plural(cases.len() as u64, "case"), plural(written as u64, "file"));
    say(format!("{cases} in {}, {files} written", escape_path(folder.as_ref())))?;
    Ok(ExitCode::SUCCESS)
}
