//! Tries one input: gets its answer, tests the attempt, and looks for faults. Nothing here decides what
//! that means for the search.

use super::input::Input;
use crate::error::{Error, Result};
use crate::judging::check::Check;
use crate::judging::run::reference::{Answer, Distrust, Missing};
use crate::judging::run::sanitized::{RUN_TIME, Reason, SLOWEST_INPUT, Search};
use crate::judging::run::{Attempt, Programs};
use crate::judging::values::{Case, Outcome};
use crate::runner::run::Runner;
use std::time::Duration;

/// This says how much to spend on an input.
#[derive(Clone, Copy)]
pub struct Effort {
    pub asks_reference: bool,
    /// Without a limit, the reference gets all its time.
    pub reference_time: Option<Duration>,
    pub is_sanitized: bool,
}

pub struct Trial<Form> {
    /// The case has the reference's output, if there is one.
    pub input: Input<Form>,
    pub reply: Reply,
    pub finding: Finding,
}

/// This is what came of the reference.
pub enum Reply {
    /// The input came with its answer, or a checker judges the output alone.
    NotNeeded,
    /// Nothing can judge any output.
    NoReference,
    NotAsked,
    Answered(Duration),
    Missing(Missing),
}

pub enum Finding {
    /// The sanitized build gives its search, if it was run.
    Passed(Outcome, Option<Search>),
    Failed {
        outcome: Outcome,
        is_verified: bool,
    },
    /// The outputs differ, and the reference's cannot be trusted.
    Disputed(Outcome, Distrust),
    CheckerFailed(Error),
}

impl Finding {
    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Finding::Passed(outcome, _)
            | Finding::Failed { outcome, .. }
            | Finding::Disputed(outcome, _) => Some(outcome),
            Finding::CheckerFailed(_) => None,
        }
    }
}

pub fn try_input<Form>(
    programs: &Programs,
    runner: &mut Runner,
    mut input: Input<Form>,
    effort: Effort,
) -> Result<Trial<Form>> {
    let (attempt, case) = (&programs.attempt, &mut input.case);
    let mut reply = ask_reference(programs, runner, case, effort);
    let outcome = match reply {
        Reply::NotAsked | Reply::Missing(_) => test_unanswered(attempt, runner, case)?,
        _ => match attempt.test(runner, attempt.limits, case) {
            Err(error) if matches!(*attempt.check, Check::Checker(_)) => {
                return Ok(Trial { input, reply, finding: Finding::CheckerFailed(error) });
            }
            outcome => outcome?,
        },
    };
    let rests_on_reference = outcome.has_wrong_output() && case.answer.is_some();
    let finding = match programs.reference.as_ref().filter(|_| rests_on_reference) {
        Some(reference) => match reference.verify(runner, case)? {
            Answer::Verified(_) => Finding::Failed { outcome, is_verified: true },
            Answer::Unverified(Distrust::NotSanitized(_)) => {
                Finding::Failed { outcome, is_verified: false }
            }
            Answer::Unverified(distrust) => Finding::Disputed(outcome, distrust),
            Answer::Missing(missing) => {
                (case.answer, reply) = (None, Reply::Missing(missing));
                passed(attempt, runner, case, outcome.taken_as_passed(), effort)
            }
        },
        None if outcome.passed() => passed(attempt, runner, case, outcome, effort),
        None => Finding::Failed { outcome, is_verified: false },
    };
    Ok(Trial { input, reply, finding })
}

fn ask_reference(
    programs: &Programs,
    runner: &mut Runner,
    case: &mut Case,
    effort: Effort,
) -> Reply {
    let Some(reference) = &programs.reference else {
        let has_checker = matches!(*programs.attempt.check, Check::Checker(_));
        return if has_checker || case.answer.is_some() {
            Reply::NotNeeded
        } else {
            Reply::NoReference
        };
    };
    case.answer = None;
    if !effort.asks_reference {
        return Reply::NotAsked;
    }
    let before = runner.time_used();
    match reference.output(runner, case, effort.reference_time) {
        Ok(output) => {
            case.answer = Some(output);
            Reply::Answered(runner.time_used() - before)
        }
        Err(missing) => Reply::Missing(missing),
    }
}

/// An input that is too large for the reference may be too large for a checker too.
pub fn test_unanswered(attempt: &Attempt, runner: &mut Runner, case: &Case) -> Result<Outcome> {
    attempt.with_any_output().test(runner, attempt.limits, &Case { answer: None, ..case.clone() })
}

fn passed(
    attempt: &Attempt,
    runner: &mut Runner,
    case: &Case,
    outcome: Outcome,
    effort: Effort,
) -> Finding {
    let is_searched = effort.is_sanitized
        && attempt.build_to_sanitize().is_some_and(|built| !built.is_sanitized());
    let search = is_searched.then(|| match outcome.run.measured.own_time() > SLOWEST_INPUT {
        true => Search::Incomplete(Reason::OutOfTime),
        false => attempt.search_for_faults(runner, case, outcome.verdict, RUN_TIME),
    });
    Finding::Passed(outcome, search)
}
