//! The parts of a long text that are worth showing, escaped.

use crate::terminal::{clip, escape, grouped, indented, prose};
use crate::text::readable;
use crate::text::spool::Spool;
use crate::toolchain::{begins_report, begins_uncaught_error};
use std::io::Read;

/// A text is shown whole if it has at most this many lines.
pub const WHOLE_LINES: usize = 40;
pub const FIRST_LINES: usize = 5;
/// The output of a case that runs alone is shown whole if it has at most this many lines.
const ALONE_OUTPUT_LINES: usize = 100;
/// Of a longer one, so many lines are shown at each end.
const END_LINES: usize = 15;
const END_BYTES: u64 = 200 * END_LINES as u64;
/// So many lines are shown of the stderr of a case that runs alone.
const ALONE_LINES: usize = 1000;
const ALONE_BYTES: usize = 1 << 16;
const STDERR_LINES: usize = 12;
/// In a text of at most this size, no line is cut.
pub const SHORT_BYTES: u64 = 2000;

fn first_lines(text: &Spool, most: usize) -> Vec<String> {
    if text.len() == 0 {
        return vec!["(empty)".into()];
    }
    let lines: Vec<&[u8]> = text.head().split_inclusive(|&byte| byte == b'\n').take(most).collect();
    let shown_bytes: usize = lines.iter().map(|line| line.len()).sum();
    let is_short = text.len() <= SHORT_BYTES;
    let without_end = |line: &[u8]| {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if is_short { escape(line) } else { clip(line) }
    };
    let mut shown: Vec<String> = lines.into_iter().map(without_end).collect();
    if (shown_bytes as u64) < text.len() {
        shown.push(format!("... ({} bytes in all)", grouped(text.len())));
    }
    shown
}

/// Gives a heading, and under it the first lines of a text.
pub fn section(heading: &str, text: &Spool, most: usize) -> Vec<String> {
    [heading.to_string()].into_iter().chain(indented(first_lines(text, most))).collect()
}

/// Works like `section`, and shows a short text whole.
pub fn whole_or_start(heading: &str, text: &Spool) -> Vec<String> {
    let is_short = text.head().split_inclusive(|&byte| byte == b'\n').count() <= WHOLE_LINES;
    section(heading, text, if is_short { WHOLE_LINES } else { FIRST_LINES })
}

/// Works like `whole_or_start` for the output of a case that runs alone, and shows a long one's end too.
pub fn whole_or_ends(heading: &str, text: &Spool) -> Vec<String> {
    let line_count = text.head().split_inclusive(|&byte| byte == b'\n').count();
    if line_count <= ALONE_OUTPUT_LINES && text.len() <= 2 * END_BYTES {
        return section(heading, text, ALONE_OUTPUT_LINES);
    }
    let mut end: Vec<u8> = Vec::new();
    let _ = text.reader(text.len().saturating_sub(END_BYTES)).read_to_end(&mut end);
    let end = readable(&end);
    let mut last: Vec<String> =
        end.lines().rev().take(END_LINES.min(line_count.div_ceil(2))).map(clip_start).collect();
    last.reverse();
    [section(heading, text, END_LINES.min(line_count / 2).max(1)), indented(last)].concat()
}

/// Works like `clip`, but keeps the end of the line.
fn clip_start(line: &str) -> String {
    const MOST_CHARACTERS: usize = 200;
    match line.char_indices().nth_back(MOST_CHARACTERS) {
        Some((start, _)) => format!("...{}", escape(&line[start..])),
        None => escape(line),
    }
}

/// Gives all of stderr, or else its start and its end.
pub fn all_of_stderr(stderr: &str) -> Vec<String> {
    let mut bytes: usize = 0;
    let fits = |line: &&str| {
        bytes += line.len() + 1;
        bytes <= ALONE_BYTES
    };
    let first: Vec<&str> = stderr.trim_end().lines().take(ALONE_LINES).take_while(fits).collect();
    let rest: Vec<&str> = stderr.trim_end().lines().skip(first.len()).collect();
    let heading = (!first.is_empty())
        .then(|| if rest.is_empty() { "End of stderr:" } else { "From stderr:" }.to_string());
    let shown = indented(first.iter().map(|line| escape(line.replace('\t', "    ").trim_end())));
    heading.into_iter().chain(shown).chain(of_stderr(&rest.join("\n"))).collect()
}

/// Gives a heading and the last lines, unless that would cut off a report whose point comes first.
pub fn of_stderr(stderr: &str) -> Vec<String> {
    let mut lines: Vec<&str> = stderr.trim_end().lines().collect();
    // Deep recursion repeats its frame.
    lines.dedup();
    let mut start = lines.len().saturating_sub(STDERR_LINES);
    let mut end = lines.len();
    if let Some(report) = lines.iter().position(|line| begins_report(line)) {
        // After the first paragraph come the details of memory, and a long legend.
        let is_past = |line: &&str| line.is_empty() || line.starts_with("SUMMARY");
        let is_leak = lines[report].contains("LeakSanitizer");
        let length = lines[report..].iter().position(is_past).filter(|_| !is_leak);
        start = report;
        end = length.map_or(end, |length| report + length);
    } else if let Some(error) = lines[..start].iter().rposition(|line| begins_uncaught_error(line))
    {
        // Python names the error last, and Java and Rust name it first.
        if lines[end - 1].starts_with(char::is_whitespace) {
            start = error;
        }
    }
    end = end.min(start + STDERR_LINES);
    let heading = if end == lines.len() { "End of stderr:" } else { "From stderr:" };
    let heading = (start < end).then(|| heading.to_string());
    heading.into_iter().chain(indented(lines[start..end].iter().map(prose))).collect()
}
