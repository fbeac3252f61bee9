//! Shrinks generators that are closures, so that many seeds can be tried quickly.

use super::replayer::Draw;
use super::*;
use crate::judging::stress::random::SplitMix;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

struct Source<'a> {
    given: &'a [u64],
    used: Vec<Draw>,
    /// The draws have no known bound, as with `rand() % n`.
    is_raw: bool,
}

impl Source<'_> {
    fn between(&mut self, least: i64, most: i64) -> i64 {
        let range = (most - least + 1) as u64;
        let given = self.given.get(self.used.len()).copied().unwrap_or(0);
        let (value, bound) =
            if self.is_raw { (given % (1 << 31), 0) } else { (given % range, range) };
        self.used.push(Draw { value, bound });
        least + (value % range) as i64
    }
}

struct Fake {
    generate: fn(&mut Source) -> Vec<i64>,
    fails: fn(&[i64]) -> bool,
    is_raw: bool,
    smallest: Option<Vec<i64>>,
    runs: usize,
}

impl Replayer for Fake {
    type Input = Vec<i64>;

    fn replay(&mut self, given: &[u64]) -> Option<(Generated, Vec<i64>)> {
        self.runs += 1;
        let mut source = Source { given, used: Vec::new(), is_raw: self.is_raw };
        let numbers = (self.generate)(&mut source);
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(&numbers);
        Some((
            Generated {
                draws: source.used,
                words: numbers.len() as u64,
                digest,
                numbers: numbers.clone(),
            },
            numbers,
        ))
    }

    fn fails(&mut self, input: Vec<i64>) -> bool {
        let fails = (self.fails)(&input);
        if fails && self.smallest.as_ref().is_none_or(|smallest| input.len() <= smallest.len()) {
            self.smallest = Some(input);
        }
        fails
    }

    /// The real budget allows a Python generator about this many runs.
    fn is_spent(&self) -> bool {
        self.runs > 700
    }
}

/// Shrinks 40 failing inputs, half with raw draws, and gives the length of the longest result.
fn worst_result(generate: fn(&mut Source) -> Vec<i64>, fails: fn(&[i64]) -> bool) -> usize {
    let mut random = SplitMix::new(1);
    let mut result = |is_raw: bool| {
        let mut fake = Fake { generate, fails, is_raw, smallest: None, runs: 0 };
        let first = loop {
            let values: Vec<u64> = (0..2000).map(|_| random.next()).collect();
            let (printed, input) = fake.replay(&values).unwrap();
            if Replayer::fails(&mut fake, input) {
                break printed;
            }
        };
        fake.runs = 0;
        shrink(first, &mut fake);
        fake.smallest.unwrap().len()
    };
    (0..40).map(|turn| result(turn % 2 == 0)).max().unwrap()
}

fn array(source: &mut Source) -> Vec<i64> {
    let count = source.between(1, 200);
    [count].into_iter().chain((0..count).map(|_| source.between(1, 1000))).collect()
}

fn many_tests(source: &mut Source) -> Vec<i64> {
    let mut input = vec![source.between(1, 20)];
    for _ in 0..input[0] {
        let count = source.between(1, 30);
        input.push(count);
        input.extend((0..count).map(|_| source.between(1, 100)));
    }
    input
}

fn tests_of(input: &[i64]) -> Vec<&[i64]> {
    let mut rest = &input[1..];
    let mut next = || {
        let test;
        (test, rest) = rest[1..].split_at(rest[0] as usize);
        test
    };
    (0..input[0]).map(|_| next()).collect()
}

#[test]
fn items_that_do_not_matter_are_deleted_from_the_middle() {
    assert_eq!(
        worst_result(array, |input| input[1..].contains(&777) && input[1..].contains(&555)),
        3
    );
}

#[test]
fn a_repeat_shrinks_to_two_items() {
    assert_eq!(
        worst_result(array, |input| (2..input.len()).any(|i| input[1..i].contains(&input[i]))),
        3
    );
}

#[test]
fn a_leak_between_tests_shrinks_to_two_short_tests() {
    let largest_is_kept = |input: &[i64]| {
        tests_of(input).windows(2).any(|two| two[0].iter().max() > two[1].iter().max())
    };
    let marks_are_kept = |input: &[i64]| {
        tests_of(input)
            .windows(2)
            .any(|two| two[0].iter().any(|number| *number > 50 && two[1].contains(number)))
    };
    let tail_is_kept =
        |input: &[i64]| tests_of(input).windows(2).any(|two| two[0].get(two[1].len()) > Some(&90));
    for (leak, least) in
        [(largest_is_kept as fn(&[i64]) -> bool, 5), (marks_are_kept, 5), (tail_is_kept, 6)]
    {
        assert_eq!(worst_result(many_tests, leak), least);
    }
}

#[test]
fn edges_are_deleted_whole() {
    let graph = |source: &mut Source| {
        let mut input = vec![source.between(2, 50), source.between(1, 100)];
        for _ in 0..input[1] {
            input.extend([
                source.between(1, input[0]),
                source.between(1, input[0]),
                source.between(1, 1000),
            ]);
        }
        input
    };
    assert_eq!(
        worst_result(graph, |input| input[2..]
            .chunks(3)
            .any(|edge| edge[0] == edge[1] && edge[2] > 900)),
        5
    );
}
