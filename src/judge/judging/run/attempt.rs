//! The program that is judged, and the terms on which it is.

use crate::judging::check::{Check, Comparison};
use crate::judging::values::{Case, Caveat};
use crate::parallel::lock;
use crate::runner::limits::Limits;
use crate::runner::run::Run;
use crate::toolchain::Program;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

#[derive(Clone)]
pub struct Attempt {
    pub program: Program,
    pub limits: Limits,
    pub check: Arc<Check>,
    pub files: Option<NamedFiles>,
    /// Its sanitized build, if it has one, may be run to look for faults.
    pub looks_for_faults: bool,
    pub observed: Arc<Observed>,
}

impl Attempt {
    /// Gives the same attempt with no checker, so that a case with no answer takes any output.
    pub fn with_any_output(&self) -> Attempt {
        Attempt { check: Check::Compare(Comparison::default()).into(), ..self.clone() }
    }
}

/// The runs so far have shown these things.
#[derive(Default)]
pub struct Observed {
    pub has_run: AtomicBool,
    pub has_read_stdin: AtomicBool,
    pub has_trailing_spaces: AtomicBool,
    /// This is the first run that passed with its stdin unread.
    pub first_unread: OnceLock<(Case, Run)>,
    /// This says why the sanitized build cannot be made or started, so that it is not tried again.
    pub sanitizer_trouble: OnceLock<String>,
    /// The last line of an AC names these.
    caveats: Mutex<BTreeSet<Caveat>>,
}

impl Observed {
    pub fn add(&self, caveat: Caveat) {
        lock(&self.caveats).insert(caveat);
    }

    /// Gives a run that passed, if no run has read any of its input.
    pub fn only_unread(&self) -> Option<&(Case, Run)> {
        self.first_unread.get().filter(|_| !self.has_read_stdin.load(Relaxed))
    }

    pub fn caveats(&self) -> BTreeSet<Caveat> {
        lock(&self.caveats).clone()
    }
}

/// The program reads and writes these files in place of stdin and stdout.
#[derive(Clone)]
pub struct NamedFiles {
    pub input: String,
    pub output: String,
}
