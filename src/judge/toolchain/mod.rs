//! Turns a source into a program that the runner can start.

mod artifact;
pub mod build;
pub mod bundle;
mod cache;
pub mod checked;
mod code;
mod compile;
mod compiler;
mod include_tree;
mod languages;
pub mod messages;
mod opening;
pub mod other_standard;
mod precompiled;
mod preprocess;
pub mod program;
mod runtime;
pub mod sanitizer;
pub mod source;
mod spec;
