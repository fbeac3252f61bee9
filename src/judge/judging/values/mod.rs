//! Plain data that every step shares. Nothing here runs a program or prints.

mod case;
mod caveat;
mod conclusion;
mod difference;
mod failure;
mod hint;
mod outcome;
pub mod verdict;

pub use case::{Case, Cases, Doubt};
pub use caveat::{Caveat, Shortage};
pub use conclusion::Conclusion;
pub use difference::{Difference, Place};
pub use failure::{Failure, FailureDetails, Origin, WrongPart};
pub use hint::{Hint, Relevance};
pub use outcome::{CheckResult, Detail, Outcome};
pub use verdict::Verdict;
