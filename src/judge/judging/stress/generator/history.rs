//! What a generator has printed so far, and what the user should know of that.

use super::lean::Lean;
use crate::judging::snippet;
use crate::judging::stress::input::Input;
use crate::terminal::{grouped, plural};
use crate::text::spool::Spool;
use crate::text::variety::Variety;
use std::collections::HashSet;

/// With so many different inputs, repeats are not worth a remark.
const MANY_INPUTS: usize = 1000;

pub const SEED_AS_SIZE: &str = "The generator seems to read the seed as a size: with a small last argument, it prints a small input.\n\
    Give it its sizes with --args, as in --args \"10\". The seed then follows them, or replaces {seed}.";

pub struct Seeded {
    pub seed: u64,
    /// The draws are in the form in which the recorder wrote them.
    pub draws: Spool,
    pub digest: u64,
    pub lean: Option<Lean>,
    /// The input was made from changed draws, and not from the seed alone.
    pub is_replayed: bool,
}

/// One run of the generator gave this.
pub struct Made {
    pub input: Input<Seeded>,
    pub stderr: String,
    pub choices: usize,
}

#[derive(Default)]
pub struct InputHistory {
    pub seeds: usize,
    /// Leaned inputs are bound to repeat, so only the plain ones count for that.
    plain_seeds: usize,
    /// No more than `MANY_INPUTS` are kept.
    digests: HashSet<u64>,
    variety: Variety,
    pub has_printed: bool,
    has_drawn: bool,
    most_choices: usize,
    /// This is the size of the smallest plain input.
    pub least_bytes: Option<u64>,
    pub least_leaned_bytes: Option<u64>,
    first_input: Spool,
    first_stderr: String,
    /// So many runs were for one of the largest inputs.
    pub largest_runs: usize,
    /// So many leaned runs failed or hung.
    pub dropped: u64,
    /// The first failing input repeats no value, which the problem may well promise.
    pub keeps_values_apart: bool,
    /// The first failing input came from a leaned run, so the repeats in a smaller one are the judge's.
    pub has_leaned_failure: bool,
    /// A seed gave another input the second time.
    pub is_unrepeatable: bool,
    /// This is `None` until it has been looked into.
    pub reads_seed_as_size: Option<bool>,
}

impl InputHistory {
    pub fn add(&mut self, Made { input, stderr, choices }: &Made) {
        let text = &input.case.input;
        if self.seeds == 0 {
            (self.first_input, self.first_stderr) = (text.clone(), stderr.clone());
        }
        self.seeds += 1;
        self.has_printed |= !text.is_blank();
        self.has_drawn |= input.form.draws.len() > 0;
        self.most_choices = self.most_choices.max(*choices);
        let least = if input.form.lean.is_none() {
            &mut self.least_bytes
        } else {
            &mut self.least_leaned_bytes
        };
        *least = Some(least.unwrap_or(u64::MAX).min(text.len()));
        self.variety.add_digest(input.form.digest);
        self.plain_seeds += usize::from(input.form.lean.is_none());
        if input.form.lean.is_none() && self.digests.len() < MANY_INPUTS {
            self.digests.insert(input.form.digest);
        }
    }

    pub fn is_constant(&self) -> bool {
        self.seeds > 1 && !self.variety.is_varied
    }

    pub fn mostly_repeats(&self) -> bool {
        self.digests.len() < MANY_INPUTS && self.plain_seeds >= 3 * self.digests.len()
    }

    /// `seeding_advice` is given only if the inputs repeat, and no recorded draw made them.
    pub fn remarks(&self, seeding_advice: Option<String>, shows_input: bool) -> Vec<String> {
        let mut remarks: Vec<String> = Vec::new();
        if self.is_constant() {
            remarks.push("The generator printed the same input for every seed.".into());
            if shows_input {
                remarks.extend(snippet::section(
                    "It began:",
                    &self.first_input,
                    snippet::FIRST_LINES,
                ));
            }
            remarks.extend(snippet::of_stderr(&self.first_stderr));
            remarks.push("A generator must print one random input. It gets nothing on stdin, so give it any sizes with --args.".into());
        } else if self.mostly_repeats() {
            let (different, seeds) = (self.digests.len(), grouped(self.plain_seeds as u64));
            remarks.push(format!(
                "The generator printed only {different} different inputs for {seeds} seeds."
            ));
        }
        remarks.extend(seeding_advice.filter(|_| !remarks.is_empty() && !self.has_drawn));
        if self.dropped > 0 && shows_input {
            let runs = plural(self.dropped, "run");
            remarks.push(format!("The generator failed or was too slow in {runs} with leaned draws, which gave no input."));
        }
        if self.most_choices > 1 {
            remarks.push(format!(
                "The generator writes {} inputs at a time, and each seed takes one of them.",
                self.most_choices
            ));
        }
        if self.reads_seed_as_size == Some(true) {
            remarks.push(SEED_AS_SIZE.into());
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
