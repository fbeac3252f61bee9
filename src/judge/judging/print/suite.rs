//! The words for how a list of cases went.

use crate::judging::values::Verdict;
use crate::terminal::{grouped, plural};

pub const NO_CRASH: &str = "No crash, and no limit was exceeded";

pub fn passed(passed: usize, judged: usize) -> String {
    format!("{} of {} passed", grouped(passed as u64), plural(judged as u64, "case"))
}

pub fn stopped_by(verdict: Verdict) -> String {
    format!("Stopped after this {} to save time. Add --all to run every case.", verdict.code())
}
