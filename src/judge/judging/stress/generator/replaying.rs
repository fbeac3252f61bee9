//! Lets the shrinker of draws run the user's generator and the attempt.

use super::{Generator, Replay, Seeded, recording};
use crate::judging::stress::draws::{self, Generated, Replayer};
use crate::judging::stress::{Input, Shrinker};

const LEADING_NUMBERS: usize = 200;

pub fn shrink_draws(generator: &Generator, shrinker: &mut Shrinker<Seeded>) {
    let (first, seed) = (printed(&shrinker.smallest.input), shrinker.smallest.input.form.seed);
    draws::shrink(first, &mut Replaying { generator, shrinker, seed, avoids_raw_zero: false });
}

struct Replaying<'a, 'b> {
    generator: &'a Generator<'a>,
    shrinker: &'a mut Shrinker<'b, Seeded>,
    seed: u64,
    avoids_raw_zero: bool,
}

impl Replayer for Replaying<'_, '_> {
    type Input = Input<Seeded>;

    fn replay(&mut self, values: &[u64]) -> Option<(Generated, Input<Seeded>)> {
        let replay = Replay { values, avoids_raw_zero: self.avoids_raw_zero };
        let input =
            self.generator.generate(self.shrinker.reruns.runner(), self.seed, Some(replay)).ok()?;
        Some((printed(&input), input))
    }

    fn fails(&mut self, input: Input<Seeded>) -> bool {
        self.generator.fails(self.shrinker, input)
    }

    fn avoid_raw_zero(&mut self) {
        self.avoids_raw_zero = true;
    }

    fn is_spent(&self) -> bool {
        self.shrinker.reruns.is_spent()
    }
}

fn printed(input: &Input<Seeded>) -> Generated {
    let text = String::from_utf8_lossy(input.case.input.start());
    let numbers =
        text.split_whitespace().filter_map(|word| word.parse().ok()).take(LEADING_NUMBERS);
    Generated {
        draws: recording::draws_in(&input.form.draws),
        words: input.size[0],
        digest: input.form.digest,
        numbers: numbers.collect(),
    }
}
