//! The Lanqiao Cup 2016 10-cell count.

mod count;
mod misreading;

use super::built_in::BuiltIn;
use crate::error::Result;
use crate::judging::attempt::Attempt;
use crate::judging::case::Case;
use crate::judging::failure::Failure;
use crate::judging::hint::Hint;
use crate::judging::problem::{Explainer, Problem};
use crate::judging::verdict::Verdict;
use crate::runner::limits::{Limits, MIB};
use std::time::Duration;

pub const ROW: BuiltIn = BuiltIn {
    name: "lanqiao",
    aliases: &["方格填数"],
    problem: Problem {
        limits: Limits::new(Duration::from_secs(1), 128 * MIB),
        needs_main_class: true,
        explainer: Some(&Misreadings),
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

struct Misreadings;

impl Explainer for Misreadings {
    fn hints(&self, _: &Attempt, failure: &Failure) -> Result<Vec<Hint>> {
        let printed = String::from_utf8_lossy(failure.outcome.output.start());
        let count =
            printed.trim().parse().ok().filter(|_| failure.outcome.verdict == Verdict::WrongAnswer);
        Ok(count
            .and_then(misreading::giving)
            .map(|words| Hint::likely_cause(words + "."))
            .into_iter()
            .collect())
    }
}
