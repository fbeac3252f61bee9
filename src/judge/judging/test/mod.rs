//! `judge test`, on a list of cases or on one.

pub mod one_case;
mod report;
pub mod suite;
