//! `judge test` on one case.

use super::report;
use crate::error::Result;
use crate::judging::explain::luck::Passed;
use crate::judging::print::rows::Rows;
use crate::judging::problem::Problem;
use crate::judging::run::{Programs, Tester};
use crate::judging::values::{Case, Conclusion, Failure, Origin};
use crate::judging::{explain, print};

pub fn run(programs: &Programs, problem: &Problem, mut case: Case) -> Result<Conclusion> {
    let attempt = &programs.attempt;
    let mut tester = Tester::new(attempt)?;
    let lacked_answer = case.answer.is_none();
    programs.answer(&mut tester.runner, &mut case)?;
    let (case, outcome) = (&case, &tester.test(&case)?);
    let is_blamed = lacked_answer && outcome.has_wrong_output();
    programs.validate_reference(&mut tester.runner, is_blamed.then_some(case))?;

    let is_unjudged = case.answer.is_none() && outcome.passed();
    if !is_unjudged {
        let mut rows = Rows::new(0);
        rows.add(case, outcome)?;
        rows.flush()?;
    }
    let stderr = explain::stderr_to_show(&attempt.program, outcome);
    print::lines(&print::one_case::lines(case, outcome, &stderr))?;
    let hints = if outcome.passed() {
        report::luck(
            attempt,
            &vec![case.clone()],
            vec![Passed::new(0, case, outcome)?],
            1,
            Vec::new(),
        )?
    } else {
        report::failure(attempt, problem, &Failure { case, outcome, origin: Origin::Alone })?
    };
    let conclusion = if is_unjudged {
        Conclusion::new(None, print::one_case::unjudged(outcome))
    } else {
        Conclusion::new(outcome.verdict, print::suite::passed(outcome.passed().into(), 1))
    };
    Ok(conclusion.with(case.caveat(outcome.passed())).with_first_of(&hints))
}
