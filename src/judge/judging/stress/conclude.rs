//! Runs a search, and says what its ending means.

use super::failure::Reporter;
use super::fold::Ending;
use super::input::Found;
use super::input_source::InputSource;
use super::options::Options;
use super::passed;
use super::search::search;
use crate::error::{Error, Result};
use crate::judging::print;
use crate::judging::problem::Problem;
use crate::judging::run::Programs;
use crate::judging::run::reference::{Answer, Distrust};
use crate::judging::values::Conclusion;
use crate::runner::run::Runner;

pub fn run<S: InputSource>(
    programs: &Programs,
    problem: &Problem,
    source: &S,
    options: &Options,
) -> Result<Conclusion> {
    print::lines(&[format!("seed {}", options.seed)])?;
    let mut fold = search(programs, source, options.time)?;
    let ending = match fold.ending.take() {
        None | Some(Ending::Lucky(..)) if fold.tally.compared == 0 => {
            Some(fold.first_miss.take().ok_or_else(|| {
                fold.first_drop
                    .take()
                    .unwrap_or(Error::Message("the generator gave no input".into()))
            })?)
        }
        ending => ending,
    };
    let has_failure = !matches!(ending, None | Some(Ending::Lucky(..)));
    let reporter = Reporter {
        review: source.review(&fold.tally, has_failure)?,
        others_passed: fold.tally.different() > 0,
        reference_time: fold.reach.time(),
        ..Reporter::new(programs, problem, source, &options.saving)
    };
    match ending {
        None => passed::conclusion(programs, source, &fold, &reporter.review),
        Some(Ending::Lucky(found, fault)) => reporter.luck(
            passed::conclusion(programs, source, &fold, &reporter.review)?,
            found,
            fault,
        ),
        Some(Ending::Failed(found, fault)) => reporter.failure(found, fault),
        Some(Ending::Disputed(found, distrust)) => settle(&reporter, found, distrust),
        Some(Ending::Unanswered(found, missing)) => reporter.unanswered(found, missing),
        Some(Ending::CheckerFailed(input, error)) => reporter.checker_failure(input, error),
    }
}

/// What was held against all the reference's answers may have been cleared by later ones.
fn settle<S: InputSource>(
    reporter: &Reporter<S>,
    found: Found<S::Form>,
    distrust: Distrust,
) -> Result<Conclusion> {
    let Some(reference) = &reporter.programs.reference else {
        return reporter.failure(found, None);
    };
    let answer = match distrust {
        Distrust::Silent | Distrust::IgnoresInput => {
            reference.verify(&mut Runner::new()?, &found.input.case)?
        }
        _ => Answer::Unverified(distrust),
    };
    match answer {
        Answer::Verified(_) => reporter.failure(Found { is_verified: true, ..found }, None),
        Answer::Unverified(Distrust::NotSanitized(_)) => reporter.failure(found, None),
        Answer::Unverified(distrust) => reporter.dispute(reference, found, &distrust),
        Answer::Missing(missing) => reporter.unanswered(found, missing),
    }
}
