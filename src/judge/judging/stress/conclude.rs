//! Ends a search: shrinks, keeps and reports the failing input, if there is one.

use super::saving::save_failing_input;
use super::search::{Search, Stop};
use super::{Found, InputSource, Plan, Shrinker};
use crate::error::{Error, Result};
use crate::judging::attempt::Attempt;
use crate::judging::case::Case;
use crate::judging::conclusion::Conclusion;
use crate::judging::failure::{Failure, Origin};
use crate::judging::print::{self, failure};
use crate::judging::problem::Problem;
use crate::judging::reruns::Reruns;
use crate::judging::verdict::Verdict;
use crate::report::progress::status;
use crate::report::{say, say_all};
use crate::runner::host::on_interrupt;
use crate::runner::run::Runner;
use std::time::Duration;

/// Of the programs' own time.
const SHRINK_TIME: Duration = Duration::from_secs(20);
/// How many further inputs are tried for one that passes a limit by far.
const TURNS_FOR_A_CLEAR_FAILURE: u64 = 50;

pub fn conclude<S: InputSource>(
    attempt: &Attempt,
    problem: &Problem,
    source: &S,
    plan: &Plan,
    search: Search<S::Form>,
) -> Result<Conclusion> {
    match search {
        Search::Passed(summary) => {
            source.validate(&mut Runner::new()?, None)?;
            say_all(source.remarks())?;
            Ok(Conclusion::new(Verdict::Accepted, summary))
        }
        Search::Stopped { stop: Stop::HelperFailed(case, error), .. } => {
            report_helper_error(&case, plan, error)
        }
        Search::Stopped { stop: Stop::Failed(found), turn } => {
            Inquest { attempt, problem, source, plan, turn }.hold(*found)
        }
    }
}

/// A helper failed on this input, and the user needs it to find out why.
fn report_helper_error(case: &Case, plan: &Plan, error: Error) -> Result<Conclusion> {
    on_interrupt(|| status(""));
    status("");
    say("")?;
    say_all(failure::input(case, failure::NEW_INPUT_LINES))?;
    // No answer can be trusted here.
    let _ =
        save_failing_input(&Case { answer: None, ..case.clone() }, plan.save_in.as_deref()).print();
    Err(error)
}

/// All that follows once the search has found a failing input.
struct Inquest<'a, S> {
    attempt: &'a Attempt,
    problem: &'a Problem,
    source: &'a S,
    plan: &'a Plan,
    /// That of the search.
    turn: u64,
}

impl<S: InputSource> Inquest<'_, S> {
    fn hold(&self, found: Found<S::Form>) -> Result<Conclusion> {
        let on_smaller = |found: &Found<S::Form>| self.report_if_interrupted(found);
        on_smaller(&found);
        let mut runner = Runner::new()?;
        if let Err(error) = self.source.validate(&mut runner, Some(&found)) {
            return report_helper_error(&found.input.case, self.plan, error);
        }
        status("Making the failing input smaller");
        let mut shrinker =
            Shrinker::new(Reruns::new(self.attempt, SHRINK_TIME)?, found, &on_smaller);
        let is_clear = self.find_clear_failure(&mut shrinker);
        let first_size = self.source.describe(&shrinker.smallest.input);
        self.source.shrink(&mut shrinker);
        let Shrinker { reruns, smallest, has_improved, .. } = shrinker;
        if let Some(Err(error)) =
            has_improved.then(|| self.source.validate(&mut runner, Some(&smallest)))
        {
            return report_helper_error(&smallest.input.case, self.plan, error);
        }
        status("");
        let size = self.source.describe(&smallest.input);
        let mut remarks = vec![if size == first_size {
            format!("Your program fails on {size}. No smaller input was found.")
        } else {
            format!("Your program failed on {first_size}, which was shrunk to {size}.")
        }];
        if reruns.is_spent() {
            remarks.push("The time for this ran out, so a smaller one may exist.".into());
        }
        if !is_clear && !has_improved {
            remarks.push("It only just passes the limit, so it may not fail every time.".into());
        }
        say_all(remarks.iter().chain(&self.source.remarks()))?;
        self.report(&smallest)
    }

    /// An input that only just passes a limit gives way to a later one that passes it by far.
    fn find_clear_failure(&self, shrinker: &mut Shrinker<S::Form>) -> bool {
        let first = &shrinker.smallest;
        if !matches!(first.outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            || shrinker.reruns.fails_clearly(&first.outcome, &first.input.case).is_some()
        {
            return true;
        }
        (1..=TURNS_FOR_A_CLEAR_FAILURE).any(|step| {
            let is_spent = shrinker.reruns.is_spent();
            let mut draw = || {
                let mut input =
                    self.source.draw(self.turn + step, shrinker.reruns.runner()).ok()?;
                self.source.answer(shrinker.reruns.runner(), &mut input.case).ok().map(|()| input)
            };
            !is_spent && draw().is_some_and(|input| shrinker.restart_from(input))
        })
    }

    fn report(&self, found: &Found<S::Form>) -> Result<Conclusion> {
        // Kept before the slower explanation, but a folder that refuses must not cost the report.
        on_interrupt(|| status(""));
        let saved = save_failing_input(&found.input.case, self.plan.save_in.as_deref());
        let (also_saved, conclusion) = (saved.clone(), self.conclusion(found));
        on_interrupt(move || {
            status("");
            let _ = also_saved.print().and_then(|()| print::last_line(&conclusion));
        });
        failure::report(self.attempt, self.problem, &self.failure(found))?;
        on_interrupt(|| status(""));
        saved.print()?;
        Ok(self.conclusion(found))
    }

    /// No program can be run after an interrupt, so the report is made beforehand.
    fn report_if_interrupted(&self, found: &Found<S::Form>) {
        let lines =
            failure::lines(self.attempt, self.problem, &self.failure(found)).unwrap_or_default();
        let (case, conclusion) = (found.input.case.clone(), self.conclusion(found));
        let save_in = self.plan.save_in.clone();
        on_interrupt(move || {
            status("");
            let saved = save_failing_input(&case, save_in.as_deref());
            let _ = say("\nStopped early: this is the smallest failing input so far.")
                .and_then(|()| say_all(&lines))
                .and_then(|()| saved.print())
                .and_then(|()| print::last_line(&conclusion));
        });
    }

    fn failure<'a>(&self, found: &'a Found<S::Form>) -> Failure<'a> {
        let origin = Origin::Stress { others_passed: self.turn > 0 };
        Failure { case: &found.input.case, outcome: &found.outcome, origin }
    }

    fn conclusion(&self, found: &Found<S::Form>) -> Conclusion {
        Conclusion::new(found.outcome.verdict, format!("on {}", self.source.describe(&found.input)))
    }
}
