//! Reads from the preprocessor's output which `#include` lines were switched on, and what they read.
//!
//! With `-dI` and `-dD`, includes and macros stay in the output.

use crate::text::spool::Spool;
use crate::toolchain::languages::line_marker::LineMarker;
use std::collections::BTreeMap;
use std::io::{self, BufRead};
use std::mem;
use std::path::{Path, PathBuf};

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

/// `source` is the path by which the preprocessor knew the source.
pub fn read(output: &Spool, source: &Path) -> io::Result<IncludedFile> {
    let mut current = IncludedFile::default();
    let mut outer: Vec<IncludedFile> = Vec::new();
    for line in output.reader(0).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let Some(marker) = LineMarker::of(&line) else {
            if line.starts_with("#include") {
                current.includes.insert(current.next_line, None);
                current.open_include = Some(current.next_line);
            }
            current.is_empty &= line.trim().is_empty() || line.starts_with("#include");
            current.next_line += 1;
            continue;
        };
        if marker.flags.contains('1') {
            let path = marker.path();
            outer.push(mem::replace(
                &mut current,
                IncludedFile { path, is_empty: true, ..IncludedFile::default() },
            ));
        } else if marker.flags.contains('2') {
            let mut header = mem::replace(&mut current, outer.pop().unwrap_or_default());
            // A source that includes itself, to have `main` at its top, reads the rest in that way.
            if header.path == source {
                current.includes.append(&mut header.includes);
                current.open_include = None;
            }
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
