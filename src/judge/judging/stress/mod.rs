//! `judge stress`: one loop over a source of inputs, which can also offer smaller ones.

mod draws;
pub mod generator;
mod search;

pub use search::{
    Found, Input, InputSource, Search, Shrinker, cores, in_parallel, say_stopped_early,
};

use super::attempt::{Attempt, Conclusion};
use super::problem::{Failure, Origin, Problem};
use super::verdict::Verdict;
use super::{cases::save, leads};
use crate::error::Result;
use crate::report::progress::status;
use crate::report::{escape, say};
use crate::runner::host::on_interrupt;
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(5);

pub struct Plan {
    pub seed: u64,
    pub time: Option<Duration>,
    /// Every input, in order, and not random ones.
    pub exhaustive: bool,
    pub save_in: Option<PathBuf>,
}

pub fn search<S: InputSource>(
    attempt: &Attempt,
    source: &S,
    plan: &Plan,
) -> Result<Search<S::Form>> {
    say(format!("seed {}", plan.seed))?;
    search::at_random(attempt, source, plan.time.unwrap_or(DEFAULT_TIME))
}

/// Shrinks, saves and reports the failing input, if the search found one.
pub fn conclude<S: InputSource>(
    attempt: &Attempt,
    problem: &Problem,
    source: &S,
    plan: &Plan,
    search: Search<S::Form>,
) -> Result<Conclusion> {
    on_interrupt(|| status(""));
    status("");
    let (found, others_passed) = match search {
        Search::Failed { found, others_passed } => (found, others_passed),
        Search::Passed(summary) => {
            source.remarks().iter().try_for_each(say)?;
            return Ok(Conclusion { verdict: Verdict::Accepted, summary });
        }
    };
    status("Shrinking a failing input");
    let mut shrinker = Shrinker::new(attempt.tester()?, *found);
    source.shrink(&mut shrinker)?;
    status("");
    let unfinished = if shrinker.is_out_of_time() { " before time ran out" } else { "" };
    let Shrinker { mut tester, smallest: Found { input, outcome }, .. } = shrinker;
    let size = source.describe(&input);
    say(format!("A failing input was shrunk to {size}{unfinished}."))?;
    source.remarks().iter().try_for_each(say)?;
    // Saved before the slower explanation, but a folder that refuses must not cost the report.
    let saved = plan.save_in.as_ref().map(|folder| save::under_free_number(folder, &input.case));
    let failure = Failure { case: input.case, outcome, origin: Origin::Stress { others_passed } };
    leads::show(&mut tester, problem, &failure)?;
    if let Some(path) = saved.transpose()? {
        say(format!("\nSaved as {} and .out", escape(path.as_os_str().as_encoded_bytes())))?;
        if failure.case.answer.is_none() {
            say("With no reference the .out is empty: put the right answer there.")?;
        }
    }
    Ok(Conclusion { verdict: failure.outcome.verdict, summary: format!("on {size}") })
}
