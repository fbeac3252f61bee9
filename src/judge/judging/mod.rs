//! Judges any problem. A case is found, run, checked, explained and printed, in that order.

pub mod cases;
pub mod check;
mod explain;
pub mod helper;
pub mod print;
pub mod problem;
pub mod request;
pub mod run;
pub mod stress;
pub mod test;
pub mod values;
