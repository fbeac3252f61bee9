//! Notices a generator that reads its last argument as a size, and not as a seed.

use super::history::{InputHistory, SEED_AS_SIZE};
use super::runs::{Draws, Generator};
use crate::error::Error;
use crate::runner::run::Runner;

/// A generator that reads these seeds as sizes prints small inputs.
const SMALL_SEEDS: [u64; 3] = [5, 10, 11];
/// A seed from here on is far larger than those.
const LARGE_SEED: u64 = 5000;

impl Generator<'_> {
    /// Says whether each of the small seeds gives an input of at most this size.
    fn small_seeds_give(&self, most_bytes: u64) -> bool {
        let is_small = |runner: &mut Runner, seed: u64| {
            let made = self.generate(runner, seed, Draws::Real);
            made.is_ok_and(|made| (1..=most_bytes).contains(&made.input.case.input.len()))
        };
        self.first_seed >= LARGE_SEED
            && Runner::new().is_ok_and(|mut runner| {
                SMALL_SEEDS.into_iter().all(|seed| is_small(&mut runner, seed))
            })
    }

    /// A generator that takes the seed for a size may flood or crash before it gives any input.
    pub(super) fn with_hint_on_size(&self, error: Error) -> Error {
        let has_never_worked = self.history().seeds == 0;
        if has_never_worked && self.small_seeds_give(LARGE_SEED) {
            error.with_line(SEED_AS_SIZE)
        } else {
            error
        }
    }

    pub(super) fn look_for_seed_as_size(&self) {
        let InputHistory { least_bytes, reads_seed_as_size, .. } = *self.history();
        if let (None, Some(bytes)) = (reads_seed_as_size, least_bytes) {
            let is_so = bytes >= self.first_seed && self.small_seeds_give(bytes / 100);
            self.history().reads_seed_as_size = Some(is_so);
        }
    }
}
