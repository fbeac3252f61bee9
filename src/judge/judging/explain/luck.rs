//! Looks for the faults that a program got away with, by running its sanitized build on the cases
//! that passed.

use super::faults;
use crate::error::Result;
use crate::judging::run::sanitized::{Fault, OrTrouble, in_words};
use crate::judging::run::{Attempt, Tester};
use crate::judging::values::{Case, Cases, Hint, Outcome};
use crate::parallel::parallel_map;
use crate::store::{self, EntryKind};
use crate::terminal::escape;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// A worker begins no further run once its runs have taken this long.
const SEARCH_TIME: Duration = Duration::from_millis(500);
/// A case that takes the plain build longer would hardly end in the time of a sanitized run.
const SLOWEST_CASE: Duration = Duration::from_millis(500);
const OUT_OF_TIME: &str =
    "The sanitized build had no time for some cases. Add --sanitize to run it on all.";

/// This is what is kept of a case that passed.
pub struct Passed {
    bytes: u64,
    index: usize,
    digest: u64,
    is_slow: bool,
}

impl Passed {
    pub fn new(index: usize, case: &Case, outcome: &Outcome) -> Result<Passed> {
        let is_slow = outcome.run.measured.own_time() > SLOWEST_CASE;
        Ok(Passed { bytes: case.input.len(), index, digest: case.input.digest()?, is_slow })
    }
}

#[derive(Default)]
struct Found {
    faults: Vec<(usize, Fault)>,
    finished_runs: usize,
}

/// `jobs` cases may run side by side.
pub fn hints(
    attempt: &Attempt,
    cases: &dyn Cases,
    mut passed: Vec<Passed>,
    jobs: usize,
) -> Vec<Hint> {
    let Some(built) = attempt.build_to_sanitize() else { return Vec::new() };
    // Under `--sanitize`, every case has been run with sanitizers already.
    let remark = |is_complete: bool| {
        Vec::from_iter((!is_complete && !built.is_sanitized()).then(|| Hint::new(OUT_OF_TIME)))
    };
    passed.sort_by_key(|case| (case.bytes, case.index));
    // The same build need not be searched again on the same inputs.
    let digests: Vec<u64> = passed.iter().map(|case| case.digest).collect();
    let files = attempt.files.as_ref().map(|files| (&files.input, &files.output));
    let marker = |is_complete: bool| {
        Some(store::key_of((built.artifact.identity?, &digests, files, is_complete)))
    };
    let was_clean = |&is_complete: &bool| {
        marker(is_complete).is_some_and(|key| store::has(EntryKind::Marker, key))
    };
    if let Some(is_complete) = [true, false].into_iter().find(was_clean) {
        return remark(is_complete);
    }
    let found = match search(attempt, cases, &passed, jobs) {
        Ok(found) => found,
        Err(trouble) => return vec![faults::not_sanitized(&trouble)],
    };
    let is_complete = found.finished_runs == passed.len();
    if found.faults.is_empty() {
        marker(is_complete).into_iter().for_each(store::mark);
        return remark(is_complete);
    }
    let hint = |fault: &Fault| {
        let mut hint = faults::hint(built, fault, false);
        hint.text.extend(
            (cases.count() > 1)
                .then(|| format!("\n  (on {}, which passed)", escape(&fault.case.name))),
        );
        hint
    };
    faults::ranked(found.faults.into_iter().map(|(_, fault)| fault).collect())
        .iter()
        .map(hint)
        .collect()
}

fn search(
    attempt: &Attempt,
    cases: &dyn Cases,
    passed: &[Passed],
    jobs: usize,
) -> OrTrouble<Found> {
    let quick: Vec<&Passed> = passed.iter().filter(|case| !case.is_slow).collect();
    let mut all = Found::default();
    if quick.is_empty() {
        return Ok(all);
    }
    let Some(sanitized) = attempt.sanitized()? else { return Ok(all) };
    let next = AtomicUsize::new(0);
    let work = |_: &()| -> OrTrouble<Found> {
        let mut tester = in_words(Tester::new(&sanitized))?;
        let mut found = Found::default();
        while tester.runner.time_used() < SEARCH_TIME {
            let turn = next.fetch_add(1, Relaxed);
            let Some(case) = quick.get(turn) else { break };
            let case = in_words(cases.load(case.index))?;
            let run = tester.run_for_faults(&case)?.run;
            found.finished_runs += usize::from(run.overrun().is_none());
            let faults = sanitized.lucky_faults_in(&case, &run);
            found.faults.extend(faults.into_iter().map(|fault| (turn, fault)));
        }
        Ok(found)
    };
    for found in in_words(parallel_map(&vec![(); jobs.min(quick.len())], work))? {
        let found = found?;
        all.faults.extend(found.faults);
        all.finished_runs += found.finished_runs;
    }
    all.faults.sort_by_key(|&(turn, _)| turn);
    Ok(all)
}
