//! Lets the shrinker of draws run the user's generator and the attempt.

use super::recording;
use super::runs::{Draws, Generator, Seeded};
use crate::judging::stress::input::Input;
use crate::judging::stress::shrink;
use crate::judging::stress::shrink::replayer::{Generated, Replayer};
use crate::judging::stress::shrinker::Shrinker;
use std::time::Duration;

const LEADING_NUMBERS: usize = 200;

/// An input with more draws than this is slow to work on.
const MANY_DRAWS: usize = 1000;
/// Such an input is given up if it has not been halved after this much of the programs' time.
const STALL_TIME: Duration = Duration::from_secs(3);
/// It is given up sooner if no replay at all has been half as large.
const FIXED_SIZE_TIME: Duration = Duration::from_secs(1);

/// Offers the shrinker an input, and says whether that fails alike.
pub type Fails<'a> = &'a dyn Fn(&mut Shrinker<Seeded>, Input<Seeded>) -> bool;

/// Says whether the input is large, and the generator showed no way to make it much smaller.
pub fn shrink_draws(generator: &Generator, shrinker: &mut Shrinker<Seeded>, fails: Fails) -> bool {
    let (first, seed) =
        (generated(&shrinker.best.smallest.input), shrinker.best.smallest.input.form.seed);
    let (draws, halved_at) = (first.draws.len(), shrinker.reruns.time_used());
    let mut replaying = Replaying {
        generator,
        shrinker,
        fails,
        seed,
        fewest_draws: draws,
        halved_to: draws,
        halved_at,
    };
    shrink::shrink(first, &mut replaying);
    replaying.is_size_fixed()
}

struct Replaying<'a, 'b> {
    generator: &'a Generator<'a>,
    shrinker: &'a mut Shrinker<'b, Seeded>,
    fails: Fails<'a>,
    seed: u64,
    /// No replay has made fewer draws than this, whether or not the attempt failed on it.
    fewest_draws: usize,
    /// The failing input was last halved to so many draws, at this point of the programs' time.
    halved_to: usize,
    halved_at: Duration,
}

impl Replaying<'_, '_> {
    fn failing_draws(&self) -> usize {
        recording::draw_count(&self.shrinker.best.smallest.input.form.draws)
    }

    fn is_size_fixed(&self) -> bool {
        self.failing_draws() > MANY_DRAWS && self.fewest_draws > self.failing_draws() / 2
    }
}

impl Replayer for Replaying<'_, '_> {
    type Input = Input<Seeded>;

    fn replay(&mut self, values: &[u64]) -> Option<(Generated, Input<Seeded>)> {
        let runner = self.shrinker.reruns.runner();
        let input = self.generator.generate(runner, self.seed, Draws::Replayed(values)).ok()??;
        self.fewest_draws = self.fewest_draws.min(recording::draw_count(&input.form.draws));
        Some((generated(&input), input))
    }

    fn fails(&mut self, input: Input<Seeded>) -> bool {
        let fails = (self.fails)(self.shrinker, input);
        if self.failing_draws() <= self.halved_to / 2 {
            (self.halved_to, self.halved_at) =
                (self.failing_draws(), self.shrinker.reruns.time_used());
        }
        fails
    }

    fn is_spent(&self) -> bool {
        let reruns = &self.shrinker.reruns;
        let patience = if self.is_size_fixed() { FIXED_SIZE_TIME } else { STALL_TIME };
        reruns.is_spent()
            || (self.failing_draws() > MANY_DRAWS && reruns.time_used() > self.halved_at + patience)
    }
}

pub fn leading_numbers(input: &Input<Seeded>) -> Vec<i64> {
    let text = String::from_utf8_lossy(input.case.input.head());
    text.split_whitespace().filter_map(|word| word.parse().ok()).take(LEADING_NUMBERS).collect()
}

fn generated(input: &Input<Seeded>) -> Generated {
    Generated {
        draws: recording::draws_in(&input.form.draws).collect(),
        words: input.size[0],
        digest: input.digest,
        numbers: leading_numbers(input),
    }
}
