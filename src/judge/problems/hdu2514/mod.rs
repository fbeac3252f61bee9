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
use crate::error::Result;
use crate::judging::attempt::{Attempt, Conclusion};
use crate::judging::problem::{Explainer, Failure, Origin, Problem, WrongPart};
use crate::judging::stress::{Plan, conclude, search};
use crate::judging::tester::Tester;
use crate::judging::verdict::Verdict;
use crate::report::progress::status;
use crate::runner::limits::{Limits, MIB};
use diagnosis::kinds::{self, Survey};
use diagnosis::smallest::Smallest;
use diagnosis::trials::Trials;
use show::{explain_board, wrong_line};
use std::time::Duration;
use stress::{RandomBoards, all_boards};

/// Of the attempt's own time: for fitting the known mistakes, and then for observing.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(4);
const OBSERVATION_TIME: Duration = Duration::from_secs(4);

const PROBLEM: Problem = Problem {
    limits: Limits::new(Duration::from_secs(1), 32 * MIB),
    needs_main_class: true,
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
    stress: Some(run_stress),
    explain_input: Some(explain_board::explain),
};

fn run_stress(attempt: &Attempt, plan: &Plan) -> Result<Conclusion> {
    let source = RandomBoards::new(plan.seed);
    let search = if plan.exhaustive {
        all_boards::check(attempt, plan.time)?
    } else {
        search(attempt, &source, plan)?
    };
    conclude(attempt, &PROBLEM, &source, plan, search)
}

struct Boards;

impl Explainer for Boards {
    fn wrong_part(&self, failure: &Failure) -> Option<WrongPart> {
        wrong_line::wrong_board(
            &cases::boards_of(&failure.case),
            failure.outcome.run.stdout.start(),
        )
    }

    fn explain(&self, tester: &mut Tester, failure: &Failure) -> Result<()> {
        let verdict = failure.outcome.verdict;
        if verdict == Verdict::PresentationError {
            return Ok(());
        }
        let boards = cases::boards_of(&failure.case);
        let mut trials = Trials::new(tester, failure, DIAGNOSIS_TIME)?;
        status("Trying more boards, to find the cause");
        let findings = match verdict {
            Verdict::WrongAnswer => {
                diagnosis::models::diagnose(&boards, &mut |boards| trials.output(boards))
            }
            _ => Vec::new(),
        };
        trials.allow(OBSERVATION_TIME);
        if findings.is_empty() {
            let is_shrunk = matches!(failure.origin, Origin::Stress { .. });
            let mut smallest = Smallest::new(&boards, verdict, is_shrunk);
            smallest.shrink(&mut trials)?;
            let wrong = wrong_line::first_wrong_line(&boards, failure.outcome.run.stdout.start());
            let wrong = wrong.filter(|_| verdict == Verdict::WrongAnswer).map(|line| line.board);
            let survey = Survey::take(&mut trials, wrong);
            smallest.reconsider(&mut trials)?;
            smallest.find_passing_neighbour(&mut trials, survey.any_passed());
            status("");
            smallest.show()?;
            survey.show()?;
        } else {
            status("");
            wrong_line::show(&findings, self.wrong_part(failure))?;
        }
        kinds::show_if_hdu_may_accept(&mut trials)
    }
}
