//! Counts the inputs of a random search that passed, and says what was tried.

use super::input::{HelperFailure, Input};
use crate::judging::print::rows::{in_mib, in_milliseconds};
use crate::runner::limits::Measured;
use crate::terminal::{grouped, plural};
use std::collections::HashSet;
use std::time::Duration;

/// The judge must stay small. Past so many different inputs, only repeats of these are noticed.
const MOST_REMEMBERED: usize = 200_000;
/// The reference must be too slow on this many inputs before that ends a search early.
const FEW_TIMEOUTS: u64 = 3;

#[derive(Default)]
pub struct Tally {
    digests: HashSet<u64>,
    /// So many different inputs passed, and these are the sum of their sizes.
    pub count: u64,
    pub total_size: u64,
    /// So many more were too large for the reference, and were judged on all but their output.
    pub uncompared: u64,
    /// This counts repeated inputs too.
    runs: u64,
    most: Measured,
    largest: Option<Largest>,
    /// The reference ran out of all its time on this many inputs.
    pub left_out: u64,
    first_left_out: Option<Box<HelperFailure>>,
    /// The search goes on for its whole time after this, so that waiting does not use it up.
    pub restarted_at: Duration,
}

struct Largest {
    size: [u64; 2],
    description: String,
    measured: Measured,
}

impl Tally {
    pub fn add<Form>(
        &mut self,
        input: &Input<Form>,
        digest: u64,
        measured: &Measured,
        is_compared: bool,
        describe: impl Fn() -> String,
    ) {
        self.runs += 1;
        self.most.cpu = self.most.cpu.max(measured.cpu);
        self.most.memory = self.most.memory.max(measured.memory);
        if self.largest.as_ref().is_none_or(|largest| largest.size < input.size) {
            self.largest = Some(Largest {
                size: input.size,
                description: describe(),
                measured: measured.clone(),
            });
        }
        if self.digests.contains(&digest) {
            return;
        }
        if self.digests.len() < MOST_REMEMBERED {
            self.digests.insert(digest);
        }
        if is_compared {
            self.count += 1;
            self.total_size += input.size[0];
        } else {
            self.uncompared += 1;
        }
    }

    /// Gives the failure that ends the search, if the reference is too slow on most inputs.
    pub fn leave_out(
        &mut self,
        failure: Box<HelperFailure>,
        now: Duration,
    ) -> Option<Box<HelperFailure>> {
        self.left_out += 1;
        self.first_left_out.get_or_insert(failure);
        if self.left_out < FEW_TIMEOUTS {
            self.restarted_at = now;
            return None;
        }
        self.too_slow_on_most()
    }

    pub fn too_slow_on_most(&mut self) -> Option<Box<HelperFailure>> {
        let HelperFailure { case, error } =
            *self.first_left_out.take_if(|_| self.left_out > self.runs)?;
        let error =
            error.with_line("It was too slow on most inputs. Make the generator's sizes smaller.");
        Some(HelperFailure { case, error }.into())
    }

    pub fn what_was_tried(&self) -> Vec<String> {
        let cost = |measured: &Measured| {
            format!("{} ms and {:.1} MiB", in_milliseconds(measured.cpu), in_mib(measured.memory))
        };
        let mut lines: Vec<String> = Vec::new();
        if self.uncompared > 0 {
            lines.push(format!(
                "Compared {}. Another {} too large for the reference, and judged only on crashes, time and memory.",
                plural(self.count, "input"),
                grouped(self.uncompared) + if self.uncompared == 1 { " was" } else { " were" }
            ));
        }
        lines.extend(self.largest.as_ref().map(|Largest { description, measured, .. }| {
            format!(
                "Your program took at most {} on one input. The largest, {description}, took {}.",
                cost(&self.most),
                cost(measured)
            )
        }));
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;
    use crate::judging::values::Case;

    #[test]
    fn a_reference_that_is_too_slow_on_most_inputs_ends_the_search() {
        for (runs, ending_timeout) in [(0, 3), (5, 6)] {
            let mut tally = Tally { runs, ..Tally::default() };
            let ends = |_: &u64| {
                let (case, error) = (Case::default(), Error::Timeout(String::new()));
                tally.leave_out(HelperFailure { case, error }.into(), Duration::ZERO).is_some()
            };
            assert_eq!((1..9).find(ends), Some(ending_timeout));
        }
    }
}
