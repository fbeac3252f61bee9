//! Says what a wrong count, or a list of fillings, shows about the program that printed it.

use super::count::{Filling, Reading, touch};
use super::listing::{self, Listing};
use super::{fault, misreading};
use crate::error::{Context, Result};
use crate::judging::problem::Explainer;
use crate::judging::run::Attempt;
use crate::judging::values::{Failure, Hint, Verdict};
use crate::runner::limits::MIB;
use crate::terminal::plural;
use crate::text::spool::SCRATCH_TROUBLE;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::io::Read;

const MOST_LIST_BYTES: u64 = 4 * MIB;

const ASK_FOR_LIST: &str = "To see which, make your program also print each filling that it counts, as ten numbers\n\
    on a line, row by row from the top left. Then run the judge again.";

const SLOW_IS_FINE: &str = "the contest asked only for the number, so a slow program was good enough there.\n\
    Add --time-limit 120 to let yours finish, and then submit a program that only prints its result.";

pub struct Fillings;

impl Explainer for Fillings {
    fn hints(&self, _: &Attempt, failure: &Failure, _: &[Hint]) -> Result<Vec<Hint>> {
        let output = &failure.outcome.output;
        let mut printed: Vec<u8> = Vec::new();
        output.reader(0).take(MOST_LIST_BYTES).read_to_end(&mut printed).at(SCRATCH_TROUBLE)?;
        let printed = String::from_utf8_lossy(&printed);
        let is_whole = failure.outcome.has_wrong_output() && output.len() <= MOST_LIST_BYTES;
        let right = Reading::new(touch).fillings();
        let mut hints: Vec<Hint> =
            match (listing::read(&printed, is_whole), &listing::numbers_in(&printed)[..]) {
                (Some(listing), _) => of_listing(&listing, is_whole, &right),
                (None, [count]) if is_whole => count
                    .parse()
                    .ok()
                    .and_then(|count| of_count(count, &right))
                    .into_iter()
                    .collect(),
                _ => Vec::new(),
            };
        hints.extend(
            (failure.outcome.verdict == Verdict::TimeLimit)
                .then(|| Hint::labelled("Hint:", SLOW_IS_FINE)),
        );
        Ok(hints)
    }
}

fn of_count(count: u64, right: &BTreeSet<Filling>) -> Option<Hint> {
    let direction = match count.cmp(&(right.len() as u64)) {
        Ordering::Equal => return None,
        Ordering::Less => "too low, so your program misses some fillings",
        Ordering::Greater => {
            "too high, so your program counts what is no filling, or counts one twice"
        }
    };
    if let Some(cause) = misreading::of_count(count) {
        return Some(Hint::likely_cause(cause + "."));
    }
    let next_step = if count == 0 {
        let drawing = fault::drawing(right.first()?, &[]);
        format!(
            "Here is a right one. Follow your program on it by hand, and see where it is refused:\n{drawing}"
        )
    } else {
        ASK_FOR_LIST.into()
    };
    Some(Hint::new(format!("The count is {direction}.\n{next_step}")))
}

fn of_listing(listing: &Listing, is_whole: bool, right: &BTreeSet<Filling>) -> Vec<Hint> {
    let Listing { fillings, count, .. } = listing;
    let other_count = count.filter(|&count| count != fillings.len() as u64);
    let is_right = is_whole
        && fillings.len() == right.len()
        && BTreeSet::from_iter(fillings.clone()) == *right;
    let text = match other_count {
        None if is_right => "Your list of fillings is right. Now print only their count.".into(),
        Some(count) if is_right => format!(
            "Your list of fillings is right, but the count after it is {count}.\n\
             Add 1 to the count just where a filling is printed, and then print only the count."
        ),
        // The program has counted rightly, so its list may only be partial or in another order.
        _ if *count == Some(right.len() as u64) => return Vec::new(),
        Some(count) => format!(
            "Your list has {}, but the count after it is {count}.\n\
             Print exactly the fillings that your program counts, and run the judge again.",
            plural(fillings.len() as u64, "filling")
        ),
        None => return of_wrong_listing(listing, is_whole, right),
    };
    vec![Hint::new(text)]
}

/// The start of a list can show a wrong filling, but neither a missing one nor a cause.
fn of_wrong_listing(listing: &Listing, is_whole: bool, right: &BTreeSet<Filling>) -> Vec<Hint> {
    let listed: BTreeSet<Filling> = listing.fillings.iter().copied().collect();
    let missing = || fault::first_missing(&listed, right).filter(|_| is_whole);
    let Some(shown) = fault::first_wrong(&listing.fillings).or_else(missing) else {
        return Vec::new();
    };
    let mut hints: Vec<Hint> = vec![Hint::new(shown)];
    if is_whole && listed.len() == listing.fillings.len() {
        hints.extend(
            misreading::of_list(&listed).into_iter().map(|cause| Hint::likely_cause(cause + ".")),
        );
    }
    if listing.was_lowered {
        hints.push(Hint::new(
            "Your list uses 1 to 10, so each number above is one lower than yours.",
        ));
    }
    hints
}
