//! What a generator has printed so far, and what the user should know of that.

use super::Seeded;
use crate::judging::stress::Input;
use crate::report::grouped;
use std::collections::HashSet;

/// With so many different inputs, repeats are not worth a remark.
const MANY_INPUTS: usize = 1000;

#[derive(Default)]
pub struct InputHistory {
    pub seeds: usize,
    /// No more than `MANY_INPUTS` are kept.
    digests: HashSet<u64>,
    pub has_printed: bool,
    has_drawn: bool,
    /// A seed gave another input the second time.
    pub is_unrepeatable: bool,
}

impl InputHistory {
    pub fn add(&mut self, input: &Input<Seeded>) {
        self.seeds += 1;
        self.has_printed |= input.size[0] > 0;
        self.has_drawn |= input.form.draws.bytes() > 0;
        if self.digests.len() < MANY_INPUTS {
            self.digests.insert(input.form.digest);
        }
    }

    pub fn mostly_repeats(&self) -> bool {
        self.digests.len() < MANY_INPUTS && self.seeds >= 3 * self.digests.len()
    }

    pub fn remarks(&self) -> Vec<String> {
        let different = self.digests.len();
        let mut remarks: Vec<String> = Vec::new();
        if self.mostly_repeats() {
            remarks.push(match different {
                1 => "The generator printed the same input for every seed.".into(),
                _ => format!(
                    "The generator printed only {different} different inputs for {} seeds.",
                    grouped(self.seeds as u64)
                ),
            });
            if !self.has_drawn {
                remarks.push(
                    "It may take its seed from the clock, which changes only once a second, or have none.\n\
                     Seed it from its last argument, as in: srand(atoi(argv[argc - 1]));"
                        .into(),
                );
            }
        }
        if self.is_unrepeatable {
            remarks.push(
                "The generator prints another input each time, so --seed will not repeat this one."
                    .into(),
            );
        }
        remarks
    }
}
