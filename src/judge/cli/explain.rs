//! `judge explain`

use super::args::{Args, Spec};
use crate::error::Result;
use crate::problems::BUILT_IN;
use crate::terminal::say;
use std::process::ExitCode;

pub const SPEC: Spec = Spec {
    name: "explain",
    summary: "Draw an HDU 2514 board with its solutions, or say why it has none",
    usage: "BOARD",
    details: "BOARD is eight numbers from 0 to 8, for the circles A to H, with or without\n\
        spaces. 0 is an empty circle.",
    flags: &[],
    takes_command: false,
    examples: &["judge explain 7 0 0 0 0 0 0 0", "judge explain 00000032"],
};

/// The first problem that can read the words explains them.
pub fn run(args: &Args) -> Result<ExitCode> {
    let words = args.operands.join(" ".as_ref());
    let mut complaints: Vec<String> = Vec::new();
    for explain in BUILT_IN.iter().filter_map(|row| row.explain_input) {
        match explain(&words.to_string_lossy()) {
            Ok(text) => return say(text).map(|()| ExitCode::SUCCESS),
            Err(complaint) => complaints.push(complaint),
        }
    }
    args.misuse(&complaints.join("; "))
}
