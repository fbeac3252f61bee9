//! Turns a source into a program that the runner can start.

pub mod build;
pub mod cache;
pub mod checked;
mod code;
mod compiler;
pub mod finding;
mod languages;
pub mod messages;
mod precompiled;
mod product;
pub mod program;
mod recipe;
pub mod source;
