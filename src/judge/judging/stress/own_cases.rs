//! Tries the attempt and the reference on the source's own cases, before any random input.

use crate::error::{Result, fail};
use crate::judging::print;
use crate::judging::problem::Problem;
use crate::judging::run::reference::{Answer, Missing};
use crate::judging::run::{Programs, Reference};
use crate::judging::test::suite::{self, Schedule};
use crate::judging::values::{Case, Cases, Conclusion, Doubt, Verdict};
use crate::runner::run::Runner;
use crate::terminal::{escape, plural};
use std::time::Duration;

/// The reference begins no further case after this much of its own time, and gets as long for one.
const TRIAL_TIME: Duration = Duration::from_secs(1);

/// Gives the conclusion of `judge test`, if the attempt fails a case.
pub fn try_own_cases(
    programs: &Programs,
    problem: &Problem,
    cases: &dyn Cases,
) -> Result<Option<Conclusion>> {
    let alone = Programs { attempt: programs.attempt.clone(), generator: None, reference: None };
    let failure = suite::until_failure(&alone, problem, cases, Schedule::for_a_source())?;
    let tried = programs
        .reference
        .iter()
        .try_for_each(|reference| try_reference(programs, reference, cases));
    match (failure, tried) {
        // The case's answer may be what is wrong.
        (Some(mut conclusion), Err(error)) => {
            conclusion.remarks.push("\nThe reference does not pass your cases either:".into());
            conclusion.remarks.extend(error.message().lines().map(escape));
            Ok(Some(conclusion))
        }
        (failure, tried) => tried.map(|()| failure),
    }
}

/// The smallest cases come first, and the first that is too large for the reference ends the trial.
fn try_reference(programs: &Programs, reference: &Reference, cases: &dyn Cases) -> Result<()> {
    let mut answered: Vec<usize> =
        (0..cases.count()).filter(|&index| cases.has_answer(index)).collect();
    answered.sort_by_cached_key(|&index| {
        cases.path(index).and_then(|path| Some(path.metadata().ok()?.len()))
    });
    let mut runner = Runner::new()?;
    for (tried, &index) in answered.iter().enumerate() {
        let case = cases.load(index)?;
        // What a wrong program wrote says nothing about the reference.
        if matches!(case.doubt, Some(Doubt::OwnOutput(_))) {
            continue;
        }
        if runner.time_used() >= TRIAL_TIME
            || !is_within_reach(programs, reference, &mut runner, &case)?
        {
            let rest = plural((answered.len() - tried) as u64, "case");
            return print::lines(&[format!(
                "The reference was not tried on the {rest} of yours with the largest input."
            )]);
        }
    }
    Ok(())
}

/// Fails if the reference is made for the case, and gives another answer.
fn is_within_reach(
    programs: &Programs,
    reference: &Reference,
    runner: &mut Runner,
    case: &Case,
) -> Result<bool> {
    let output = match reference.output(runner, case, Some(TRIAL_TIME)) {
        Ok(output) => output,
        Err(Missing::TooLarge(_)) => return Ok(false),
        Err(Missing::Crashed(error)) => return Err(error),
    };
    if programs.attempt.check.check(runner, case, &output)?.verdict == Verdict::Accepted {
        return Ok(true);
    }
    if let Answer::Missing(_) =
        reference.verify(runner, &Case { answer: Some(output), ..case.clone() })?
    {
        return Ok(false);
    }
    fail(format!(
        "{} fails the case {}, so either it or that case's answer is wrong.\n\
         Mend the reference, or correct the answer to {}",
        reference.title(),
        case.name,
        case.path.clone().unwrap_or_default().display()
    ))
}
