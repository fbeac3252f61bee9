//! `judge test` on a list of cases.

use crate::error::Result;
use crate::judging::print::rows::Rows;
use crate::judging::problem::Problem;
use crate::judging::request::Programs;
use crate::judging::run::tester::Tester;
use crate::judging::values::case::{Case, Cases};
use crate::judging::values::conclusion::Conclusion;
use crate::judging::values::failure::{Failure, Origin};
use crate::judging::values::outcome::Outcome;
use crate::judging::values::verdict::Verdict;
use crate::judging::{explain, print};
use crate::parallel::{OrderedWork, in_order};
use crate::runner::run::Runner;
use crate::terminal::{escape, grouped, plural, say};
use std::ops::ControlFlow;
use std::time::Duration;

/// Runs that hit the memory or output limit may take this long in all before the rest is skipped.
const MOST_WASTED_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Schedule {
    /// So many cases run side by side.
    pub jobs: usize,
    /// No case is skipped to save time.
    pub runs_all: bool,
}

#[derive(Default)]
struct Results {
    run: usize,
    passed: usize,
    /// These inputs have no answer, and ran cleanly. They neither pass nor fail.
    unjudged: usize,
    first_failure: Option<(Case, Outcome)>,
    later_failures: Vec<usize>,
    printed_anywhere: bool,
    wasted: Duration,
    /// The rest of the cases were skipped after a run with this verdict.
    stopped_by: Option<Verdict>,
}

struct Suite<'a> {
    programs: &'a Programs,
    cases: &'a dyn Cases,
}

pub fn run(
    programs: &Programs,
    problem: &Problem,
    cases: &dyn Cases,
    schedule: Schedule,
) -> Result<Conclusion> {
    let name_width =
        (0..cases.count()).map(|index| escape(cases.name(index)).chars().count()).max();
    let mut rows = Rows::new(name_width.unwrap_or(0));
    let results = Suite { programs, cases }.run_each(schedule, &mut rows);
    rows.flush()?;
    let results = results?;
    let judged = cases.count() - results.unjudged;
    let mut summary = if judged > 0 {
        summary(results.passed, judged)
    } else {
        "No crash, and no limit was exceeded".into()
    };
    if let Some(verdict) = results.stopped_by.filter(|_| results.run < cases.count()) {
        say(format!(
            "Stopped after this {} to save time. Add --all to run every case.",
            verdict.code()
        ))?;
        summary += &format!("; {} not run", grouped((cases.count() - results.run) as u64));
    }
    match (0..cases.count()).filter(|&index| !cases.has_answer(index)).count() {
        _ if programs.reference.is_some() => {}
        0 => {}
        1 => summary += "; 1 input has no answer",
        count => summary += &format!("; {} inputs have no answer", grouped(count as u64)),
    }
    let first = results.first_failure.as_ref();
    let from_reference = |index: usize| !cases.has_answer(index);
    if (0..results.run).any(from_reference) {
        let is_own = |case: &Case| {
            (0..cases.count()).any(|i| from_reference(i) && cases.path(i) == case.path)
        };
        validate_reference(programs, &mut Runner::new()?, first.filter(|(case, _)| is_own(case)))?;
    }
    let mut verdict = Verdict::Accepted;
    if let Some((case, outcome)) = first {
        let (later_failures, printed_elsewhere) =
            (results.later_failures, results.printed_anywhere);
        let origin = Origin::Suite { cases, later_failures, printed_elsewhere };
        explain::failure(&programs.attempt, problem, &Failure { case, outcome, origin })?;
        verdict = outcome.verdict;
    }
    summary += &print::unused(&cases.unused())?;
    Ok(Conclusion { verdict: (judged > 0).then_some(verdict), summary })
}

impl Suite<'_> {
    fn run_each(&self, schedule: Schedule, rows: &mut Rows) -> Result<Results> {
        let (attempt, count) = (&self.programs.attempt, self.cases.count());
        let mut results = Results::default();
        while results.run < count && results.stopped_by.is_none() {
            // A checker is tested on the first case that it accepts, which must not depend on timing.
            let end = if attempt.check.has_untested_checker() { results.run + 1 } else { count };
            let indices = results.run..end;
            let testers = (0..schedule.jobs.min(indices.len())).map(|_| Tester::new(attempt));
            let mut recorded: Result<()> = Ok(());
            in_order(self, testers.collect::<Result<_>>()?, indices, |index, tested| {
                recorded = tested.and_then(|(case, outcome)| {
                    rows.add(&case, &outcome)?;
                    results.add(index, case, outcome, schedule);
                    Ok(())
                });
                let goes_on = recorded.is_ok() && results.stopped_by.is_none();
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            recorded?;
        }
        Ok(results)
    }
}

impl<'a> OrderedWork for Suite<'a> {
    type Worker = Tester<'a>;
    type Output = Result<(Case, Outcome)>;

    fn run(&self, tester: &mut Tester, index: usize) -> Self::Output {
        let case = answered(self.programs, &mut tester.runner, self.cases.load(index)?)?;
        let outcome = tester.test(&case)?;
        Ok((case, outcome))
    }

    /// Programs that share a machine slow one another down, and a helper's timeout is an error.
    fn may_be_disturbed(&self, tested: &Self::Output) -> bool {
        !tested.as_ref().is_ok_and(|(_, outcome)| !outcome.run.is_late())
    }
}

impl Results {
    fn add(&mut self, index: usize, case: Case, outcome: Outcome, schedule: Schedule) {
        self.run += 1;
        if matches!(outcome.verdict, Verdict::MemoryLimit | Verdict::OutputLimit) {
            self.wasted += outcome.run.measured.own_time();
        }
        if !schedule.runs_all && (outcome.run.is_late() || self.wasted > MOST_WASTED_TIME) {
            self.stopped_by = Some(outcome.verdict);
        }
        self.printed_anywhere |= !outcome.output.is_blank();
        if outcome.passed() && case.answer.is_none() {
            self.unjudged += 1;
        } else if outcome.passed() {
            self.passed += 1;
        } else if self.first_failure.is_none() {
            self.first_failure = Some((case, outcome));
        } else {
            self.later_failures.push(index);
        }
    }
}

pub fn answered(programs: &Programs, runner: &mut Runner, mut case: Case) -> Result<Case> {
    if let Some(reference) = programs.reference.as_ref().filter(|_| case.answer.is_none()) {
        case.answer = Some(reference.answer(runner, &case)?);
    }
    Ok(case)
}

/// Checks a reference that gave answers. `tested` is the case on which the verdict rests, if the
/// reference answered it.
pub fn validate_reference(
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

pub fn summary(passed: usize, count: usize) -> String {
    format!("{} of {} passed", grouped(passed as u64), plural(count as u64, "case"))
}
