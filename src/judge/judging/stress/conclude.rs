//! Ends a search: shrinks, saves and reports the failing input, if there is one.

use super::input::{FailingInput, HelperFailure};
use super::input_source::InputSource;
use super::plan::Plan;
use super::report::FailureReport;
use super::search::{Search, Stop};
use super::shrink_failure::{shrink_failure, shrink_fault};
use crate::error::Result;
use crate::judging::explain::{faults, hints};
use crate::judging::problem::Problem;
use crate::judging::run::sanitized::{self, Fault, RUN_TIME};
use crate::judging::run::{Attempt, Tester};
use crate::judging::values::{Case, Conclusion, Failure, Hint, Origin, Verdict};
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
    match search {
        Search::Passed(passed) => with_sources_remarks(source, passed),
        Search::Lucky { passed, found } => {
            let passed = with_sources_remarks(source, passed)?;
            conclude_luck(attempt, problem, source, plan, passed, *found)
        }
        Search::Stopped { stop: Stop::HelperFailed(failure), .. } => report_helper_failure(
            &FailureReport::shown_on_interrupt(plan.saving.clone(), None),
            *failure,
        ),
        Search::Stopped { stop: Stop::Failed(found), turn } => {
            conclude_failure(attempt, problem, source, plan, turn, *found)
        }
    }
}

fn with_sources_remarks(source: &impl InputSource, passed: Conclusion) -> Result<Conclusion> {
    source.validate(&mut Runner::new()?, None)?;
    Ok(Conclusion { remarks: source.remarks(false), ..passed.with(source.caveats(false)) })
}

/// Shows the fault that the sanitized build `found`, on the smallest input that has it.
fn conclude_luck<S: InputSource>(
    attempt: &Attempt,
    problem: &Problem,
    source: &S,
    plan: &Plan,
    passed: Conclusion,
    found: FailingInput<S::Form>,
) -> Result<Conclusion> {
    let faults_on = |case: &Case| -> Result<Vec<Fault>> {
        Ok(
            match attempt.search_for_faults(&mut Runner::new()?, case, Verdict::Accepted, RUN_TIME)
            {
                sanitized::Search::Faults(faults) => faults,
                _ => Vec::new(),
            },
        )
    };
    let first_faults = faults_on(&found.input.case)?;
    let (Some(fault), Some(built)) = (first_faults.first(), attempt.program.built()) else {
        return Ok(passed);
    };
    let input = shrink_fault(attempt, fault, source, found)?.input;
    let lucky = faults_on(&input.case)?;
    // The luck may have run out on the way to that input.
    let is_judged = source.is_output_judged(&input);
    let plain = Tester::new(&if is_judged { attempt.clone() } else { attempt.with_any_output() })?
        .test(&input.case)?;
    if !plain.passed() {
        return conclude_failure(
            attempt,
            problem,
            source,
            plan,
            1,
            FailingInput { input, outcome: plain },
        );
    }
    let hints: Vec<Hint> =
        faults::ranked(lucky).iter().map(|fault| faults::hint(built, fault, false)).collect();
    let passed = passed.with_first_of(&hints);
    print::hints(&hints)?;
    let report = FailureReport::shown_on_interrupt(plan.saving.clone(), None);
    report.set(print::failure::input(&input.case), input.case, Some(passed.clone()));
    report.show_failure()?;
    report.show_where_saved()?;
    Ok(passed)
}

fn conclude_failure<S: InputSource>(
    attempt: &Attempt,
    problem: &Problem,
    source: &S,
    plan: &Plan,
    turn: u64,
    found: FailingInput<S::Form>,
) -> Result<Conclusion> {
    let report =
        FailureReport::shown_on_interrupt(plan.saving.clone(), Some(found.input.case.clone()));
    let conclusion = |found: &FailingInput<S::Form>| {
        Conclusion::new(found.outcome.verdict, format!("on {}", source.describe(&found.input)))
            .with(source.caveats(true))
            .with(source.doubt(&found.input))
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
