//! Shrinks the random draws of a generator, as Hypothesis does.
//!
//! The generator brings each draw into its range, and takes zeros once the list has run out. So
//! any list of numbers gives an input that it could have printed.

use crate::error::Result;
use crate::judging::random::SplitMix;
use crate::runner::spool::Spool;
use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

/// Sizes are drawn first, so these draws are the ones that shorten an input.
const SIZE_DRAWS: usize = 3;
/// An item, such as an edge with its weight, is taken to have at most this many draws.
const LONGEST_ITEM: usize = 3;
const FRESH_STARTS: u64 = 12;

pub type Draws = Vec<u64>;

/// The two ends of `record_draws.py`.
pub fn to_replay(draws: &[u64]) -> Spool {
    draws.iter().fold("replay".to_string(), |text, draw| text + " " + &draw.to_string()).into()
}

pub fn recorded_in(folder: &Path) -> Option<Draws> {
    let text = fs::read_to_string(folder.join("draws")).ok()?;
    text.split_whitespace().map(|draw| draw.parse().ok()).collect()
}

/// The draws that a run really used, and the length of what it printed.
pub struct Tried {
    pub draws: Draws,
    pub words: u64,
}

impl Tried {
    /// Zeros at the end do not count, so that deleting a draw is progress even before a count falls.
    fn is_smaller_than(&self, other: &Tried) -> bool {
        let last_nonzero = |tried: &Tried| tried.draws.iter().rposition(|&draw| draw != 0);
        let order = self.words.cmp(&other.words).then(self.draws.len().cmp(&other.draws.len()));
        order
            .then(last_nonzero(self).cmp(&last_nonzero(other)))
            .then(self.draws.cmp(&other.draws))
            .is_lt()
    }
}

pub enum Reply {
    Fails(Tried),
    No,
    OutOfTime,
}

/// Runs the generator on these draws and, if the second argument finds that worth it, the attempt.
type Try<'a> = &'a mut dyn FnMut(&[u64], &dyn Fn(&Tried) -> bool) -> Result<Reply>;

pub fn shrink(start: Tried, try_draws: Try) -> Result<()> {
    let mut search = Search { best: start, try_draws, offered: HashSet::new(), is_over: false };
    while !search.is_over {
        let before = search.best.draws.clone();
        search.lower(SIZE_DRAWS)?;
        search.delete()?;
        search.restart_smaller()?;
        // Values matter least and cost the most runs, so they wait until the length has settled.
        if search.best.draws == before {
            search.lower(usize::MAX)?;
        }
        search.is_over |= search.best.draws == before;
    }
    Ok(())
}

struct Search<'a> {
    best: Tried,
    try_draws: Try<'a>,
    offered: HashSet<u64>,
    is_over: bool,
}

impl Search<'_> {
    fn draw(&self, index: usize) -> Option<u64> {
        self.best.draws.get(index).copied().filter(|_| !self.is_over)
    }

    /// Offers the best draws so far with a change, and keeps them if they are better.
    fn improves(&mut self, change: impl FnOnce(&mut Draws)) -> Result<bool> {
        let mut draws = self.best.draws.clone();
        change(&mut draws);
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(&draws);
        if self.is_over || draws == self.best.draws || !self.offered.insert(digest) {
            return Ok(false);
        }
        match (self.try_draws)(&draws, &|tried| tried.is_smaller_than(&self.best))? {
            Reply::Fails(tried) => self.best = tried,
            Reply::No => return Ok(false),
            Reply::OutOfTime => self.is_over = true,
        }
        Ok(!self.is_over)
    }

    /// Lowers each of the first `count` draws: to 0 if it can, and otherwise by bisection.
    fn lower(&mut self, count: usize) -> Result<()> {
        for index in 0..count {
            let Some(value) = self.draw(index) else { break };
            // Equal draws may have to stay equal, as in an array with a repeat.
            self.improves(|draws| {
                draws[index..].iter_mut().filter(|draw| **draw == value).for_each(|draw| *draw = 0)
            })?;
            let mut least: u64 = 0;
            while let Some(current) = self.draw(index).filter(|&current| least < current) {
                let middle = if least < 2 { least } else { least + (current - least) / 2 };
                let improved = self.improves(|draws| draws[index] = middle)?;
                // The last few bits of a fraction or a huge number are not worth a run each.
                if !improved && current - middle < current / 4096 {
                    break;
                } else if !improved {
                    least = middle + 1;
                }
            }
        }
        Ok(())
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
        let items = if length > LONGEST_ITEM { length as u64 } else { 1 };
        for size in 0..start.min(SIZE_DRAWS - 1) {
            let Some(lowered) = self.best.draws[size].checked_sub(items) else { continue };
            if self.improves(|draws| {
                without(draws);
                draws[size] = lowered;
            })? {
                return Ok(true);
            }
        }
        self.improves(without)
    }

    /// Lowers a size and draws the rest afresh, which reaches shapes that no deletion does.
    fn restart_smaller(&mut self) -> Result<()> {
        for size in 0..SIZE_DRAWS - 1 {
            for seed in 0..FRESH_STARTS {
                let Some(lowered) = self.draw(size).and_then(|draw| draw.checked_sub(1)) else {
                    break;
                };
                let mut random = SplitMix::new(seed);
                self.improves(|draws| {
                    draws[size] = lowered;
                    draws[size + 1..].fill_with(|| random.next());
                })?;
            }
        }
        Ok(())
    }
}
