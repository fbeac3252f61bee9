//! Looks for the faults that a program got away with, by running its sanitized build on the cases
//! that passed.

use super::faults;
use crate::error::Result;
use crate::judging::run::Attempt;
use crate::judging::run::sanitized::{Fault, RUN_TIME, Reason, SLOWEST_INPUT, Search};
use crate::judging::values::{Case, Cases, Hint, Outcome, Verdict};
use crate::parallel::parallel_map;
use crate::runner::run::Runner;
use crate::store;
use crate::terminal::escape;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// A worker begins no further run once its runs have taken this long.
const SEARCH_TIME: Duration = Duration::from_millis(500);

/// This is what is kept of a case that passed.
pub struct Passed {
    bytes: u64,
    index: usize,
    digest: u64,
    is_slow: bool,
}

impl Passed {
    pub fn new(index: usize, case: &Case, outcome: &Outcome) -> Result<Passed> {
        let is_slow = outcome.run.measured.own_time() > SLOWEST_INPUT;
        Ok(Passed { bytes: case.input.len(), index, digest: case.input.digest()?, is_slow })
    }
}

/// `jobs` cases may run side by side.
pub fn hints(
    attempt: &Attempt,
    cases: &dyn Cases,
    mut passed: Vec<Passed>,
    jobs: usize,
) -> Result<Vec<Hint>> {
    let Some(built) = attempt.build_to_sanitize() else { return Ok(Vec::new()) };
    // The same build need not be searched again on an input on which it was clean.
    let files = attempt.files.as_ref().map(|files| (&files.input, &files.output));
    let key = built.artifact.identity.map(|identity| store::key_of((identity, files)));
    let mut clean: BTreeSet<u64> = key.map(store::recall).unwrap_or_default();
    passed.retain(|case| !clean.contains(&case.digest));
    passed.sort_by_key(|case| (case.bytes, case.index));

    let searches = search(attempt, cases, &passed, jobs)?;
    let mut found: Vec<Fault> = Vec::new();
    let mut reasons =
        BTreeSet::from_iter((searches.len() < passed.len()).then_some(Reason::OutOfTime));
    let known_clean = clean.len();
    for (case, search) in searches {
        match search {
            Search::Clean(_) => drop(clean.insert(case.digest)),
            Search::Faults(faults) => found.extend(faults),
            Search::Incomplete(reason) => drop(reasons.insert(reason)),
        }
    }
    if let Some(key) = key.filter(|_| clean.len() > known_clean) {
        store::remember(key, &clean);
    }
    // Under `--sanitize`, every case has been run with sanitizers already.
    if found.is_empty() && !built.is_sanitized() {
        return Ok(Vec::from_iter(reasons.first().map(faults::incomplete)));
    }
    let hint = |fault: &Fault| {
        let mut hint = faults::hint(built, fault, false);
        hint.text.extend(
            (cases.count() > 1)
                .then(|| format!("\n  (on {}, which passed)", escape(&fault.case.name))),
        );
        hint
    };
    Ok(faults::ranked(found).iter().map(hint).collect())
}

/// Gives the results in the order of `passed`, for as many cases as there is time for.
fn search<'a>(
    attempt: &Attempt,
    cases: &dyn Cases,
    passed: &'a [Passed],
    jobs: usize,
) -> Result<Vec<(&'a Passed, Search)>> {
    let quick: Vec<&Passed> = passed.iter().filter(|case| !case.is_slow).collect();
    let next = AtomicUsize::new(0);
    let work = |_: &()| -> Result<Vec<(&Passed, Search)>> {
        let mut runner = Runner::new()?;
        let mut searches: Vec<(&Passed, Search)> = Vec::new();
        while runner.time_used() < SEARCH_TIME {
            let Some(&passed) = quick.get(next.fetch_add(1, Relaxed)) else { break };
            let case = cases.load(passed.index)?;
            let search = attempt.search_for_faults(&mut runner, &case, Verdict::Accepted, RUN_TIME);
            searches.push((passed, search));
        }
        Ok(searches)
    };
    let mut all: Vec<(&Passed, Search)> = Vec::new();
    for searches in parallel_map(&vec![(); jobs.min(quick.len())], work)? {
        all.extend(searches?);
    }
    all.sort_by_key(|(case, _)| (case.bytes, case.index));
    Ok(all)
}
