//! The best draws so far, and the experiments that can be made with them.

use super::replayer::{Draw, Generated, Replayer};
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A change must achieve this to be kept.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Aim {
    Shorter,
    ShorterOrLower,
}

/// Lengths are compared field by field, so the earlier fields matter more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Length {
    words: u64,
    draws: usize,
    /// Zeros at the end do not count, so that deleting a draw is progress even before a count falls.
    last_not_zero: Option<usize>,
}

pub struct DrawShrinker<'a, R> {
    printed: Generated,
    replayer: &'a mut R,
    offered: HashSet<u64>,
    /// This remembers whether the attempt failed, by the digest of the input.
    fails: HashMap<u64, bool>,
    /// This remembers how many draws the generator made, by the digest of the values.
    draws_used: HashMap<u64, Option<usize>>,
}

fn digest_of(values: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(values)
}

fn length_of(printed: &Generated) -> Length {
    let last_not_zero = printed.draws.iter().rposition(|draw| draw.value != 0);
    Length { words: printed.words, draws: printed.draws.len(), last_not_zero }
}

fn values_of(printed: &Generated) -> Vec<u64> {
    printed.draws.iter().map(|draw| draw.value).collect()
}

impl<'a, R: Replayer> DrawShrinker<'a, R> {
    pub fn new(printed: Generated, replayer: &'a mut R) -> Self {
        let fails = HashMap::from([(printed.digest, true)]);
        DrawShrinker {
            printed,
            replayer,
            offered: HashSet::new(),
            fails,
            draws_used: HashMap::new(),
        }
    }

    pub fn length(&self) -> Length {
        length_of(&self.printed)
    }

    pub fn count(&self) -> usize {
        self.printed.draws.len()
    }

    /// Gives `None` past the end. It also does once the budget is spent, and that ends every pass.
    pub fn draw(&self, index: usize) -> Option<Draw> {
        self.printed.draws.get(index).copied().filter(|_| !self.replayer.is_spent())
    }

    fn replay(&mut self, values: &[u64]) -> Option<(Generated, R::Input)> {
        if self.replayer.is_spent() { None } else { self.replayer.replay(values) }
    }

    /// Offers the best values with a change, and keeps them if they are better and still fail.
    pub fn improves(&mut self, aim: Aim, change: impl FnOnce(&mut Vec<u64>)) -> bool {
        let best = values_of(&self.printed);
        let mut values = best.clone();
        change(&mut values);
        if values == best || !self.offered.insert(digest_of((aim, &values))) {
            return false;
        }
        let Some((printed, input)) = self.replay(&values) else { return false };
        let is_progress = match length_of(&printed).cmp(&self.length()) {
            Ordering::Equal => aim == Aim::ShorterOrLower && values_of(&printed) < best,
            order => order.is_lt(),
        };
        let fails = is_progress
            && *self.fails.entry(printed.digest).or_insert_with(|| self.replayer.fails(input));
        if fails {
            self.printed = printed;
        }
        fails
    }

    /// Gives the first `kept` values, and zeros in place of the rest.
    fn with_zeros_from(&self, kept: usize) -> Vec<u64> {
        let mut values = values_of(&self.printed);
        values[kept..].fill(0);
        values
    }

    /// Counts the generator's draws when all but the first `kept` are 0. Gives `None` if it then
    /// fails.
    pub fn draws_used_keeping(&mut self, kept: usize) -> Option<usize> {
        let values = self.with_zeros_from(kept);
        let key = digest_of(
            &values[..values.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1)],
        );
        if !self.draws_used.contains_key(&key) {
            let used = self.replay(&values).map(|(printed, _)| printed.draws.len());
            self.draws_used.insert(key, used);
        }
        self.draws_used[&key]
    }

    /// Replaces a raw draw by a small value that prints the same, so that bisection works on it.
    /// For example, `rand() % 10 + 1` prints 8 for 1804289387 and 1 for 0, so the small value is 7.
    pub fn reduce_raw(&mut self, index: usize, guesses: &[u64]) {
        const SMALL_ALREADY: u64 = 64;
        let Some(Draw { value: value @ SMALL_ALREADY.., bound: 0 }) = self.draw(index) else {
            return;
        };
        let mut values = values_of(&self.printed);
        values[index] = 0;
        let numbers_on_zero =
            self.replay(&values).map(|(printed, _)| printed.numbers).unwrap_or_default();
        let first_change =
            self.printed.numbers.iter().zip(numbers_on_zero).find(|(now, then)| *now != then);
        let distance = first_change.map_or(0, |(now, then)| now.abs_diff(then));
        for &guess in [distance].iter().chain(guesses).filter(|&&guess| guess < value) {
            values[index] = guess;
            if let Some((same, _)) =
                self.replay(&values).filter(|(other, _)| other.digest == self.printed.digest)
            {
                self.printed = same;
                return;
            }
        }
    }
}
