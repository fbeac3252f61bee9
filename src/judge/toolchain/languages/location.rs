//! The place in the user's files that a compiler or a sanitizer names.

/// A line of the source, or of one of its own files.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// This is the name of the own file, or `None` in the source itself.
    pub file: Option<String>,
    pub line: usize,
}
