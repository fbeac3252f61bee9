//! `judge test` on a list of cases.

use super::report;
use crate::error::Result;
use crate::judging::explain::luck::Passed;
use crate::judging::print;
use crate::judging::print::rows::Rows;
use crate::judging::problem::Problem;
use crate::judging::run::{Programs, Tester};
use crate::judging::values::{
    Case, Cases, Caveat, Conclusion, Failure, Hint, Origin, Outcome, Verdict,
};
use crate::parallel::{OrderedWork, cores, in_order};
use crate::runner::limits::MIB;
use crate::runner::run::Runner;
use crate::terminal::escape;
use std::ops::ControlFlow;
use std::time::Duration;

/// Runs that hit the memory or output limit may take this long in all before the rest is skipped.
const MOST_WASTED_TIME: Duration = Duration::from_secs(5);

/// Each job makes the judge larger, and memory is measured exactly only above the judge's own size.
const LIMIT_FOR_EACH_JOB: u64 = 4 * MIB;

#[derive(Clone, Copy)]
pub struct Schedule {
    /// So many cases run side by side.
    pub jobs: usize,
    /// No case is skipped to save time.
    pub runs_all: bool,
}

impl Schedule {
    /// More cases than this run side by side only if the user asks.
    const MOST_DEFAULT_JOBS: usize = 8;

    pub fn for_a_source() -> Schedule {
        Schedule { jobs: cores().min(Schedule::MOST_DEFAULT_JOBS), runs_all: false }
    }
}

#[derive(Default)]
struct Results {
    run: usize,
    passed: usize,
    /// These inputs have no answer, and ran cleanly. They neither pass nor fail.
    unjudged: usize,
    first_failure: Option<(Case, Outcome)>,
    failures: Vec<usize>,
    clean_runs: Vec<Passed>,
    printed_anywhere: bool,
    caveats: Vec<Caveat>,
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
    let suite = Suite { programs, cases };
    suite.conclude(problem, suite.run_with_rows(schedule)?, schedule)
}

/// Works like `run` if a case fails. If none does, it only prints their rows.
pub fn until_failure(
    programs: &Programs,
    problem: &Problem,
    cases: &dyn Cases,
    schedule: Schedule,
) -> Result<Option<Conclusion>> {
    let suite = Suite { programs, cases };
    let results =
        Some(suite.run_with_rows(schedule)?).filter(|results| results.first_failure.is_some());
    results.map(|results| suite.conclude(problem, results, schedule)).transpose()
}

impl Suite<'_> {
    fn run_with_rows(&self, schedule: Schedule) -> Result<Results> {
        let names =
            (0..self.cases.count()).map(|index| escape(self.cases.name(index)).chars().count());
        let mut rows = Rows::new(names.max().unwrap_or(0));
        let results = self.run_each(schedule, &mut rows);
        rows.flush().and(results)
    }

    fn conclude(
        &self,
        problem: &Problem,
        results: Results,
        schedule: Schedule,
    ) -> Result<Conclusion> {
        let Suite { programs, cases } = *self;
        let conclusion = results.conclusion(programs, cases);
        if let Some(verdict) = results.stopped_by.filter(|_| results.run < cases.count()) {
            print::lines(&[print::suite::stopped_by(verdict)])?;
        }
        let mut hints: Vec<Hint> = Vec::new();
        if let Some((case, outcome)) = &results.first_failure {
            let is_blamed = !cases.has_answer(results.failures[0]) && outcome.has_wrong_output();
            programs.validate_reference(&mut Runner::new()?, is_blamed.then_some(case))?;
            let (later_failures, printed_elsewhere) =
                (&results.failures[1..], results.printed_anywhere);
            let origin = Origin::Suite { cases, later_failures, printed_elsewhere };
            hints =
                report::failure(&programs.attempt, problem, &Failure { case, outcome, origin })?;
        } else {
            programs.validate_reference(&mut Runner::new()?, None)?;
        }
        let hints =
            report::luck(&programs.attempt, cases, results.clean_runs, schedule.jobs, hints)?;
        Ok(conclusion.with_first_of(&hints))
    }

    fn run_each(&self, schedule: Schedule, rows: &mut Rows) -> Result<Results> {
        let (attempt, count) = (&self.programs.attempt, self.cases.count());
        let mut results = Results::default();
        while results.run < count && results.stopped_by.is_none() {
            // A checker is tested on the first cases that it accepts, which must not depend on timing.
            let end = if attempt.check.has_untested_checker() { results.run + 1 } else { count };
            let indices = results.run..end;
            let most_jobs = (attempt.limits.memory / LIMIT_FOR_EACH_JOB).max(1) as usize;
            let testers =
                (0..schedule.jobs.min(most_jobs).min(indices.len())).map(|_| Tester::new(attempt));
            let mut recorded: Result<()> = Ok(());
            in_order(self, testers.collect::<Result<_>>()?, indices, |index, tested| {
                recorded = tested.and_then(|(case, outcome)| {
                    rows.add(&case, &outcome)?;
                    if outcome.passed() && attempt.build_to_sanitize().is_some() {
                        results.clean_runs.push(Passed::new(index, &case, &outcome)?);
                    }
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

impl OrderedWork for Suite<'_> {
    type Worker = Tester;
    type Output = Result<(Case, Outcome)>;

    fn run(&self, tester: &mut Tester, index: usize) -> Self::Output {
        let mut case = self.cases.load(index)?;
        self.programs.answer(&mut tester.runner, &mut case)?;
        let outcome = tester.test(&case)?;
        Ok((case, outcome))
    }

    /// Programs that share a machine slow one another down, and a helper's timeout is an error.
    fn may_be_disturbed(&self, tested: &Self::Output) -> bool {
        !tested.as_ref().is_ok_and(|(_, outcome)| !outcome.run.is_late())
    }
}

impl Results {
    fn conclusion(&self, programs: &Programs, cases: &dyn Cases) -> Conclusion {
        let verdict =
            self.first_failure.as_ref().map_or(Verdict::Accepted, |(_, outcome)| outcome.verdict);
        let conclusion = match cases.count() - self.unjudged {
            0 => Conclusion::new(None, print::suite::NO_CRASH.into()),
            judged => Conclusion::new(verdict, print::suite::passed(self.passed, judged)),
        };
        let not_run = cases.count() - self.run;
        let lacks_answer =
            |&index: &usize| programs.reference.is_none() && !cases.has_answer(index);
        let unanswered = (0..cases.count()).filter(lacks_answer).count();
        conclusion
            .with((not_run > 0).then_some(Caveat::NotRun(not_run)))
            .with((unanswered > 0).then_some(Caveat::Unanswered(unanswered)))
            .with(cases.caveats())
            .with(self.caveats.clone())
    }

    fn add(&mut self, index: usize, case: Case, outcome: Outcome, schedule: Schedule) {
        self.run += 1;
        if matches!(outcome.verdict, Verdict::MemoryLimit | Verdict::OutputLimit) {
            self.wasted += outcome.run.measured.own_time();
        }
        if !schedule.runs_all && (outcome.run.is_late() || self.wasted > MOST_WASTED_TIME) {
            self.stopped_by = Some(outcome.verdict);
        }
        self.caveats.extend(case.caveat(outcome.passed()));
        self.printed_anywhere |= !outcome.output.is_blank();
        if outcome.passed() && case.answer.is_none() {
            self.unjudged += 1;
        } else if outcome.passed() {
            self.passed += 1;
        } else {
            self.first_failure.get_or_insert((case, outcome));
            self.failures.push(index);
        }
    }
}
