//! Ends a search: shrinks, saves and reports the failing input, if there is one.

use super::input::{FailingInput, HelperFailure};
use super::input_source::InputSource;
use super::plan::Plan;
use super::report::FailureReport;
use super::search::{Search, Stop};
use super::shrink_failure::{Shrunk, shrink_failure};
use crate::error::Result;
use crate::judging::explain::hints;
use crate::judging::problem::Problem;
use crate::judging::run::attempt::Attempt;
use crate::judging::values::conclusion::Conclusion;
use crate::judging::values::failure::{Failure, Origin};
use crate::judging::values::verdict::Verdict;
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
    let report = FailureReport::shown_on_interrupt(plan.save_in.clone());
    let (turn, found) = match search {
        Search::Passed(summary) => {
            source.validate(&mut Runner::new()?, None)?;
            let passed = Conclusion::new(Verdict::Accepted, summary + source.caveat());
            return Ok(Conclusion { remarks: source.remarks(false), ..passed });
        }
        Search::Stopped { stop: Stop::HelperFailed(failure), .. } => {
            return report_helper_failure(&report, *failure);
        }
        Search::Stopped { stop: Stop::Failed(found), turn } => (turn, *found),
    };
    let conclusion = |found: &FailingInput<S::Form>| {
        Conclusion::new(
            found.outcome.verdict,
            format!("on {}{}", source.describe(&found.input), source.caveat()),
        )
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
    prepare_report(&shrunk.smallest, remarks(source, &shrunk))?;
    report.show_failure()?;
    print::hints(&hints::of_failure(attempt, problem, &as_failure(&shrunk.smallest, turn))?)?;
    report.show_where_saved()?;
    Ok(conclusion(&shrunk.smallest))
}

fn as_failure<Form>(found: &FailingInput<Form>, turn: u64) -> Failure<'_> {
    let origin = Origin::Stress { others_passed: turn > 0 };
    Failure { case: &found.input.case, outcome: &found.outcome, origin }
}

fn remarks<S: InputSource>(source: &S, shrunk: &Shrunk<S::Form>) -> Vec<String> {
    let (first, size) = (&shrunk.first_description, source.describe(&shrunk.smallest.input));
    let mut remarks = vec![if size != *first {
        format!("Your program failed on {first}, which was shrunk to {size}.")
    } else if shrunk.has_changed || shrunk.is_size_fixed {
        format!("Your program fails on {size}. That size did not fall with shrinking.")
    } else {
        format!("Your program fails on {size}. No smaller input was found.")
    }];
    if shrunk.is_size_fixed {
        remarks.push("The generator printed only large inputs. For a small one, make its sizes small, such as n from 1 to 10.".into());
    }
    if shrunk.ran_out_of_time {
        remarks.push("The time for this ran out, so a smaller one may exist.".into());
    }
    if shrunk.is_borderline {
        remarks.push("It only just exceeds the limit, so it may not fail every time.".into());
    }
    remarks.extend(source.remarks(true));
    remarks
}

/// The user needs the input to find out why the helper failed on it.
fn report_helper_failure(report: &FailureReport, failure: HelperFailure) -> Result<Conclusion> {
    let HelperFailure { case, error } = failure;
    let lines = [vec![String::new()], print::failure::input(&case, print::failure::INPUT_LINES)];
    report.set(lines.concat(), case, None);
    report.show_failure()?;
    let _ = report.show_where_saved();
    Err(error)
}
