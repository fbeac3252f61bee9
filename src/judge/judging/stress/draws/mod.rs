//! Shrinks the random draws of a generator, as Hypothesis does.
//!
//! The generator brings each draw into its range, and takes zeros once the list has run out. So
//! any list of numbers gives an input that it could have printed.

use crate::error::Result;
use crate::judging::random::SplitMix;
use crate::text::spool::Spool;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Sizes are drawn first, so these draws are the ones that shorten an input.
const SIZE_DRAWS: usize = 3;
/// An item, such as an edge with its weight, is taken to have at most this many draws.
const LONGEST_ITEM: usize = 3;
const FRESH_STARTS: u64 = 12;

pub type Draws = Vec<u64>;

/// `random()` is recorded as a multiple of 2^-53, far above any count.
fn is_fraction(draw: u64) -> bool {
    draw > 1 << 32
}

/// The two ends of `record_draws.py`.
pub fn to_replay(draws: &[u64]) -> Spool {
    draws.iter().fold("replay".to_string(), |text, draw| text + " " + &draw.to_string()).into()
}

pub fn recorded_in(runner: &crate::runner::run::Runner) -> Option<Draws> {
    let text = std::io::read_to_string(runner.left_file("draws").ok()??.reader(0)).ok()?;
    text.split_whitespace().map(|draw| draw.parse().ok()).collect()
}

/// The draws that a run really used, and the length of what it printed.
pub struct Tried {
    pub draws: Draws,
    pub words: u64,
}

impl Tried {
    /// Zeros at the end do not count, so that deleting a draw is progress even before a count falls.
    fn length(&self) -> impl Ord + use<> {
        (self.words, self.draws.len(), self.draws.iter().rposition(|&draw| draw != 0))
    }
}

/// What a change must achieve to be kept.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Shorter,
    ShorterOrLower,
}

pub enum Trial {
    Fails(Tried),
    No,
    OutOfTime,
}

/// Runs the generator on these draws and, if the second argument finds that worth it, the attempt.
type Try<'a> = &'a mut dyn FnMut(&[u64], &dyn Fn(&Tried) -> bool) -> Result<Trial>;

pub fn shrink(start: Tried, try_draws: Try) -> Result<()> {
    let mut search = Passes { best: start, try_draws, offered: HashSet::new(), is_over: false };
    let mut has_lowered_all = false;
    while !search.is_over {
        let before = search.best.length();
        search.lower(SIZE_DRAWS)?;
        // The first items may now fail by themselves.
        search.lower(1)?;
        search.delete()?;
        search.restart_smaller()?;
        if search.best.length() < before {
            has_lowered_all = false;
        } else if !has_lowered_all {
            // Values matter least and cost the most runs, so they wait until the length has settled.
            search.lower(usize::MAX)?;
            has_lowered_all = true;
        } else {
            break;
        }
    }
    Ok(())
}

struct Passes<'a> {
    best: Tried,
    try_draws: Try<'a>,
    offered: HashSet<u64>,
    is_over: bool,
}

impl Passes<'_> {
    fn draw(&self, index: usize) -> Option<u64> {
        self.best.draws.get(index).copied().filter(|_| !self.is_over)
    }

    /// Offers the best draws so far with a change, and keeps them if they are better.
    fn improves(&mut self, aim: Aim, change: impl FnOnce(&mut Draws)) -> Result<bool> {
        let mut draws = self.best.draws.clone();
        change(&mut draws);
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(&draws);
        if self.is_over || draws == self.best.draws || !self.offered.insert(digest) {
            return Ok(false);
        }
        let is_progress = |tried: &Tried| match tried.length().cmp(&self.best.length()) {
            Ordering::Equal => aim == Aim::ShorterOrLower && tried.draws < self.best.draws,
            order => order.is_lt(),
        };
        match (self.try_draws)(&draws, &is_progress)? {
            Trial::Fails(tried) => self.best = tried,
            Trial::No => return Ok(false),
            Trial::OutOfTime => self.is_over = true,
        }
        Ok(!self.is_over)
    }

    /// Lowers each of the first `count` draws: to 0 if it can, and otherwise by bisection.
    fn lower(&mut self, count: usize) -> Result<()> {
        for index in 0..count {
            let Some(value) = self.draw(index) else { break };
            // Equal draws may have to stay equal, as in an array with a repeat.
            self.improves(Aim::ShorterOrLower, |draws| {
                draws[index..].iter_mut().filter(|draw| **draw == value).for_each(|draw| *draw = 0);
            })?;
            let mut least: u64 = 0;
            while let Some(current) = self.draw(index).filter(|&current| least < current) {
                // The last bits of a fraction are not worth a run each.
                if is_fraction(current) && current - least < current / 16 {
                    break;
                }
                let middle = if least < 2 { least } else { least + (current - least) / 2 };
                if !self.improves(Aim::ShorterOrLower, |draws| draws[index] = middle)? {
                    least = middle + 1;
                }
            }
        }
        Ok(())
    }

    /// The size at `index`, lowered by so many items of so many draws in all.
    fn lowered_size(&self, index: usize, items: usize, length: usize) -> Option<u64> {
        let size = self.draw(index)?;
        let share = size / self.best.draws.len() as u64;
        size.checked_sub(if is_fraction(size) { share * length as u64 } else { items as u64 })
    }

    /// Deletes runs of draws, the longest first.
    fn delete(&mut self) -> Result<()> {
        let mut length = self.best.draws.len() / 2;
        while length > 0 {
            let mut start = 1;
            while self.draw(start + length - 1).is_some() {
                if !self.deletes(start, length)? {
                    start += if length > LONGEST_ITEM { length } else { 1 };
                }
            }
            length =
                if length > LONGEST_ITEM { (length / 2).max(LONGEST_ITEM) } else { length - 1 };
        }
        Ok(())
    }

    /// With a size lowered to match, or else as it is.
    fn deletes(&mut self, start: usize, length: usize) -> Result<bool> {
        let without = |draws: &mut Draws| drop(draws.drain(start..start + length));
        let items = if length > LONGEST_ITEM { length } else { 1 };
        for size in 0..start.min(SIZE_DRAWS - 1) {
            let Some(lowered) = self.lowered_size(size, items, length) else { continue };
            if self.improves(Aim::Shorter, |draws| {
                without(draws);
                draws[size] = lowered;
            })? {
                return Ok(true);
            }
        }
        self.improves(Aim::Shorter, without)
    }

    /// Lowers a size and draws the rest afresh, which reaches shapes that no deletion does.
    fn restart_smaller(&mut self) -> Result<()> {
        for size in 0..SIZE_DRAWS - 1 {
            for seed in 0..FRESH_STARTS {
                let Some(lowered) = self.lowered_size(size, 1, 1) else {
                    break;
                };
                let mut random = SplitMix::new(seed);
                self.improves(Aim::Shorter, |draws| {
                    draws[size] = lowered;
                    draws[size + 1..].fill_with(|| random.next());
                })?;
            }
        }
        Ok(())
    }
}
