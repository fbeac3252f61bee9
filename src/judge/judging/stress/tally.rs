//! Counts the inputs of a search.

use super::input::Input;
use crate::runner::limits::Measured;
use std::collections::HashMap;

/// The judge must stay small. Past so many different inputs, only repeats of these are noticed.
const MOST_REMEMBERED: usize = 100_000;
/// New inputs have stopped coming once so many turns bring none, and this many more for each that came.
const STALE_TURNS: u64 = 50;
const STALE_TURNS_FOR_EACH: u64 = 5;

pub struct Tally<Form> {
    /// For each input that passed, this says whether it was a turn of the sanitized build too.
    passed: HashMap<u64, bool>,
    pub first: Option<Input<Form>>,
    pub turns: u64,
    last_news: u64,
    /// So many different inputs passed with their output judged, and this is the sum of their sizes.
    pub compared: u64,
    pub total_size: u64,
    /// This is the largest of them, and the largest number in any.
    pub largest_compared: Option<Input<Form>>,
    pub largest_number: u64,
    /// So many more were too large for the reference, and were judged on all but their output.
    pub uncompared: u64,
    /// So many leaned runs of the generator failed.
    pub failed_runs: u64,
    /// These are the largest input, the slowest, and the one that took the most memory.
    pub heaviest: [Option<Cost<Form>>; 3],
}

#[derive(Clone)]
pub struct Cost<Form> {
    pub input: Input<Form>,
    pub measured: Measured,
}

impl<Form: Clone> Tally<Form> {
    pub fn new() -> Self {
        Tally {
            passed: HashMap::new(),
            first: None,
            turns: 0,
            last_news: 0,
            compared: 0,
            total_size: 0,
            largest_compared: None,
            largest_number: 0,
            uncompared: 0,
            failed_runs: 0,
            heaviest: [None, None, None],
        }
    }

    pub fn different(&self) -> u64 {
        self.compared + self.uncompared
    }

    /// Says whether another trial of this input would show nothing new.
    pub fn has_passed(&self, digest: u64, is_sanitized: bool) -> bool {
        self.passed.get(&digest).is_some_and(|&was_sanitized| was_sanitized || !is_sanitized)
    }

    pub fn is_stale(&self) -> bool {
        self.turns - self.last_news >= STALE_TURNS + STALE_TURNS_FOR_EACH * self.different()
    }

    /// A round of another kind may well bring new inputs again.
    pub fn expect_news(&mut self) {
        self.last_news = self.turns;
    }

    pub fn add_passed(
        &mut self,
        input: &Input<Form>,
        measured: &Measured,
        is_compared: bool,
        is_sanitized: bool,
    ) {
        let weights = |input: &Input<Form>, measured: &Measured| {
            [input.size, [measured.cpu.as_micros() as u64, 0], [measured.memory, 0]]
        };
        for (index, heaviest) in self.heaviest.iter_mut().enumerate() {
            let is_lighter = |old: &Cost<Form>| {
                weights(&old.input, &old.measured)[index] < weights(input, measured)[index]
            };
            if heaviest.as_ref().is_none_or(is_lighter) {
                *heaviest = Some(Cost { input: input.clone(), measured: measured.clone() });
            }
        }
        if let Some(was_sanitized) = self.passed.get_mut(&input.digest) {
            *was_sanitized |= is_sanitized;
            return;
        }
        if self.passed.len() < MOST_REMEMBERED {
            self.passed.insert(input.digest, is_sanitized);
        }
        self.last_news = self.turns;
        if !is_compared {
            self.uncompared += 1;
            return;
        }
        self.compared += 1;
        self.total_size += input.size[0];
        self.largest_number = self.largest_number.max(input.extent.largest_number);
        if self.largest_compared.as_ref().is_none_or(|largest| largest.size < input.size) {
            self.largest_compared = Some(input.clone());
        }
    }
}
