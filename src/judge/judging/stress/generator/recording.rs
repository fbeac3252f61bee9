//! The judge's end of the recorders in `toolchain/recorders`, which sit inside a generator.
//!
//! The files lie in the generator's folder, and hold 64-bit numbers in the machine's byte order.
//!
//! | Name | Holds |
//! |---|---|
//! | `.draws` | written by the recorder: the value and the bound of each draw |
//! | `.replay` | if it is there, the values to use; zeros follow them |
//! | `.lean` | if it is there, the `Lean` of this run |
//! | `.seedings` | written if `JUDGE_RESEED` is `?`: each seed that the generator chose |
//! | `JUDGE_SEED` | the seed of this run |
//! | `JUDGE_RESEED` | for each seeding, `k` to keep it or `r` to replace it; the last letter goes on |
//! | `JUDGE_NO_RAW_ZERO` | if it is set, a chosen raw 0 becomes 1 |

use crate::error::Result;
use crate::judging::stress::shrink::replayer::Draw;
use crate::runner::run::Runner;
use crate::text::spool::Spool;
use std::io::Read;

pub const DRAWS_FILE: &str = ".draws";
pub const REPLAY_FILE: &str = ".replay";
pub const LEAN_FILE: &str = ".lean";
const SEEDINGS_FILE: &str = ".seedings";
pub const ASK_FOR_SEEDINGS: &str = "?";

pub fn environment(seed: u64, reseed: &str, avoids_raw_zero: bool) -> Vec<(&'static str, String)> {
    let mut variables = vec![("JUDGE_SEED", seed.to_string()), ("JUDGE_RESEED", reseed.into())];
    variables.extend(avoids_raw_zero.then(|| ("JUDGE_NO_RAW_ZERO", "1".into())));
    variables
}

pub fn to_file(values: &[u64]) -> Spool {
    values.iter().flat_map(|value| value.to_ne_bytes()).collect::<Vec<u8>>().into()
}

fn numbers(file: &Spool) -> impl Iterator<Item = u64> {
    let mut reader = file.reader(0);
    let mut bytes = [0; 8];
    std::iter::from_fn(move || {
        reader.read_exact(&mut bytes).ok().map(|()| u64::from_ne_bytes(bytes))
    })
}

pub fn draw_count(file: &Spool) -> usize {
    file.len() as usize / size_of::<[u64; 2]>()
}

pub fn draws_in(file: &Spool) -> impl Iterator<Item = Draw> {
    let mut numbers = numbers(file);
    std::iter::from_fn(move || Some(Draw { value: numbers.next()?, bound: numbers.next()? }))
}

/// Gives enough draws to show which kinds the generator makes.
pub fn first_draws(file: &Spool) -> impl Iterator<Item = Draw> {
    draws_in(file).take(100)
}

/// Reads the seeds that the generator chose in its last run.
pub fn seedings(runner: &Runner) -> Result<Vec<u64>> {
    Ok(numbers(&runner.left_file(SEEDINGS_FILE)?.unwrap_or_default()).collect())
}

/// Makes `JUDGE_RESEED` from the seeds that were chosen on one argument, on another, and on the
/// first again.
///
/// A seed that follows the argument is kept, so that the generator prints what it prints by hand.
/// One that changes by itself is replaced. So is a constant one, unless some seed does follow.
pub fn reseeding([first, other, again]: &[Vec<u64>; 3]) -> String {
    let changes_by_itself =
        |index: usize| again.get(index).is_some_and(|&seed| seed != first[index]);
    let follows_argument =
        |index: usize| !changes_by_itself(index) && other.get(index) != Some(&first[index]);
    let any_follows = (0..first.len().min(other.len())).any(follows_argument);
    (0..first.len())
        .map(|index| if any_follows && !changes_by_itself(index) { 'k' } else { 'r' })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_generator_that_seeds_from_its_argument_keeps_its_seeds() {
        assert_eq!(reseeding(&[vec![5], vec![6], vec![5]]), "k");
        assert_eq!(reseeding(&[vec![1], vec![1], vec![1]]), "r");
        // Here a clock ticks between two of the runs.
        assert_eq!(reseeding(&[vec![70], vec![71], vec![71]]), "r");
        assert_eq!(reseeding(&[vec![70, 1, 5], vec![71, 1, 6], vec![72, 1, 5]]), "rkk");
    }
}
