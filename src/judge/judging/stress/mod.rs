//! `judge stress`: one loop over a source of inputs, which can also offer smaller ones.

mod conclude;
mod draws;
pub mod generator;
mod input;
mod random_search;
mod report;
mod saving;
pub mod search;
mod shrink;
mod shrinker;
mod source;

pub use conclude::conclude;
pub use input::{Found, HelperFailure, Input};
pub use random_search::at_random;
pub use shrinker::Shrinker;
pub use source::InputSource;

use std::path::PathBuf;
use std::time::Duration;

pub struct Plan {
    pub seed: u64,
    pub time: Option<Duration>,
    /// The search takes every input in order, and not random ones.
    pub exhaustive: bool,
    pub save_in: Option<PathBuf>,
}
