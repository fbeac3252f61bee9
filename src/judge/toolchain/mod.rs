//! Turns a `Source` into a `Program` that the runner can start.
//!
//! `source` reads the text, and `languages` says how it is compiled. `build` turns a `BuildRequest`
//! into one `CompileSpec` after another. Each goes through `cache` to `compile`, which calls the
//! compiler once and gives an `Artifact`. `cargo` gets a Rust source its crates, `bundle` makes one
//! file to paste, and `recorders` holds what is put into a generator to record its draws.

mod build;
mod bundle;
mod cache;
mod cargo;
mod compile;
pub mod languages;
mod program;
mod source;

pub use build::files::Built;
pub use build::request::{BuildRequest, Purpose};
pub use bundle::{OneFile, Refusal, USUAL_MOST_BYTES, bundle};
pub use compile::CompileError;
pub use compile::compiled_lines::first_compiled_line;
pub use compile::other_standard::other_standard;
pub use compile::spec::{CompileSpec, Role};
pub use languages::location::Location;
pub use languages::sanitizer::{FaultKind, SanitizerReport, begins_report};
pub use program::{Executable, Program, SanitizedBuild, begins_uncaught_error};
pub use source::{Source, is_source};
