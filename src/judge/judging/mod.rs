//! Judges any problem. A `Request` says what the user asked for, and builds its `Programs`. Each
//! `Case` is then found (`cases`), run (`run`), checked (`check`) and given an `Outcome`. The first
//! `Failure` is explained (`explain`) and printed (`print`), and a `Conclusion` ends the report.
//!
//! `test` takes those steps over a list of cases, and `stress` over inputs that it makes itself.
//! `values` holds the plain data that passes between them, and `snippet` cuts long texts for any step.

pub mod cases;
pub mod check;
mod closing;
pub mod companions;
mod explain;
pub mod helper;
pub mod print;
pub mod problem;
pub mod request;
pub mod run;
mod snippet;
pub mod stress;
pub mod test;
pub mod values;

pub use explain::hints::advice_on_missing_files;
