//! Turns a source into a program that the runner can start.

pub mod build;
pub mod bundle;
mod cache;
pub mod compile;
pub mod languages;
pub mod program;
pub mod source;
