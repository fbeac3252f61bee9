//! Puts what was found out into the words of the report.

pub mod excerpt;
