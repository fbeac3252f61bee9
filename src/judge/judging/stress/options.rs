//! What the user asked of a search.

use std::path::PathBuf;
use std::time::Duration;

pub struct Options {
    pub seed: u64,
    pub time: Option<Duration>,
    /// The search takes every input in order, and not random ones.
    pub exhaustive: bool,
    /// A generator's draws may be leaned.
    pub leans: bool,
    pub saving: Saving,
}

#[derive(Clone)]
pub struct Saving {
    pub destination: Destination,
    /// With these words after its file, `judge test` makes a case of an input.
    pub words_to_save: String,
}

/// This says where a failing input is kept.
#[derive(Clone)]
pub enum Destination {
    /// The text, if there is one, says why the input does not join the source's own cases.
    Cache(Option<&'static str>),
    /// The user named this folder.
    Asked(PathBuf),
    /// This folder holds the source's own cases, and takes no input that could fail a right program.
    OwnCases(PathBuf),
}
