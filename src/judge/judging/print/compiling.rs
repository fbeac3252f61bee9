//! What the compiler had to say about the attempt.

use crate::judging::values::Verdict;
use crate::terminal::{Colour, escape, indented, paint, prose};
use crate::toolchain::languages::messages::{Warning, WarningKind};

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
    let of_kind = |kind: WarningKind| warnings.iter().filter(move |warning| warning.kind == kind);
    let unasked: Vec<&Warning> = of_kind(WarningKind::Bug).collect();
    let shown = unasked.iter().copied().take(MOST_WARNINGS).chain(of_kind(WarningKind::Asked));
    let label = paint(Colour::Yellow, "warning:");
    let mut lines: Vec<String> = shown
        .map(|Warning { location, called_from, text, .. }| {
            let caller = called_from
                .map_or(String::new(), |line| format!(" (from {}:{line})", escape(file)));
            format!(
                "{}:{}: {label} {}{caller}",
                escape(location.file.as_deref().unwrap_or(file)),
                location.line,
                prose(text)
            )
        })
        .collect();
    if unasked.len() > MOST_WARNINGS {
        lines.push(format!("and {} more", unasked.len() - MOST_WARNINGS));
    }
    if !lines.is_empty() {
        lines.insert(0, String::new());
    }
    lines
}
