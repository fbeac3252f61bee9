//! Asks cargo for the crates that a source in a Cargo package needs, through its documented interface.
//! The source itself is compiled by rustc, as any other is.

mod artifacts;
mod command;
mod json;
mod package;
mod stand_in;
mod workspace;

pub use package::Package;
pub use stand_in::{Linked, StandIn};
