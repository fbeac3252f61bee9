//! `judge stress`: one loop over a source of inputs, which can also offer smaller ones.

mod conclude;
mod generator;
mod input;
mod input_source;
mod own_cases;
mod plan;
mod random;
mod random_search;
mod report;
mod search;
mod shrink;
mod shrink_failure;
mod smallest;
mod tally;

pub use conclude::conclude;
pub use generator::runs::Generator;
pub use input::{FailingInput, Input};
pub use input_source::InputSource;
pub use own_cases::try_reference;
pub use plan::{Plan, Saving};
pub use random::SplitMix;
pub use random_search::at_random;
pub use search::{Search, Step, Stop, Turns, run_search};
pub use smallest::Shrinker;
