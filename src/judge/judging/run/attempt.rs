//! The program that is judged, and the terms on which it is.

use crate::judging::check::Check;
use crate::judging::values::Caveat;
use crate::parallel::lock;
use crate::runner::limits::Limits;
use crate::toolchain::Program;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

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
    /// These put the accepted runs in doubt.
    caveats: Mutex<BTreeSet<Caveat>>,
}

impl Observed {
    pub fn add(&self, caveat: Caveat) {
        lock(&self.caveats).insert(caveat);
    }

    pub fn has(&self, caveat: &Caveat) -> bool {
        lock(&self.caveats).contains(caveat)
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
