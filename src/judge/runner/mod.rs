//! Runs a program under limits. Nothing here knows a language or an expected answer.

pub mod host;
pub mod limits;
pub mod run;
