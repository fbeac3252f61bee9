//! What the user asked of a search.

use std::path::PathBuf;
use std::time::Duration;

pub struct Plan {
    pub seed: u64,
    pub time: Option<Duration>,
    /// The search takes every input in order, and not random ones.
    pub exhaustive: bool,
    /// A generator's draws may be leaned.
    pub leans: bool,
    pub saving: Saving,
}

/// This says where a failing input is kept.
#[derive(Clone)]
pub enum Saving {
    InCache,
    /// The user named this folder.
    Asked(PathBuf),
    /// This folder holds the source's own cases, and takes only an input that is fit to be one.
    Unasked(PathBuf),
}
