//! Turns a source into a program that the runner can start.

pub mod build;
mod compiler;
pub mod finding;
mod languages;
pub mod messages;
pub mod program;
pub mod source;
