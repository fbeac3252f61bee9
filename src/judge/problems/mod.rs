//! The table of built-in problems. A new one is a folder here and a row in `BUILT_IN`.

mod hdu2514;
mod lanqiao;

use crate::error::{Result, fail};
use crate::judging::attempt::{Attempt, Conclusion};
use crate::judging::case::{Case, Cases};
use crate::judging::problem::Problem;
use crate::judging::stress::Plan;
use std::ffi::OsStr;
use std::path::Path;

pub const BUILT_IN: &[BuiltIn] = &[hdu2514::ROW, lanqiao::ROW];

pub struct BuiltIn {
    pub name: &'static str,
    pub problem: Problem,
    pub cases: fn() -> Vec<Case>,
    pub english_statement: &'static str,
    pub chinese_statement: &'static str,
    pub rust_solution: &'static str,
    pub c_solution: &'static str,
    /// For `--input`: cases from a user's input file, with the judge's own answers.
    pub cases_from_input: Option<CasesFromInput>,
    pub stress: Option<fn(&Attempt, &Plan) -> Result<Conclusion>>,
    /// For `judge explain`: the text about an input, or what is wrong with it.
    pub explain_input: Option<ExplainInput>,
}

type CasesFromInput = fn(&Path) -> Result<Box<dyn Cases>>;
type ExplainInput = fn(&str) -> std::result::Result<String, String>;

pub fn find(name: &OsStr) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|row| name == row.name)
}

pub fn named(name: &OsStr) -> Result<&'static BuiltIn> {
    let unknown = || {
        format!(
            "unknown problem '{}': use {}",
            name.to_string_lossy(),
            names(|_| true).join(" or ")
        )
    };
    find(name).map_or_else(|| fail(unknown()), Ok)
}

pub fn names(wanted: impl Fn(&BuiltIn) -> bool) -> Vec<&'static str> {
    BUILT_IN.iter().filter(|row| wanted(row)).map(|row| row.name).collect()
}
