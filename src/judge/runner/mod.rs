//! Runs a program under limits. Nothing here knows a language or an expected answer.
//!
//! A `Runner` takes a `Job` with its `Limits`, lets `host` start and measure it, and gives a `Run`.

mod fork;
pub mod host;
pub mod limits;
pub mod run;
