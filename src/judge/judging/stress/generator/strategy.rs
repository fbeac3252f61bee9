//! Decides how a generator's failing input is made smaller: by further seeds, by replays, or by both.

use super::history::Seeded;
use super::replaying;
use super::runs::{Generator, TRIAL_TIME, repeats_a_number};
use crate::judging::stress::smallest::Shrinker;
use crate::judging::values::snippet;
use std::time::Duration;

const FURTHER_SEEDS: u64 = 2000;
/// Where draws can be shrunk, that does the most, so only a few seeds are tried before it.
const FEW_SEEDS: u64 = 10;
/// Where inputs are large, those few seeds get only this much time.
const FEW_SEEDS_TIME: Duration = Duration::from_millis(300);
/// An input of at most this many bytes is short enough to follow by hand.
const SHORT_BYTES: u64 = 100;

impl Generator<'_> {
    pub(super) fn shrink_input(&self, shrinker: &mut Shrinker<Seeded>) {
        self.history().keeps_numbers_apart = !repeats_a_number(&shrinker.smallest.input.case.input);
        let has_draws = shrinker.smallest.input.form.draws.len() > 0;
        if has_draws {
            let time = if is_large(shrinker) { FEW_SEEDS_TIME } else { TRIAL_TIME };
            self.try_further_seeds(shrinker, FEW_SEEDS, time);
        }
        let Seeded { seed, digest, .. } = shrinker.smallest.input.form;
        let again = self.generate(shrinker.reruns.runner(), seed, None);
        self.history().is_unrepeatable = again.is_ok_and(|again| again.input.form.digest != digest);
        let is_stalled = replaying::shrink_draws(self, shrinker);
        // The size may hang on draws that are not recorded, such as those of a testlib pattern.
        let seeds_do_better = |shrinker: &Shrinker<Seeded>| {
            let bytes = shrinker.smallest.input.case.input.len();
            bytes > SHORT_BYTES && self.history().least_bytes.is_some_and(|least| least < bytes / 2)
        };
        if !has_draws || seeds_do_better(shrinker) {
            self.try_further_seeds(shrinker, FURTHER_SEEDS, TRIAL_TIME);
        }
        shrinker.is_size_fixed =
            is_large(shrinker) && !seeds_do_better(shrinker) && (is_stalled || !has_draws);
    }

    fn try_further_seeds(&self, shrinker: &mut Shrinker<Seeded>, most: u64, time: Duration) {
        let failing_seed = shrinker.smallest.input.form.seed;
        let end = shrinker.reruns.time_used() + time;
        for step in 1..=most {
            let is_of_little_use = step > FEW_SEEDS && self.history().mostly_repeats();
            if shrinker.reruns.time_used() > end || is_of_little_use {
                break;
            }
            let input = self.for_seed(shrinker.reruns.runner(), failing_seed.wrapping_add(step));
            if let Some(shorter) =
                input.ok().filter(|input| input.size < shrinker.smallest.input.size)
            {
                self.fails(shrinker, shorter);
            }
        }
    }
}

fn is_large(shrinker: &Shrinker<Seeded>) -> bool {
    shrinker.smallest.input.case.input.len() > snippet::SHORT_BYTES
}
