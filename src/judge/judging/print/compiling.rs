//! What the compiler had to say about the attempt.

use crate::judging::values::Verdict;
use crate::terminal::{Colour, escape, indented, paint, prose};
use crate::toolchain::languages::messages::Warning;

const COMPILER_LINES: usize = 40;
const MOST_WARNINGS: usize = 3;

pub fn error(file: &str, message: &str, warned: &[Warning]) -> Vec<String> {
    let mut said = message.trim_end().lines();
    let mut lines = vec![format!("{}:", Verdict::CompileError.name())];
    lines.extend(indented(said.by_ref().take(COMPILER_LINES).map(prose)));
    lines.extend(said.next().map(|_| "  ...".into()));
    [lines, warnings(file, warned)].concat()
}

pub fn warnings(file: &str, warnings: &[Warning]) -> Vec<String> {
    let mut lines: Vec<String> = warnings.first().map(|_| String::new()).into_iter().collect();
    for Warning { line, text } in warnings.iter().take(MOST_WARNINGS) {
        let label = paint(Colour::Yellow, "warning:");
        lines.push(format!("{}:{line}: {label} {}", escape(file), prose(text)));
    }
    if warnings.len() > MOST_WARNINGS {
        lines.push(format!("and {} more", warnings.len() - MOST_WARNINGS));
    }
    lines
}
