//! Tries the reference on the source's own cases, before its answers are trusted in a search.

use crate::error::{Result, fail};
use crate::judging::print;
use crate::judging::run::Programs;
use crate::judging::values::{Cases, Doubt};
use crate::runner::run::Runner;
use crate::terminal::plural;
use std::time::Duration;

/// No further case is begun after this much of the programs' own time.
const TRIAL_TIME: Duration = Duration::from_secs(1);

/// The smallest cases come first, and the first that is too large for the reference ends the trial.
pub fn try_reference(programs: &Programs, cases: &dyn Cases) -> Result<()> {
    let Some(reference) = &programs.reference else { return Ok(()) };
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
        let has_time = runner.time_used() < TRIAL_TIME;
        match if has_time { reference.agrees_with(&mut runner, &case)? } else { None } {
            Some(true) => {}
            Some(false) => {
                return fail(format!(
                    "{} fails the case {}, so either it or that case's answer is wrong.\n\
                     Mend the reference, or correct the answer to {}",
                    reference.title(),
                    case.name,
                    case.path.unwrap_or_default().display()
                ));
            }
            None => {
                let rest = plural((answered.len() - tried) as u64, "case");
                return print::lines(&[format!(
                    "The reference was not tried on the {rest} of yours with the largest input."
                )]);
            }
        }
    }
    Ok(())
}
