//! What the user asked of a search.

use std::path::PathBuf;
use std::time::Duration;

pub struct Plan {
    pub seed: u64,
    pub time: Option<Duration>,
    /// The search takes every input in order, and not random ones.
    pub exhaustive: bool,
    pub save_in: Option<PathBuf>,
}
