//! `judge test`: tests an attempt on a list of cases, or on one.

use super::case::{Case, Cases};
use super::conclusion::Conclusion;
use super::excerpt;
use super::explain;
use super::failure::{Failure, Origin};
use super::outcome::{Detail, Outcome};
use super::print::failure;
use super::print::rows::{Rows, in_mib, in_milliseconds};
use super::problem::Problem;
use super::request::Programs;
use super::tester::Tester;
use super::verdict::Verdict;
use crate::error::Result;
use crate::report::{escape, escape_path, grouped, indented, plural, say, say_all};
use crate::runner::run::Runner;
use std::time::Duration;

/// Runs that hit the memory or output limit may take this long in all before the rest is skipped.
const MOST_WASTED_TIME: Duration = Duration::from_secs(5);
const OUTPUT_LINES: usize = 20;
/// With no answer, the output is what the user came for.
const LINES_OF_UNJUDGED_OUTPUT: usize = 1000;

#[derive(Default)]
struct Results {
    passed: usize,
    not_run: usize,
    first_failure: Option<(Case, Outcome)>,
    later_failures: Vec<usize>,
    printed_anywhere: bool,
}

pub fn run_all(programs: &Programs, problem: &Problem, cases: &dyn Cases) -> Result<Conclusion> {
    let mut tester = Tester::new(&programs.attempt)?;
    let name_width =
        (0..cases.count()).map(|index| escape(cases.name(index)).chars().count()).max();
    let mut rows = Rows::new(name_width.unwrap_or(0));
    let results = run_each(programs, &mut tester, cases, &mut rows);
    rows.flush()?;
    let results = results?;
    let mut summary = summary(results.passed, cases.count());
    if results.not_run > 0 {
        summary += &format!("; {} not run", grouped(results.not_run as u64));
    }
    let first = results.first_failure.as_ref();
    let from_reference = |index: usize| !cases.has_answer(index);
    if (0..cases.count() - results.not_run).any(from_reference) {
        let is_own = |case: &Case| {
            (0..cases.count()).any(|i| from_reference(i) && cases.path(i) == case.path)
        };
        validate_reference(programs, &mut tester.runner, first.filter(|(case, _)| is_own(case)))?;
    }
    let mut verdict = Verdict::Accepted;
    if let Some((case, outcome)) = first {
        let (later_failures, printed_elsewhere) =
            (results.later_failures, results.printed_anywhere);
        let origin = Origin::Suite { cases, later_failures, printed_elsewhere };
        explain::failure(&programs.attempt, problem, &Failure { case, outcome, origin })?;
        verdict = outcome.verdict;
    }
    if let Some(unused) = cases.unused_files() {
        say("\nThese files are in no case, so they were not used:")?;
        say_all(indented(unused.first.iter().map(|path| escape_path(path))))?;
        say_all((unused.count > unused.first.len()).then_some("  ..."))?;
        summary += &format!("; {} not used", plural(unused.count as u64, "file"));
    }
    Ok(Conclusion::new(verdict, summary))
}

fn run_each(
    programs: &Programs,
    tester: &mut Tester,
    cases: &dyn Cases,
    rows: &mut Rows,
) -> Result<Results> {
    let mut results = Results::default();
    let mut wasted = Duration::ZERO;
    for index in 0..cases.count() {
        let case = answered(programs, &mut tester.runner, cases.load(index)?)?;
        let outcome = tester.test(&case)?;
        rows.add(&case.name, &outcome)?;
        if matches!(outcome.verdict, Verdict::MemoryLimit | Verdict::OutputLimit) {
            wasted += outcome.run.measured.own_time();
        }
        let verdict = outcome.verdict;
        let gives_up = outcome.run.is_late() || wasted > MOST_WASTED_TIME;
        results.printed_anywhere |= !outcome.output.is_blank();
        if outcome.passed() {
            results.passed += 1;
        } else if results.first_failure.is_none() {
            results.first_failure = Some((case, outcome));
        } else {
            results.later_failures.push(index);
        }
        if gives_up {
            results.not_run = cases.count() - index - 1;
            rows.flush()?;
            let stopped = format!("Stopped after this {} to save time.", verdict.code());
            say_all((results.not_run > 0).then_some(stopped))?;
            break;
        }
    }
    Ok(results)
}

/// Shows all about the case, even if it passes.
pub fn run_one(programs: &Programs, problem: &Problem, case: Case) -> Result<Conclusion> {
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
        rows.add(&case.name, outcome)?;
        rows.flush()?;
    }
    say("")?;
    say_all(failure::input(case, failure::INPUT_LINES))?;
    let output_lines = if is_unjudged { LINES_OF_UNJUDGED_OUTPUT } else { OUTPUT_LINES };
    say_all(excerpt::section("Output:", &outcome.output, output_lines))?;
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

fn answered(programs: &Programs, runner: &mut Runner, mut case: Case) -> Result<Case> {
    if let Some(reference) = programs.reference.as_ref().filter(|_| case.answer.is_none()) {
        case.answer = Some(reference.answer(runner, &case)?);
    }
    Ok(case)
}

/// Checks a reference that gave answers. `tested` is the case on which the verdict rests, if the
/// reference answered it.
fn validate_reference(
    programs: &Programs,
    runner: &mut Runner,
    tested: Option<&(Case, Outcome)>,
) -> Result<()> {
    let Some(reference) = &programs.reference else { return Ok(()) };
    reference.check_not_silent()?;
    match tested.filter(|(_, outcome)| outcome.has_wrong_output()) {
        Some((case, _)) => reference.confirm(runner, &programs.attempt.check, case),
        None => Ok(()),
    }
}

fn summary(passed: usize, count: usize) -> String {
    format!("{} of {} passed", grouped(passed as u64), plural(count as u64, "case"))
}
