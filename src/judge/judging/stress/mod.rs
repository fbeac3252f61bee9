//! `judge stress`: one loop over a source of inputs, which can also offer smaller ones.

mod conclude;
pub mod generator;
mod input;
pub mod input_source;
pub mod random;
mod random_search;
mod report;
mod saving;
pub mod search;
pub mod shrink;
pub mod shrink_failure;
pub mod smallest;

pub use conclude::conclude;
pub use input::{FailingInput, HelperFailure, Input};
pub use input_source::InputSource;
pub use random_search::at_random;
pub use smallest::Shrinker;

use std::path::PathBuf;
use std::time::Duration;

pub struct Plan {
    pub seed: u64,
    pub time: Option<Duration>,
    /// The search takes every input in order, and not random ones.
    pub exhaustive: bool,
    pub save_in: Option<PathBuf>,
}
