//! The program that is judged, and the terms on which it is.

use crate::judging::check::Check;
use crate::runner::limits::Limits;
use crate::toolchain::Program;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[derive(Clone)]
pub struct Attempt {
    pub program: Program,
    pub limits: Limits,
    pub check: Arc<Check>,
    pub files: Option<NamedFiles>,
    pub observed: Arc<Observed>,
}

/// The runs so far have shown these things.
#[derive(Default)]
pub struct Observed {
    pub has_run: AtomicBool,
    /// An accepted output had spaces at the end of a line, where the answer has none.
    pub trailing_spaces: AtomicBool,
    /// An accepted run needed the higher limits that a build with sanitizers gets.
    pub past_stated_limits: AtomicBool,
}

/// The program reads and writes these files in place of stdin and stdout.
#[derive(Clone)]
pub struct NamedFiles {
    pub input: String,
    pub output: String,
}
