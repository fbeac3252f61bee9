//! The program that is judged, and the terms on which it is.

use super::check::Check;
use crate::runner::limits::Limits;
use crate::toolchain::program::Program;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub struct Attempt {
    pub program: Program,
    pub limits: Limits,
    pub check: Arc<Check>,
    pub files: Option<NamedFiles>,
    pub(super) has_run: AtomicBool,
}

/// The program reads and writes these files in place of stdin and stdout.
#[derive(Clone)]
pub struct NamedFiles {
    pub input: String,
    pub output: String,
}

impl Attempt {
    /// Gives the same attempt with another build or other limits.
    pub fn variant(&self, program: Program, limits: Limits) -> Attempt {
        let (check, files) = (self.check.clone(), self.files.clone());
        Attempt { program, limits, check, files, has_run: true.into() }
    }
}
