//! The Lanqiao Cup 2016 10-cell count.

mod count;
mod diagnosis;
mod fault;
mod listing;
mod misreading;

use super::built_in::BuiltIn;
use crate::judging::problem::Problem;
use crate::judging::values::Case;
use crate::runner::limits::{Limits, MIB};
use std::time::Duration;

pub const ROW: BuiltIn = BuiltIn {
    name: "lanqiao",
    aliases: &["方格填数"],
    problem: Problem {
        limits: Limits::new(Duration::from_secs(1), 128 * MIB),
        needs_main_class: true,
        wants_exact_output: true,
        explainer: Some(&diagnosis::Fillings),
    },
    cases: || vec![Case::new("01-count", String::new(), format!("{}\n", count::count()))],
    english_statement: include_str!("../../../../judge-data/lanqiao/statement.md"),
    chinese_statement: include_str!("../../../../judge-data/lanqiao/statement.zh-CN.md"),
    rust_solution: include_str!("../../../solutions/lanqiao.rs"),
    c_solution: include_str!("../../../solutions/lanqiao.c"),
    cases_from_input: None,
    stress: None,
    explain_input: None,
};
