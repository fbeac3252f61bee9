//! `judge stress`. Each step is a file, and gives the next one a value:
//!
//! | Step | It takes | It gives |
//! |---|---|---|
//! | `plan` | the seed and the generator's `Shape` | rounds of turns, each with its `Lean` |
//! | `trial` | one turn | how its input did |
//! | `fold` | those results, in the plan's order | the counts, what to report, and whether to go on |
//! | `shrinker` | a failing input | a smaller one |
//! | `save` | that input, its origin and its answer | a case, or the reason why there is none |
//!
//! `search` runs the trials side by side, and `conclude` takes the last two steps. An `InputSource` makes
//! the inputs: a user's `generator` is one, and a built-in problem may be another.

mod budget;
mod conclude;
mod failure;
mod fold;
mod generator;
mod input;
mod input_source;
mod largest;
mod lean;
mod options;
mod own_cases;
mod passed;
mod plan;
mod random;
mod reach;
mod report;
mod save;
mod search;
mod shrink;
mod shrinker;
mod tally;
mod trial;

pub use conclude::run;
pub use failure::Reporter;
pub use generator::runs::Generator;
pub use input::{Found, Input};
pub use input_source::{Drawn, InputSource};
pub use options::{Destination, Options, Saving};
pub use own_cases::try_own_cases;
pub use plan::{Plan, Turn};
pub use random::SplitMix;
pub use search::say_if_interrupted;
pub use shrinker::Shrinker;
