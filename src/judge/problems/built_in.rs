//! What a built-in problem gives the judge.

use crate::error::Result;
use crate::judging::problem::Problem;
use crate::judging::run::Programs;
use crate::judging::stress::Options;
use crate::judging::values::{Case, Cases, Conclusion};
use std::path::Path;

pub struct BuiltIn {
    pub name: &'static str,
    /// People also call the problem by these names.
    pub aliases: &'static [&'static str],
    pub problem: Problem,
    pub cases: fn() -> Vec<Case>,
    pub english_statement: &'static str,
    pub chinese_statement: &'static str,
    pub rust_solution: &'static str,
    pub c_solution: &'static str,
    /// For `--input`, this makes cases from a user's input file, with the judge's own answers.
    pub cases_from_input: Option<CasesFromInput>,
    pub stress: Option<Stress>,
    /// For `judge explain`, this gives the text about an input, or says what is wrong with it.
    pub explain_input: Option<ExplainInput>,
}

type CasesFromInput = fn(&Path) -> Result<Box<dyn Cases>>;
type Stress = fn(&Programs, &Problem, &Options) -> Result<Conclusion>;
type ExplainInput = fn(&str) -> std::result::Result<String, String>;
