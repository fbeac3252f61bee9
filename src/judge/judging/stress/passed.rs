//! Concludes a search in which nothing failed, and says what was tried.

use super::fold::Fold;
use super::input_source::{InputSource, Review};
use super::search::so_far;
use super::tally::{Cost, Tally};
use super::trial::test_unanswered;
use crate::error::Result;
use crate::judging::check::Check;
use crate::judging::explain::faults;
use crate::judging::print;
use crate::judging::print::rows::{in_mib, in_milliseconds};
use crate::judging::run::{Attempt, Programs};
use crate::judging::values::{Caveat, Conclusion, Verdict};
use crate::runner::limits::Measured;
use crate::runner::run::Runner;
use crate::terminal::{grouped, plural};
use std::collections::hash_map::{Entry, HashMap};

const LARGEST_LEFT: &str =
    "There was no time for some of the largest inputs. Give more --seconds to try them.";

pub fn conclusion<S: InputSource>(
    programs: &Programs,
    source: &S,
    fold: &Fold<S::Form>,
    review: &Review,
) -> Result<Conclusion> {
    let tally = &fold.tally;
    programs.validate_reference(&mut Runner::new()?, None)?;
    let has_answers =
        tally.largest_compared.as_ref().is_some_and(|input| input.case.answer.is_some());
    let accepted = Conclusion::new(Verdict::Accepted, so_far(source, fold));
    let conclusion = match *programs.attempt.check {
        _ if has_answers => accepted,
        Check::Checker(_) => accepted.with([Caveat::CheckerAlone]),
        Check::Compare(_) => {
            Conclusion::new(None, format!("No crash on {}", plural(tally.compared, "random input")))
                .with([Caveat::NotCompared])
        }
    };
    let mut lines =
        if programs.reference.is_some() { what_was_compared(source, tally) } else { Vec::new() };
    lines.extend(costs(&programs.attempt, source, tally)?);
    lines.extend((source.plan().leans() && fold.largest_left > 0).then(|| LARGEST_LEFT.into()));
    lines.extend(review.remarks.iter().cloned());
    print::lines(&lines)?;
    let hints = Vec::from_iter(fold.sanitizer_gap.as_ref().map(faults::incomplete));
    print::hints(&hints)?;
    // More time does not help a generator that always prints the same.
    let left_out =
        if review.is_constant { Vec::new() } else { fold.caveats(source.plan().leans()) };
    Ok(conclusion.with(left_out).with(review.caveats.clone()).with_first_of(&hints))
}

fn what_was_compared<S: InputSource>(source: &S, tally: &Tally<S::Form>) -> Vec<String> {
    let (Some(compared), Some(largest)) = (&tally.largest_compared, &tally.heaviest[0]) else {
        return Vec::new();
    };
    let is_limited_by_numbers = tally.uncompared > 0 && compared.size[0] >= largest.input.size[0];
    let numbers = is_limited_by_numbers
        .then(|| format!(", with numbers up to {}", grouped(tally.largest_number)));
    let mut lines = vec![format!(
        "Outputs were compared up to {}{}.",
        source.describe(compared),
        numbers.unwrap_or_default()
    )];
    lines.extend((tally.uncompared > 0).then(|| {
        format!(
            "Another {} {} too large for the reference, and judged only on crashes, time and memory.",
            plural(tally.uncompared, "input"),
            if tally.uncompared == 1 { "was" } else { "were" }
        )
    }));
    lines
}

fn costs<S: InputSource>(
    attempt: &Attempt,
    source: &S,
    tally: &Tally<S::Form>,
) -> Result<Option<String>> {
    let [Some(largest), ..] = &tally.heaviest else { return Ok(None) };
    let mut figures: HashMap<u64, Measured> = HashMap::new();
    for Cost { input, measured } in tally.heaviest.iter().flatten() {
        if let Entry::Vacant(entry) = figures.entry(input.digest) {
            entry.insert(match measured.was_forked {
                true => test_unanswered(attempt, &mut Runner::new()?, &input.case)?.run.measured,
                false => measured.clone(),
            });
        }
    }
    let most = figures.values().fold(Measured::default(), |most, one| Measured {
        cpu: most.cpu.max(one.cpu),
        memory: most.memory.max(one.memory),
        ..most
    });
    let in_words = |measured: &Measured| {
        format!("{} ms and {:.1} MiB", in_milliseconds(measured.cpu), in_mib(measured.memory))
    };
    Ok(Some(format!(
        "Your program took at most {} on one input. The largest, {}, took {}.",
        in_words(&most),
        source.describe(&largest.input),
        in_words(&figures[&largest.input.digest])
    )))
}
