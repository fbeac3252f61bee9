//! The judge's end of the recorders in `toolchain/recorders`, which sit inside a generator.
//!
//! The files lie in the generator's folder, and hold 64-bit numbers in the machine's byte order.
//!
//! | Name | Holds |
//! |---|---|
//! | `.draws` | written by the recorder: the value and the bound of each draw |
//! | `.replay` | if it is there, the values to use; zeros follow them |
//! | `.lean` | if it is there, the `Lean` of this run |
//! | `.places` | written in a leaned run: for each place its id, the number of its draws, and its first bound |
//! | `.cut` | written, and empty, if a leaned run was cut off |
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
pub const CUT_FILE: &str = ".cut";
const PLACES_FILE: &str = ".places";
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

/// Raw draws, fractions and random bits are brought into their range later, so the generator has stated
/// none. Each of them has a bound that is a multiple of 2^24.
pub fn is_one_stated_draw(file: &Spool) -> bool {
    draw_count(file) == 1 && draws_in(file).all(|draw| draw.bound % (1 << 24) != 0)
}

pub struct MetPlace {
    pub id: u64,
    pub draws: u64,
    pub bound: u64,
}

/// Reads the places at which the generator drew in its last run.
pub fn places(runner: &Runner) -> Vec<MetPlace> {
    let file = runner.left_file(PLACES_FILE).ok().flatten().unwrap_or_default();
    let mut numbers = numbers(&file);
    std::iter::from_fn(|| {
        Some(MetPlace { id: numbers.next()?, draws: numbers.next()?, bound: numbers.next()? })
    })
    .collect()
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
