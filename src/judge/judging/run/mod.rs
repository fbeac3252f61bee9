//! Runs the attempt on a case, and the reference that gives its answer.

pub mod attempt;
pub mod programs;
pub mod reference;
pub mod reruns;
pub mod tester;
