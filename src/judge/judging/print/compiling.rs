//! What the compiler had to say about the attempt.

use crate::error::Result;
use crate::judging::values::verdict::Verdict;
use crate::terminal::{Colour, escape, indented, paint, prose, say, say_all};
use crate::toolchain::build::CompileError;
use crate::toolchain::languages::messages::Warning;
use crate::toolchain::program::Executable;
use crate::toolchain::source::Source;

const COMPILER_LINES: usize = 40;
const MOST_WARNINGS: usize = 3;

pub fn success(file: &str, built: &Executable) -> Result<()> {
    say(format!("compiled {file} ({})", escape(built.how_compiled())))
}

pub fn error(source: &Source, error: &CompileError) -> Result<()> {
    say(format!("{}:", Verdict::CompileError.name()))?;
    let mut lines = error.message.trim_end().lines();
    say_all(indented(lines.by_ref().take(COMPILER_LINES).map(prose)))?;
    say_all(lines.next().map(|_| "  ..."))?;
    warnings(source, &error.warnings)
}

pub fn warnings(source: &Source, warnings: &[Warning]) -> Result<()> {
    if !warnings.is_empty() {
        say("")?;
    }
    for Warning { line, text } in warnings.iter().take(MOST_WARNINGS) {
        let label = paint(Colour::Yellow, "warning:");
        say(format!("{}:{line}: {label} {}", escape(source.file_name()), prose(text)))?;
    }
    match warnings.len().saturating_sub(MOST_WARNINGS) {
        0 => Ok(()),
        more => say(format!("and {more} more")),
    }
}
