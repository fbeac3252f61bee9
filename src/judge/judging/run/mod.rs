//! Runs the attempt on a case, and the reference that gives its answer.

mod attempt;
mod programs;
pub mod reference;
mod reruns;
pub mod sanitized;
mod tester;

pub use attempt::{Attempt, NamedFiles};
pub use programs::Programs;
pub use reference::Reference;
pub use reruns::Reruns;
pub use tester::Tester;
