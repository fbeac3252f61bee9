//! Decides how a generator's failing input is made smaller: by further seeds, by replays, or by both.

use super::history::Seeded;
use super::lean::Lean;
use super::replaying;
use super::runs::{Draws, Generator, TRIAL_TIME};
use crate::judging::snippet;
use crate::judging::stress::input::Input;
use crate::judging::stress::smallest::Shrinker;
use crate::parallel::lock;
use std::time::Duration;

const FURTHER_SEEDS: u64 = 2000;
/// Where draws can be shrunk, that does the most, so only a few seeds are tried before it.
const FEW_SEEDS: u64 = 10;
/// Where inputs are large, those few seeds get only this much time.
const FEW_SEEDS_TIME: Duration = Duration::from_millis(300);
/// Where draws can be leaned, a large failing input gets this much time to give way to a small one.
const LEANED_TIME: Duration = Duration::from_secs(3);
/// An input of at most this many bytes is short enough to follow by hand.
const SHORT_BYTES: u64 = 100;

impl Generator<'_> {
    pub(super) fn shrink_input(&self, shrinker: &mut Shrinker<Seeded>) {
        let first = &shrinker.smallest.input;
        let repeats = lock(&self.plain_runs).unusual_repeats(first, usize::MAX);
        self.history().keeps_values_apart = repeats.repeated == 0;
        self.history().has_leaned_failure = first.form.lean.is_some();
        let has_draws = first.form.draws.len() > 0;
        if self.leaning.is_some() {
            self.try_small_leans(shrinker);
        } else if has_draws {
            let time = if is_large(shrinker) { FEW_SEEDS_TIME } else { TRIAL_TIME };
            self.try_further_seeds(shrinker, FEW_SEEDS, time);
        }
        let Seeded { seed, digest, lean, .. } = shrinker.smallest.input.form;
        let again = self.generate(shrinker.reruns.runner(), seed, Draws::of(lean));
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
        let bytes = shrinker.smallest.input.case.input.len();
        let has_printed_smaller =
            self.history().least_leaned_bytes.is_some_and(|least| least < bytes / 2);
        shrinker.is_size_fixed = is_large(shrinker)
            && !seeds_do_better(shrinker)
            && !has_printed_smaller
            && (is_stalled || !has_draws);
    }

    /// A candidate that gets no answer is skipped: there is a true failure to report already.
    pub(super) fn fails(&self, shrinker: &mut Shrinker<Seeded>, mut input: Input<Seeded>) -> bool {
        let keeps_values_apart = self.history().keeps_values_apart;
        let needs_answer = shrinker.smallest.outcome.has_wrong_output();
        !(keeps_values_apart && self.has_unusual_repeats(&input))
            && self.answer_input(shrinker.reruns.runner(), &mut input, needs_answer).is_ok()
            && shrinker.fails(input)
    }

    /// A few small runs are far quicker than the shrinking of a large input, and often fail too.
    fn try_small_leans(&self, shrinker: &mut Shrinker<Seeded>) {
        let failing_seed = shrinker.smallest.input.form.seed;
        let end = shrinker.reruns.time_used() + LEANED_TIME;
        for step in 1..=FURTHER_SEEDS {
            if shrinker.reruns.time_used() > end || (step > FEW_SEEDS && !is_large(shrinker)) {
                break;
            }
            let seed = failing_seed.wrapping_add(step);
            self.try_seed(
                shrinker,
                seed,
                Some(if step % 3 == 0 { Lean::medium(seed) } else { Lean::small(seed) }),
            );
        }
    }

    fn try_seed(&self, shrinker: &mut Shrinker<Seeded>, seed: u64, lean: Option<Lean>) {
        let input = self.for_seed(shrinker.reruns.runner(), seed, lean).ok().flatten();
        if let Some(shorter) = input.filter(|input| input.size < shrinker.smallest.input.size) {
            self.fails(shrinker, shorter);
        }
    }

    fn try_further_seeds(&self, shrinker: &mut Shrinker<Seeded>, most: u64, time: Duration) {
        let failing_seed = shrinker.smallest.input.form.seed;
        let end = shrinker.reruns.time_used() + time;
        for step in 1..=most {
            let is_of_little_use = step > FEW_SEEDS && self.history().mostly_repeats();
            if shrinker.reruns.time_used() > end || is_of_little_use {
                break;
            }
            self.try_seed(shrinker, failing_seed.wrapping_add(step), None);
        }
    }
}

fn is_large(shrinker: &Shrinker<Seeded>) -> bool {
    shrinker.smallest.input.case.input.len() > snippet::SHORT_BYTES
}
