//! Turns a source into a program that the runner can start.

mod artifact;
pub mod build;
mod cache;
pub mod checked;
mod code;
mod compiler;
mod languages;
pub mod messages;
mod precompiled;
pub mod program;
pub mod sanitizer;
pub mod source;
mod spec;
