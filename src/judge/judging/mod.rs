//! Judges any problem. A case is found, run, checked, explained and printed, in that order.

pub mod attempt;
pub mod case;
pub mod cases;
pub mod check;
pub mod conclusion;
pub mod difference;
pub mod excerpt;
mod explain;
pub mod failure;
pub mod helper;
pub mod hint;
pub mod hints;
pub mod one_case;
pub mod outcome;
pub mod print;
pub mod problem;
pub mod random;
pub mod reference;
pub mod request;
pub mod reruns;
pub mod stress;
pub mod suite;
pub mod tester;
pub mod verdict;
mod wrong_line;
