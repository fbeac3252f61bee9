//! Reads a source, a header or a module from its file.

use crate::error::{Context, Result, fail};
use crate::runner::limits::MIB;
use crate::text::plain::PlainText;
use std::io::Read;
use std::path::Path;

pub const MOST_BYTES: u64 = MIB;

pub fn read_text(file: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    PlainText::open(file)
        .and_then(|opened| opened.take(MOST_BYTES + 1).read_to_end(&mut text))
        .at(file.display())?;
    if text.len() as u64 > MOST_BYTES {
        return fail(format!("{}: a source file may be at most 1 MiB", file.display()));
    }
    Ok(text)
}
