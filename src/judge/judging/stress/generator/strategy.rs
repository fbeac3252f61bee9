//! Makes a generator's failing input smaller: first by further turns, and then by replays of its draws.

use super::repeats::Repeats;
use super::replaying;
use super::runs::{Generator, Seeded, TRIAL_TIME};
use crate::judging::snippet;
use crate::judging::stress::input::Input;
use crate::judging::stress::input_source::Drawn;
use crate::judging::stress::shrinker::Shrinker;
use std::collections::HashSet;
use std::time::Duration;

const MOST_TURNS: usize = 2000;
/// Where draws can be shrunk, that does the most, so a small input gets only this many turns and this time.
const FEW_TURNS: usize = 120;
const FEW_TURNS_TIME: Duration = Duration::from_millis(700);

impl Generator<'_> {
    pub(super) fn shrink_input(&self, shrinker: &mut Shrinker<Seeded>) {
        let first = &shrinker.best.smallest.input;
        let (repeats, has_draws) = (Repeats::of(&first.case.input), first.form.draws.len() > 0);
        let fails = |shrinker: &mut Shrinker<Seeded>, input: Input<Seeded>| {
            (input.is_certain || !Repeats::of(&input.case.input).exceeds(repeats))
                && shrinker.fails(input)
        };
        let least_bytes = self.try_further_turns(shrinker, has_draws, &fails);
        let is_stalled = replaying::shrink_draws(self, shrinker, &fails);
        let bytes = shrinker.best.smallest.input.case.input.len();
        shrinker.is_size_fixed =
            bytes > snippet::SHORT_BYTES && least_bytes >= bytes / 2 && (is_stalled || !has_draws);
    }

    /// A few small runs are far quicker than the shrinking of a large input, and only they can give a
    /// smaller certain one. Gives the size of the smallest input that came, whether or not it failed.
    fn try_further_turns(
        &self,
        shrinker: &mut Shrinker<Seeded>,
        has_draws: bool,
        fails: replaying::Fails,
    ) -> u64 {
        let (first, begun) = (&shrinker.best.smallest.input, shrinker.reruns.time_used());
        let mut least_bytes = first.case.input.len();
        let mut digests: HashSet<u64> = HashSet::from([first.digest]);
        for (count, turn) in self.plan.further_turns(first.form.seed).take(MOST_TURNS).enumerate() {
            let time = shrinker.reruns.time_used() - begun;
            let kept = shrinker.best.certain.as_ref().unwrap_or(&shrinker.best.smallest);
            // The size may also hang on draws that are not recorded, such as those of a testlib pattern.
            let needs_luck = !has_draws
                || least_bytes < kept.input.case.input.len() / 2
                    && kept.input.case.input.len() > snippet::SHORT_BYTES / 10;
            let is_enough = match needs_luck {
                true => time > TRIAL_TIME || count > FEW_TURNS + 3 * digests.len(),
                false => time > FEW_TURNS_TIME || count > FEW_TURNS,
            };
            if is_enough || shrinker.reruns.is_spent() {
                break;
            }
            if let Ok(Drawn::Input(input)) = self.take_turn(shrinker.reruns.runner(), &turn) {
                least_bytes = least_bytes.min(input.case.input.len());
                if digests.insert(input.digest) && shrinker.wants(&input) {
                    fails(shrinker, *input);
                }
            }
        }
        least_bytes
    }
}
