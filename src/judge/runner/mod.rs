//! Builds programs, and runs them under limits. Nothing here knows an expected answer.

pub mod build;
mod compiler;
pub mod finding;
mod host;
mod language;
mod languages;
pub mod limits;
mod messages;
pub mod program;
pub mod run;
pub mod source;
pub mod spool;
pub mod text;

pub use host::{Scratch, enable_escapes, nameless_file, on_interrupt, prepare};
pub use messages::Warning;
