//! Ends a search: shrinks, saves and reports the failing input, if there is one.

use super::input::{FailingInput, HelperFailure};
use super::input_source::InputSource;
use super::plan::Plan;
use super::report::FailureReport;
use super::search::{Search, Stop};
use super::shrink_failure::shrink_failure;
use crate::error::Result;
use crate::judging::explain::hints;
use crate::judging::problem::Problem;
use crate::judging::run::Attempt;
use crate::judging::values::{Conclusion, Failure, Origin};
use crate::judging::{explain, print};
use crate::runner::run::Runner;

const STOPPED_EARLY: &str = "\nStopped early: this is the smallest failing input so far.";

pub fn conclude<S: InputSource>(
    attempt: &Attempt,
    problem: &Problem,
    source: &S,
    plan: &Plan,
    search: Search<S::Form>,
) -> Result<Conclusion> {
    let first_failing = match &search {
        Search::Stopped { stop: Stop::Failed(found), .. } => Some(found.input.case.clone()),
        _ => None,
    };
    let report = FailureReport::shown_on_interrupt(plan.save_in.clone(), first_failing);
    let (turn, found) = match search {
        Search::Passed(passed) => {
            source.validate(&mut Runner::new()?, None)?;
            let passed = passed.with(source.caveats(false));
            let remarks = source.remarks(false);
            return Ok(Conclusion { remarks, ..passed });
        }
        Search::Stopped { stop: Stop::HelperFailed(failure), .. } => {
            return report_helper_failure(&report, *failure);
        }
        Search::Stopped { stop: Stop::Failed(found), turn } => (turn, *found),
    };
    let conclusion = |found: &FailingInput<S::Form>| {
        Conclusion::new(found.outcome.verdict, format!("on {}", source.describe(&found.input)))
            .with(source.caveats(true))
    };
    let prepare_report = |found: &FailingInput<S::Form>, mut lines: Vec<String>| -> Result<()> {
        let failure = as_failure(found, turn);
        lines.extend(print::failure::lines(
            &failure,
            &explain::details(attempt, problem, &failure)?,
        ));
        report.set(lines, found.input.case.clone(), Some(conclusion(found)));
        Ok(())
    };
    // No program can be run after an interrupt, so a report is kept ready.
    let on_smaller =
        |found: &FailingInput<S::Form>| drop(prepare_report(found, vec![STOPPED_EARLY.into()]));
    let shrunk = match shrink_failure(attempt, source, turn, found, &on_smaller)? {
        Ok(shrunk) => shrunk,
        Err(failure) => return report_helper_failure(&report, *failure),
    };
    prepare_report(&shrunk.smallest, shrunk.remarks)?;
    report.show_failure()?;
    let hints = hints::of_failure(attempt, problem, &as_failure(&shrunk.smallest, turn))?;
    print::hints(&hints)?;
    report.show_where_saved()?;
    Ok(conclusion(&shrunk.smallest).with_first_of(&hints))
}

fn as_failure<Form>(found: &FailingInput<Form>, turn: u64) -> Failure<'_> {
    let origin = Origin::Stress { others_passed: turn > 0 };
    Failure { case: &found.input.case, outcome: &found.outcome, origin }
}

/// The user needs the input to find out why the helper failed on it.
fn report_helper_failure(report: &FailureReport, failure: HelperFailure) -> Result<Conclusion> {
    let HelperFailure { case, error } = failure;
    let lines = [vec![String::new()], print::failure::input(&case)];
    report.set(lines.concat(), case, None);
    report.show_failure()?;
    let _ = report.show_where_saved();
    Err(error)
}
