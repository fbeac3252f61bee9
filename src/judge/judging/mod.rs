//! Judges any problem. A case is found, run, checked and explained, in that order.

pub mod attempt;
pub mod cases;
pub mod check;
pub mod helper;
mod leads;
mod print;
pub mod problem;
pub mod random;
pub mod reruns;
pub mod stress;
pub mod suite;
pub mod tester;
pub mod verdict;

pub use leads::what_happened;
