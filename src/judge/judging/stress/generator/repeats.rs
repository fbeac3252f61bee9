//! Notices an input that repeats values which the generator by itself would keep apart.
//!
//! A problem may promise that its values differ, and a generator may keep that promise only by luck, as
//! when it draws ten from a billion. Leaning and shrinking end that luck.

use super::history::Seeded;
use super::recording;
use crate::judging::stress::input::Input;
use std::collections::HashSet;

/// Values that repeat less often than one in so many are taken to be meant as distinct.
const RARE: u64 = 100;
/// Nobody counts on luck to keep values of a narrower range apart.
const NARROWEST_RANGE: u64 = 1000;
/// A first line of up to so many numbers holds the sizes, which may well be equal.
const MOST_SIZES: usize = 4;
/// The judge must stay small, so it looks at no more draws than this while it searches.
pub const SAMPLED_DRAWS: usize = 10_000;

#[derive(Clone, Copy, Default)]
pub struct Repeats {
    values: u64,
    pub repeated: u64,
}

impl Repeats {
    fn add<T: std::hash::Hash + Eq>(mut self, values: impl Iterator<Item = T>) -> Repeats {
        let mut seen: HashSet<T> = HashSet::new();
        for value in values {
            self.values += 1;
            self.repeated += u64::from(!seen.insert(value));
        }
        self
    }

    pub fn are_common(self) -> bool {
        self.repeated * RARE > self.values
    }
}

/// This is what the generator's plain runs have shown.
#[derive(Clone, Copy, Default)]
pub struct PlainRuns {
    most_draws: u64,
    /// These are summed only for a generator that hides its ranges.
    printed: Repeats,
}

impl PlainRuns {
    pub fn add(&mut self, input: &Input<Seeded>) {
        self.most_draws = self.most_draws.max(recording::draw_count(&input.form.draws) as u64);
        if hides_ranges(input) {
            let Repeats { values, repeated } = in_text(input);
            self.printed.values += values;
            self.printed.repeated += repeated;
        }
    }

    /// Counts the repeats that a plain run would seldom have, among so many draws at most.
    pub fn unusual_repeats(self, input: &Input<Seeded>, most: usize) -> Repeats {
        if hides_ranges(input) {
            return if self.printed.are_common() { Repeats::default() } else { in_text(input) };
        }
        // A generator that draws again until its values differ does not print every draw.
        if with_lines(input, |lines| Repeats::default().add(lines.iter().flatten())).repeated == 0 {
            return Repeats::default();
        }
        let least_range = NARROWEST_RANGE.max(self.most_draws * RARE / 2);
        let draws = recording::draws_in(&input.form.draws).take(most);
        Repeats::default()
            .add(draws.filter(|draw| draw.bound > least_range).map(|draw| (draw.value, draw.bound)))
    }
}

/// Raw draws, fractions and random bits are brought into their range later, so only the printed numbers
/// can tell whether they repeat. Each of them has a bound that is a multiple of 2^24.
fn hides_ranges(input: &Input<Seeded>) -> bool {
    recording::first_draws(&input.form.draws).any(|draw| draw.bound % (1 << 24) == 0)
}

/// Counts the repeats within each line, and among the lines that have one number each.
fn in_text(input: &Input<Seeded>) -> Repeats {
    with_lines(input, |lines| {
        let single = Repeats::default().add(lines.iter().filter(|line| line.len() == 1));
        lines
            .iter()
            .filter(|line| line.len() > 1)
            .fold(single, |repeats, line| repeats.add(line.iter()))
    })
}

/// Hands `count` the numbers of each line but that of the sizes.
fn with_lines(input: &Input<Seeded>, count: impl Fn(&[Vec<&str>]) -> Repeats) -> Repeats {
    let text = String::from_utf8_lossy(input.case.input.head());
    let numbers =
        |line| str::split_whitespace(line).filter(|word| word.parse::<f64>().is_ok()).collect();
    let lines: Vec<Vec<&str>> = text.lines().map(numbers).collect();
    let has_sizes = lines.len() > 1 && lines[0].len() <= MOST_SIZES;
    count(&lines[usize::from(has_sizes)..])
}
