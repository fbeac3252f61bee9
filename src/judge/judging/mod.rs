//! Judges any problem. A case is found, run, checked and explained, in that order.

pub mod attempt;
pub mod budget;
pub mod case;
pub mod check;
mod excerpt;
mod failure;
pub mod folder;
pub mod helper;
pub mod judge;
pub mod problem;
pub mod random;
pub mod save;
pub mod stress;
pub mod suite;
pub mod verdict;

pub use failure::what_happened;
