//! Asks the preprocessor which lines of a source are compiled, so that no hint names dead code.

use super::compile;
use super::spec::CompileSpec;
use crate::toolchain::languages::line_marker::LineMarker;
use crate::toolchain::source::lines::Line;
use std::collections::BTreeMap;
use std::io::BufRead;

/// Finds the first compiled line that `matches`. A macro counts only if it is used.
pub fn first_compiled_line(spec: &CompileSpec, matches: impl Fn(&Line) -> bool) -> Option<usize> {
    let mut written = spec.source.lines().into_iter().filter(&matches).peekable();
    let first = written.peek()?.number;
    if !spec.source.has_preprocessor() {
        return Some(first);
    }
    let Some(compiled) = preprocessed_lines(spec) else {
        // The preprocessor stops at a missing header, and then nothing else is known to be compiled.
        return Some(written.find(|line| line.is("include"))?.number);
    };
    compiled.values().find(|line| !line.is("define") && matches(line))?;
    Some(written.find(|line| compiled.contains_key(&line.number))?.number)
}

/// Gives each line of the source that is switched on, with its macros replaced.
fn preprocessed_lines(spec: &CompileSpec) -> Option<BTreeMap<usize, Line>> {
    let artifact = compile(&spec.with_goal(&["-E", "-dD"]), &[]).ok()?.ok()?;
    let mut lines: BTreeMap<usize, Line> = BTreeMap::new();
    let (mut number, mut is_in_source): (usize, bool) = (0, false);
    for line in artifact.stdout.reader(0).split(b'\n') {
        let line = line.ok()?;
        let code = String::from_utf8_lossy(line.trim_ascii());
        if let Some(marker) = LineMarker::of(&code) {
            (number, is_in_source) = (marker.line, marker.path() == artifact.source_copy());
            continue;
        }
        // A system macro, such as `stdin`, cuts its line into several pieces.
        if is_in_source && !code.is_empty() {
            lines
                .entry(number)
                .or_insert(Line { number, place: 0..0, code: String::new() })
                .code += &code;
        }
        number += 1;
    }
    Some(lines)
}
