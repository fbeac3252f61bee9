//! The ways in which draws are made fewer and lower.
//!
//! In the examples, a count is followed by its items, and `|` only sets groups apart for the eye.

use super::counts::{self, Count, LONGEST_ITEM};
use super::draw_shrinker::{Aim, DrawShrinker};
use super::replayer::{Draw, Replayer};
use crate::judging::stress::random::SplitMix;

/// With at most this many draws, every deletion is worth trying.
const FEW_DRAWS: usize = 40;
const MOST_LOWERED_VALUES: usize = 200;
/// After so many deletions in a row that the attempt passes, the rest are not tried.
const MOST_MISSES: usize = 64;
const FRESH_STARTS: u64 = 12;
/// A draw with a wider bound, such as a fraction, is lowered only roughly, since each bit costs a
/// run.
const NARROW_BOUND: u64 = 1 << 20;

pub fn until_no_shorter<R: Replayer>(
    best: &mut DrawShrinker<R>,
    mut pass: impl FnMut(&mut DrawShrinker<R>),
) {
    loop {
        let before = best.length();
        pass(best);
        if best.length() >= before {
            break;
        }
    }
}

/// Lowers each count, which drops items from the end.
///
/// If the fault needs only the 7, `[4, 5, 7, 2, 9]` becomes `[2, 5, 7]`.
pub fn lower_counts(best: &mut DrawShrinker<impl Replayer>) {
    let mut from: usize = 0;
    for _ in 0..FEW_DRAWS {
        let Some(count) = counts::next(best, from) else { break };
        lower(best, count.index);
        from = count.index + 1;
    }
}

/// Sets all but the first few draws to 0. Many faults show on the plainest values, and then on few
/// of them.
///
/// If the fault needs two equal items, `[4, 5, 7, 2, 5]` becomes `[4, 0, 0, 0, 0]`. Its count can
/// now fall to 2.
pub fn zero_the_rest(best: &mut DrawShrinker<impl Replayer>) {
    (0..=LONGEST_ITEM.min(best.count()))
        .any(|kept| best.improves(Aim::Shorter, |values| values[kept..].fill(0)));
}

/// Runs every kind of deletion, from the largest pieces to the smallest.
pub fn delete(best: &mut DrawShrinker<impl Replayer>) {
    until_no_shorter(best, delete_a_group);
    until_no_shorter(best, delete_in_step);
    let counts = counts::all(best);
    // The last count goes first, since a deletion moves only the draws after its count.
    for (rank, &count) in counts.iter().enumerate().rev() {
        let mut later = counts[rank + 1..].iter().map(|later| later.index);
        let end = later
            .find(|&index| index > count.index + count.extra_draws)
            .filter(|_| best.count() > FEW_DRAWS);
        delete_items(best, count, end.unwrap_or(usize::MAX));
    }
    delete_uncounted(best);
}

/// Deletes one of many tests. That is what lies between two counts, and the outer count falls to
/// match.
///
/// If only the second test fails, `[2 | 1, 5 | 2, 7, 9]` becomes `[1 | 2, 7, 9]`.
fn delete_a_group(best: &mut DrawShrinker<impl Replayer>) {
    let counts = counts::all(best);
    for (rank, outer) in counts.iter().enumerate().take(2) {
        let Some(Draw { value, .. }) = best.draw(outer.index) else { return };
        let mut borders: Vec<usize> = counts[rank + 1..].iter().map(|count| count.index).collect();
        let step = if outer.item_length(value).is_some() {
            1
        } else {
            value / borders.len().max(1) as u64
        };
        borders.push(best.count());
        // A test may have two counts, such as n and m.
        for group in borders.windows(2).chain(borders.windows(3)) {
            let is_gone = best.improves(Aim::Shorter, |values| {
                values.drain(group[0]..group[group.len() - 1]);
                values[outer.index] = value.saturating_sub(step);
            });
            if is_gone {
                return;
            }
        }
    }
}

/// Deletes the first items of two neighbouring lists together, as their lengths may have to match.
///
/// If the fault needs the 7 and the 8 at the same index, `[2, 5, 7 | 2, 6, 8]` becomes `[1, 7 | 1,
/// 8]`.
fn delete_in_step(best: &mut DrawShrinker<impl Replayer>) {
    for pair in counts::all(best).windows(2) {
        let measure = |count: Count| {
            let value = best.draw(count.index)?.value;
            Some((value as usize, count.item_length(value)?))
        };
        let Some(((first_items, first_length), (second_items, second_length))) =
            measure(pair[0]).zip(measure(pair[1]))
        else {
            continue;
        };
        let most = first_items.min(second_items);
        for items in [most].into_iter().chain(halves(most)) {
            let is_gone = best.improves(Aim::Shorter, |values| {
                for (count, length) in [(pair[1], second_length), (pair[0], first_length)] {
                    let end = values.len().min(count.index + 1 + items * length);
                    values.drain(count.index + 1..end);
                    values[count.index] -= items as u64;
                }
            });
            if is_gone {
                return;
            }
        }
    }
}

