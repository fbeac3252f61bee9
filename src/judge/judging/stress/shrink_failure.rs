//! Makes a failing input as small as its source can, and checks that the failure can be trusted.

use super::input::{FailingInput, HelperFailure};
use super::input_source::InputSource;
use super::smallest::Shrinker;
use crate::error::{Error, Result};
use crate::judging::run::sanitized::Fault;
use crate::judging::run::{Attempt, Reruns};
use crate::judging::values::{Case, Verdict};
use crate::runner::run::Runner;
use crate::terminal::progress::status;
use std::time::Duration;

/// Shrinking may take this much of the programs' own time.
const SHRINK_TIME: Duration = Duration::from_secs(20);
/// A fault that left the verdict alone is worth less waiting.
const FAULT_SHRINK_TIME: Duration = Duration::from_secs(3);
/// So many further inputs are tried for one that exceeds a limit by far.
const TURNS_FOR_A_CLEAR_FAILURE: u64 = 50;

const ONLY_LARGE: &str = "The generator printed only large inputs. For a small one, make its sizes small, such as n from 1 to 10.";
const OUT_OF_TIME: &str = "The time for this ran out, so a smaller one may exist.";
const BORDERLINE: &str = "It only just exceeds the limit, so it may not fail every time.";

pub struct Shrunk<Form> {
    pub smallest: FailingInput<Form>,
    /// These lines say how the shrinking went.
    pub remarks: Vec<String>,
}

/// `found` failed on this `turn` of the search. `on_smaller` sees it, and each input that replaces it.
pub fn shrink_failure<S: InputSource>(
    attempt: &Attempt,
    source: &S,
    turn: u64,
    found: FailingInput<S::Form>,
    on_smaller: &dyn Fn(&FailingInput<S::Form>),
) -> Result<std::result::Result<Shrunk<S::Form>, Box<HelperFailure>>> {
    on_smaller(&found);
    let mut runner = Runner::new()?;
    if let Err(error) = source.validate(&mut runner, Some(&found)) {
        return Ok(Err(distrusted(found, error)));
    }
    status("Making the failing input smaller; Ctrl-C keeps the best so far");
    let mut reruns = Reruns::new(attempt, SHRINK_TIME)?;
    let mut shrinker = Shrinker::new(&mut reruns, found, on_smaller);
    let is_clear = find_clear_failure(source, turn, &mut shrinker);
    let first = source.describe(&shrinker.smallest.input);
    source.shrink(&mut shrinker);
    let Shrinker { smallest, has_improved, is_size_fixed, .. } = shrinker;
    // A reference may be sound on the first input, and not on the small one.
    if let Some(Err(error)) = has_improved.then(|| source.validate(&mut runner, Some(&smallest))) {
        return Ok(Err(distrusted(smallest, error)));
    }
    let size = source.describe(&smallest.input);
    let mut remarks = vec![if size != first && source.is_shrunk(&smallest.input) {
        format!("Your program failed on {first}, which was shrunk to {size}.")
    } else if size == first && is_size_fixed {
        format!("Your program fails on {size}. That size did not fall with shrinking.")
    } else {
        format!(
            "Your program fails on {size}. It is the smallest of the failing inputs that were tried."
        )
    }];
    remarks.extend(is_size_fixed.then(|| ONLY_LARGE.into()));
    remarks.extend(reruns.is_spent().then(|| OUT_OF_TIME.into()));
    remarks.extend((!is_clear && !has_improved).then(|| BORDERLINE.into()));
    remarks.extend(source.remarks(true));
    Ok(Ok(Shrunk { smallest, remarks }))
}

/// Makes an input smaller on which the `sanitized` attempt `found` a fault.
pub fn shrink_fault<S: InputSource>(
    attempt: &Attempt,
    fault: &Fault,
    source: &S,
    found: FailingInput<S::Form>,
) -> Result<FailingInput<S::Form>> {
    status("Looking for a smaller input with that fault");
    let mut reruns = Reruns::for_the_same_fault(attempt, fault, FAULT_SHRINK_TIME)?;
    let mut shrinker = Shrinker::new(&mut reruns, found, &|_| {});
    source.shrink(&mut shrinker);
    Ok(shrinker.smallest)
}

/// The answer is dropped, since the reference that gave it is in doubt.
fn distrusted<Form>(found: FailingInput<Form>, error: Error) -> Box<HelperFailure> {
    HelperFailure { case: Case { answer: None, ..found.input.case }, error }.into()
}

/// An input that only just exceeds a limit gives way to a later one that exceeds it by far.
fn find_clear_failure<S: InputSource>(
    source: &S,
    turn: u64,
    shrinker: &mut Shrinker<S::Form>,
) -> bool {
    let first = &shrinker.smallest;
    if !matches!(first.outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        || shrinker.reruns.fails_clearly(&first.outcome, &first.input.case).is_some()
    {
        return true;
    }
    (1..=TURNS_FOR_A_CLEAR_FAILURE).any(|step| {
        let is_spent = shrinker.reruns.is_spent();
        let mut draw = || {
            let mut input = source.draw(turn + step, shrinker.reruns.runner()).ok()??;
            source.answer(shrinker.reruns.runner(), &mut input).ok()?;
            source.doubt(&input).is_none().then_some(input)
        };
        !is_spent && draw().is_some_and(|input| shrinker.restart_from(input))
    })
}
