//! Reads from the preprocessor's output which `#include` lines were switched on, and what they read.
//!
//! With `-dI` and `-dD`, includes and macros stay in the output. A marker such as `# 1 "a.h" 1 3` says
//! that the next line is line 1 of `a.h`. Its flag 1 means that the file begins, and 2 that it goes on
//! after an include.

use crate::text::spool::Spool;
use std::collections::BTreeMap;
use std::io::{self, BufRead};
use std::mem;
use std::path::PathBuf;

/// One reading of a file. A header that has no guard may be read several times.
#[derive(Default)]
pub struct IncludedFile {
    pub path: PathBuf,
    /// Nothing came of this reading, as when a guard switched all of the file off.
    pub is_empty: bool,
    /// Each `#include` that was switched on is here under its line number. It is `None` if a guard
    /// or `#pragma once` kept the header from being read again.
    pub includes: BTreeMap<usize, Option<IncludedFile>>,
    next_line: usize,
    /// The `#include` on this line has not yet been followed by its header.
    open_include: Option<usize>,
}

struct Marker<'a> {
    line: usize,
    quoted_path: &'a str,
    flags: &'a str,
}

pub fn read(output: &Spool) -> io::Result<IncludedFile> {
    let mut current = IncludedFile::default();
    let mut outer: Vec<IncludedFile> = Vec::new();
    for line in output.reader(0).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let Some(marker) = marker(&line) else {
            if line.starts_with("#include") {
                current.includes.insert(current.next_line, None);
                current.open_include = Some(current.next_line);
            }
            current.is_empty &= line.trim().is_empty() || line.starts_with("#include");
            current.next_line += 1;
            continue;
        };
        if marker.flags.contains('1') {
            let path = unquote(marker.quoted_path);
            outer.push(mem::replace(
                &mut current,
                IncludedFile { path, is_empty: true, ..IncludedFile::default() },
            ));
        } else if marker.flags.contains('2') {
            let header = mem::replace(&mut current, outer.pop().unwrap_or_default());
            current.is_empty &= header.is_empty;
            // The compiler also reads headers of its own, which no line asked for.
            if let Some(line) = current.open_include.take() {
                current.includes.insert(line, Some(header));
            }
        }
        current.next_line = marker.line;
    }
    Ok(current)
}

fn marker(line: &str) -> Option<Marker<'_>> {
    let (number, rest) = line.strip_prefix("# ")?.split_once(" \"")?;
    let (quoted_path, flags) = rest.rsplit_once('"')?;
    Some(Marker { line: number.parse().ok()?, quoted_path, flags })
}

/// A backslash stands before a quote or a backslash. Clang also writes other bytes as `\344`.
fn unquote(quoted: &str) -> PathBuf {
    let mut bytes: Vec<u8> = Vec::new();
    let mut rest = quoted.as_bytes();
    loop {
        let (byte, after) = match rest {
            [] => return String::from_utf8_lossy(&bytes).into_owned().into(),
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', after @ ..] => {
                ((high - b'0') << 6 | (middle - b'0') << 3 | (low - b'0'), after)
            }
            [b'\\', byte, after @ ..] | [byte, after @ ..] => (*byte, after),
        };
        bytes.push(byte);
        rest = after;
    }
}
