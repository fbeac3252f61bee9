//! `judge test` on one case, which shows all about the case even if it passes.

use super::suite::{answered, summary, validate_reference};
use crate::error::Result;
use crate::judging::explain;
use crate::judging::print::failure;
use crate::judging::print::rows::{Rows, in_mib, in_milliseconds};
use crate::judging::problem::Problem;
use crate::judging::request::Programs;
use crate::judging::run::tester::Tester;
use crate::judging::values::case::Case;
use crate::judging::values::conclusion::Conclusion;
use crate::judging::values::failure::{Failure, Origin};
use crate::judging::values::outcome::Detail;
use crate::judging::values::snippet;
use crate::terminal::{say, say_all};

const OUTPUT_LINES: usize = 20;
/// With no answer, the output is what the user came for.
const LINES_OF_UNJUDGED_OUTPUT: usize = 1000;

pub fn run(programs: &Programs, problem: &Problem, case: Case) -> Result<Conclusion> {
    let attempt = &programs.attempt;
    let mut tester = Tester::new(attempt)?;
    let lacked_answer = case.answer.is_none();
    let case = answered(programs, &mut tester.runner, case)?;
    let outcome = tester.test(&case)?;
    let tested = (case, outcome);
    let (case, outcome) = &tested;
    if lacked_answer {
        validate_reference(programs, &mut tester.runner, Some(&tested))?;
    }
    let is_unjudged = case.answer.is_none() && outcome.passed();
    if !is_unjudged {
        let mut rows = Rows::new(0);
        rows.add(case, outcome)?;
        rows.flush()?;
    }
    say("")?;
    say_all(failure::input(case, failure::INPUT_LINES))?;
    let output_lines = if is_unjudged { LINES_OF_UNJUDGED_OUTPUT } else { OUTPUT_LINES };
    say_all(snippet::section("Output:", &outcome.output, output_lines))?;
    if outcome.passed() {
        say_all(failure::stderr(&explain::stderr_to_show(&attempt.program, &outcome.run)))?;
        if let Detail::CheckerSaid(message) = &outcome.detail {
            say_all((!message.is_empty()).then_some("The checker accepts it:"))?;
            say_all(failure::checkers_words(message))?;
        }
    } else {
        explain::failure(attempt, problem, &Failure { case, outcome, origin: Origin::Alone })?;
    }
    if !is_unjudged {
        return Ok(Conclusion::new(outcome.verdict, summary(outcome.passed().into(), 1)));
    }
    let measured = &outcome.run.measured;
    let (time, memory) = (in_milliseconds(measured.cpu), in_mib(measured.memory));
    let summary = format!(
        "Ran in {time} ms and {memory:.1} MiB. There is no answer to compare the output with."
    );
    Ok(Conclusion { verdict: None, summary })
}
