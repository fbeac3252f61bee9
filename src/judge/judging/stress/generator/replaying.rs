//! Lets the shrinker of draws run the user's generator and the attempt.

use super::history::Seeded;
use super::recording;
use super::runs::{Generator, Replay};
use crate::judging::stress::input::Input;
use crate::judging::stress::shrink;
use crate::judging::stress::shrink::replayer::{Generated, Replayer};
use crate::judging::stress::smallest::Shrinker;
use std::time::Duration;

const LEADING_NUMBERS: usize = 200;

/// An input with more draws than this is slow to work on.
const MANY_DRAWS: usize = 1000;
/// Such an input is given up if no replay has halved its draws after this much of the programs' time.
const STALL_TIME: Duration = Duration::from_secs(1);

/// Says whether the input is large, and the generator showed no way to make it much smaller.
pub fn shrink_draws(generator: &Generator, shrinker: &mut Shrinker<Seeded>) -> bool {
    let (first, seed) = (generated(&shrinker.smallest.input), shrinker.smallest.input.form.seed);
    let (fewest_draws, last_hope) = (first.draws.len(), shrinker.reruns.time_used());
    let mut replaying =
        Replaying { generator, shrinker, seed, avoids_raw_zero: false, fewest_draws, last_hope };
    shrink::shrink(first, &mut replaying);
    replaying.is_stuck()
}

struct Replaying<'a, 'b> {
    generator: &'a Generator<'a>,
    shrinker: &'a mut Shrinker<'b, Seeded>,
    seed: u64,
    avoids_raw_zero: bool,
    /// No replay has made fewer draws than this, whether or not the attempt failed on it.
    fewest_draws: usize,
    /// At this point of the programs' time, a much smaller input last seemed possible.
    last_hope: Duration,
}

impl Replaying<'_, '_> {
    fn is_stuck(&self) -> bool {
        let draws = recording::draw_count(&self.shrinker.smallest.input.form.draws);
        draws > MANY_DRAWS && self.fewest_draws > draws / 2
    }
}

impl Replayer for Replaying<'_, '_> {
    type Input = Input<Seeded>;

    fn replay(&mut self, values: &[u64]) -> Option<(Generated, Input<Seeded>)> {
        let replay = Replay { values, avoids_raw_zero: self.avoids_raw_zero };
        let made = self.generator.generate(self.shrinker.reruns.runner(), self.seed, Some(replay));
        let input = made.ok()?.input;
        self.fewest_draws = self.fewest_draws.min(recording::draw_count(&input.form.draws));
        if !self.is_stuck() {
            self.last_hope = self.shrinker.reruns.time_used();
        }
        Some((generated(&input), input))
    }

    fn fails(&mut self, input: Input<Seeded>) -> bool {
        self.generator.fails(self.shrinker, input)
    }

    fn avoid_raw_zero(&mut self) {
        self.avoids_raw_zero = true;
    }

    fn is_spent(&self) -> bool {
        let reruns = &self.shrinker.reruns;
        reruns.is_spent() || (self.is_stuck() && reruns.time_used() > self.last_hope + STALL_TIME)
    }
}

fn generated(input: &Input<Seeded>) -> Generated {
    let text = String::from_utf8_lossy(input.case.input.head());
    let numbers =
        text.split_whitespace().filter_map(|word| word.parse().ok()).take(LEADING_NUMBERS);
    Generated {
        draws: recording::draws_in(&input.form.draws),
        words: input.size[0],
        digest: input.form.digest,
        numbers: numbers.collect(),
    }
}
