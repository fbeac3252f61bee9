//! Reads the lines by which a preprocessor says where its output came from.

use std::path::PathBuf;

/// A marker such as `# 1 "a.h" 1 3` says that the next line is line 1 of `a.h`.
pub struct LineMarker<'a> {
    pub line: usize,
    quoted_path: &'a str,
    /// The flag 1 means that the file begins, and 2 that it goes on after an include.
    pub flags: &'a str,
}

impl LineMarker<'_> {
    pub fn of(line: &str) -> Option<LineMarker<'_>> {
        let (number, rest) = line.strip_prefix("# ")?.split_once(" \"")?;
        let (quoted_path, flags) = rest.rsplit_once('"')?;
        Some(LineMarker { line: number.parse().ok()?, quoted_path, flags })
    }

    /// A backslash stands before a quote or a backslash. Clang also writes other bytes as `\344`.
    pub fn path(&self) -> PathBuf {
        let mut bytes: Vec<u8> = Vec::new();
        let mut rest = self.quoted_path.as_bytes();
        loop {
            let (byte, after) = match rest {
                [] => return String::from_utf8_lossy(&bytes).into_owned().into(),
                [
                    b'\\',
                    high @ b'0'..=b'3',
                    middle @ b'0'..=b'7',
                    low @ b'0'..=b'7',
                    after @ ..,
                ] => ((high - b'0') << 6 | (middle - b'0') << 3 | (low - b'0'), after),
                [b'\\', byte, after @ ..] | [byte, after @ ..] => (*byte, after),
            };
            bytes.push(byte);
            rest = after;
        }
    }
}
