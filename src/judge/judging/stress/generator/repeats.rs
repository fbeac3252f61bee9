//! Counts what an input repeats. A problem may promise that its values differ, and a generator may keep that
//! promise only by luck, as when it draws ten from a billion. Shrinking would end that luck.

use crate::text::spool::Spool;
use std::collections::HashSet;
use std::hash::Hash;

/// A first line of up to so many numbers holds the sizes, which may well be equal.
const MOST_SIZES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeats {
    /// So many numbers stand in their line once before.
    numbers: usize,
    lines: usize,
}

impl Repeats {
    /// Looks only at the start of a long text.
    pub fn of(text: &Spool) -> Repeats {
        let text = String::from_utf8_lossy(text.head());
        let words = text.lines().map(|line| line.split_whitespace().collect());
        let lines: Vec<Vec<&str>> = words.filter(|words: &Vec<&str>| !words.is_empty()).collect();
        let has_sizes = lines.len() > 1 && lines[0].len() <= MOST_SIZES;
        let lines = &lines[usize::from(has_sizes)..];
        let in_line = |line: &Vec<&str>| {
            count_repeats(line.iter().filter(|word| word.parse::<f64>().is_ok()))
        };
        Repeats { numbers: lines.iter().map(in_line).sum(), lines: count_repeats(lines.iter()) }
    }

    pub fn exceeds(self, other: Repeats) -> bool {
        self.numbers > other.numbers || self.lines > other.lines
    }
}

fn count_repeats<T: Hash + Eq>(items: impl Iterator<Item = T>) -> usize {
    let mut seen: HashSet<T> = HashSet::new();
    items.map(|item| usize::from(!seen.insert(item))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_numbers_and_equal_lines_count_but_not_the_sizes() {
        let of = |text: &str| Repeats::of(&text.to_string().into());
        assert_eq!(of("2 2\n1 2\n2 1\n"), Repeats { numbers: 0, lines: 0 });
        assert_eq!(of("3\n1 2\n1  2\n5 5\n"), Repeats { numbers: 1, lines: 1 });
        assert!(of("2\nab\nab").exceeds(of("2\n7 7\nab")));
    }
}