/// Deletes runs of items that start before `end`, the longest first, and lowers their count to
/// match.
///
/// If the fault needs the 5 and the 9, `[4, 5, 7, 2, 9]` becomes `[2, 5, 9]`.
fn delete_items(best: &mut DrawShrinker<impl Replayer>, mut count: Count, end: usize) {
    let Some(Draw { value, .. }) = best.draw(count.index) else { return };
    let item = count.item_length(value);
    let mut lengths: Vec<usize> = match item {
        Some(item) => halves(count.extra_draws / item).map(|items| items * item).collect(),
        None => halves(count.extra_draws).chain((2..=LONGEST_ITEM).rev()).collect(),
    };
    lengths.dedup();
    let mut misses: usize = 0;
    for length in lengths {
        let mut start = count.index + 1;
        while start < end && misses < MOST_MISSES && best.draw(start + length - 1).is_some() {
            let Some(lowered) =
                best.draw(count.index).and_then(|draw| count.lowered(draw.value, length))
            else {
                break;
            };
            let is_gone = best.improves(Aim::Shorter, |values| {
                values.drain(start..start + length);
                values[count.index] = lowered;
            });
            if is_gone {
                count.extra_draws = count.extra_draws.saturating_sub(length);
                misses = 0;
            } else {
                // Other draws may stand between a count and its items, so short runs start anywhere.
                start += if length > LONGEST_ITEM { length } else { 1 };
                misses += 1;
            }
        }
    }
}

/// Gives 5, 3, 2 and 1 for a whole of 10.
fn halves(whole: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(whole.div_ceil(2)), |&half| (half > 1).then(|| half.div_ceil(2)))
        .filter(|&half| half > 0)
}

/// Deletes single draws that no count includes.
///
/// A loop that draws until its items differ may have used `[2, 5, 5, 7]`. The list `[2, 5, 7]`
/// prints the same, and the other passes can work on it.
fn delete_uncounted(best: &mut DrawShrinker<impl Replayer>) {
    let mut index: usize = 0;
    while best.count() <= FEW_DRAWS && best.draw(index).is_some() {
        if !best.improves(Aim::Shorter, |values| drop(values.drain(index..=index))) {
            index += 1;
        }
    }
}

/// Lowers a count and draws the rest afresh, which reaches shapes that no deletion does.
///
/// In a tree, each draw names a parent, so deleting one changes what the others mean. `[4, 0, 1,
/// 2]` may then still become `[3, 0, 1]`, by luck.
pub fn redraw_smaller(best: &mut DrawShrinker<impl Replayer>) {
    for count in counts::all(best).into_iter().take(2) {
        let Some(Draw { value, .. }) = best.draw(count.index) else { return };
        let Some(lowered) = count.lowered(value, count.item_length(value).unwrap_or(1)) else {
            continue;
        };
        for seed in 0..FRESH_STARTS {
            let mut random = SplitMix::new(seed);
            let is_shorter = best.improves(Aim::Shorter, |values| {
                values[count.index] = lowered;
                values[count.index + 1..].fill_with(|| random.next());
            });
            if is_shorter {
                return;
            }
        }
    }
}

/// Makes each draw as low as it can be, so that the numbers are easy to follow by hand.
///
/// If the fault needs two equal items, `[2, 40, 40]` becomes `[2, 0, 0]`.
pub fn lower_values(best: &mut DrawShrinker<impl Replayer>) {
    if best.count() > MOST_LOWERED_VALUES {
        return;
    }
    (0..best.count()).for_each(|index| best.reduce_raw(index, &[]));
    for index in 0..best.count() {
        let Some(Draw { value, .. }) = best.draw(index) else { break };
        // Equal draws may have to stay equal, as in an array with a repeat.
        for lower in (0..value).take(2) {
            let is_lower = best.improves(Aim::ShorterOrLower, |values| {
                values[index..]
                    .iter_mut()
                    .filter(|other| **other == value)
                    .for_each(|other| *other = lower);
            });
            if is_lower {
                break;
            }
        }
        lower(best, index);
    }
}

/// Lowers one draw. It climbs from 0 to a value that fails, and then bisects.
///
/// If values from 6 on fail, a draw of 90 is tried as 0, 1, 3 and 7, and then as 5 and 6.
fn lower(best: &mut DrawShrinker<impl Replayer>, index: usize) {
    let mut least: u64 = 0;
    while let Some(Draw { value, bound }) = best.draw(index).filter(|draw| least < draw.value) {
        let is_wide = bound > NARROW_BOUND || (bound == 0 && value > NARROW_BOUND);
        if is_wide && value - least < value / 16 {
            break;
        }
        // Small values are quick to run, and the only ones whose effect a `% n` does not scramble.
        let climbs = least < 2 || (bound <= NARROW_BOUND && least < NARROW_BOUND);
        let middle = least + (value - least) / 2;
        let next = if climbs {
            middle.min(least.saturating_mul(2).saturating_sub(1).max(least))
        } else {
            middle
        };
        if !best.improves(Aim::ShorterOrLower, |values| values[index] = next) {
            least = next + 1;
        }
    }
}
