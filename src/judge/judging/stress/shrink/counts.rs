//! Finds the draws that are counts, such as the n of an array or the t of many tests.
//!
//! With zeros after it, a count still makes the generator draw more, and any other draw does not.
//! So the number of draws rises by a step at each count, and bisection finds the steps.

use super::draw_shrinker::DrawShrinker;
use super::replayer::Replayer;

/// Any later counts are found once the input is shorter.
const MOST_COUNTS: usize = 24;
/// If zeros make the generator fail, this many draws at the start are taken for counts.
const ASSUMED_COUNTS: usize = 2;
/// An item, such as an edge with its weight, is taken to have at most this many draws.
pub const LONGEST_ITEM: usize = 3;

#[derive(Clone, Copy)]
pub struct Count {
    pub index: usize,
    /// The generator makes this many more draws than it would if the count were 0.
    pub extra_draws: usize,
}

impl Count {
    /// Gives the value that the count should have once `deleted` of its draws are gone.
    pub fn lowered(self, value: u64, deleted: usize) -> Option<u64> {
        let share = (u128::from(value) * deleted as u128).div_ceil(self.extra_draws.max(1) as u128);
        value.checked_sub(u64::try_from(share).ok()?)
    }

    /// Gives the number of draws in one item, if the count rises by one for each item.
    pub fn item_length(self, value: u64) -> Option<usize> {
        let items = usize::try_from(value).ok().filter(|&items| items > 0)?;
        Some(self.extra_draws / items)
            .filter(|&length| length > 0 && length * items == self.extra_draws)
    }
}

pub fn all(best: &mut DrawShrinker<impl Replayer>) -> Vec<Count> {
    let mut counts: Vec<Count> = Vec::new();
    let mut from: usize = 0;
    while let Some(count) = next(best, from).filter(|_| counts.len() < MOST_COUNTS) {
        counts.push(count);
        from = count.index + 1;
    }
    counts
}

/// Finds the first count at or after the draw `from`. A raw count is reduced on the way.
pub fn next(best: &mut DrawShrinker<impl Replayer>, from: usize) -> Option<Count> {
    let value = best.draw(from)?.value;
    let Some(base) = best.draws_used_keeping(from) else {
        let extra_draws =
            usize::try_from(value).map_or(best.count(), |value| value.min(best.count()));
        return (from < ASSUMED_COUNTS).then_some(Count { index: from, extra_draws });
    };
    let (mut same, mut changed) = (from, best.count());
    if best.draws_used_keeping(changed) == Some(base) {
        return None;
    }
    while changed - same > 1 {
        // Counts come early, so the first steps are short.
        let middle = ((same + changed) / 2).min(same + (same - from).max(1));
        if best.draws_used_keeping(middle) == Some(base) { same = middle } else { changed = middle }
    }
    let extra_draws = best.draws_used_keeping(changed).unwrap_or(best.count()).saturating_sub(base);
    let guesses: Vec<u64> =
        (1..=LONGEST_ITEM).map(|length| (extra_draws / length) as u64).collect();
    best.reduce_raw(same, &guesses);
    Some(Count { index: same, extra_draws })
}
