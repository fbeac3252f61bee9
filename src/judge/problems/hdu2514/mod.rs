//! HDU 2514, "Another Eight Puzzle".

mod board;
mod cases;
mod diagnosis;
mod input;
mod oracle;
mod own_boards;
mod random;
mod show;
mod stress;

use super::built_in::BuiltIn;
use crate::judging::problem::Problem;
use crate::runner::limits::{Limits, MIB};
use diagnosis::Boards;
use show::explain_board;
use std::time::Duration;

const PROBLEM: Problem = Problem {
    limits: Limits::new(Duration::from_secs(1), 32 * MIB),
    needs_main_class: true,
    wants_exact_output: true,
    explainer: Some(&Boards),
};

pub const ROW: BuiltIn = BuiltIn {
    name: "hdu2514",
    aliases: &["2514"],
    problem: PROBLEM,
    cases: cases::built_in,
    english_statement: include_str!("../../../../judge-data/hdu2514/statement.md"),
    chinese_statement: include_str!("../../../../judge-data/hdu2514/statement.zh-CN.md"),
    rust_solution: include_str!("../../../solutions/hdu2514.rs"),
    c_solution: include_str!("../../../solutions/hdu2514.c"),
    cases_from_input: Some(own_boards::read),
    stress: Some(stress::run),
    explain_input: Some(explain_board::explain),
};
