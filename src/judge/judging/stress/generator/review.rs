//! Finds what the user should know of a generator: that it prints the same again and again, that it takes
//! the seed for a size, and the like.

use super::runs::{Draws, Generator, Seeded, TRIAL_TIME};
use crate::error::{Error, Result, fail};
use crate::judging::snippet;
use crate::judging::stress::budget::ENOUGH_INPUTS;
use crate::judging::stress::input::Input;
use crate::judging::stress::input_source::{Drawn, Dropped, Review};
use crate::judging::stress::plan::Turn;
use crate::judging::stress::tally::Tally;
use crate::judging::values::{Caveat, Shortage};
use crate::runner::run::Runner;
use crate::terminal::{grouped, plural};

const SEED_AS_SIZE: &str = "The generator seems to read the seed as a size: with a small last argument, it prints a small input.\n\
    Give it its sizes with --args, as in --args \"10\". The seed then follows them, or replaces {seed}.";
/// A generator that reads these seeds as sizes prints small inputs.
const SMALL_SEEDS: [u64; 3] = [5, 10, 11];
/// A seed from here on is far larger than those.
const LARGE_SEED: u64 = 5000;
/// So many further turns may be tried for a second input.
const TURNS_FOR_ANOTHER: usize = 100;

impl Generator<'_> {
    pub(super) fn review_inputs(&self, tally: &Tally<Seeded>, has_failure: bool) -> Result<Review> {
        let mut review = Review::default();
        let Some(first) = &tally.first else { return Ok(review) };
        let (runner, remarks, text) =
            (&mut Runner::screening()?, &mut review.remarks, &first.case.input);
        review.is_constant = tally.different() <= 1 && !self.prints_another(runner, first);
        if review.is_constant && text.is_blank() {
            let title = &self.helper.title;
            return fail(format!(
                "{title} gave an empty input for every seed. It must print the input, or write it to one file"
            ));
        } else if review.is_constant {
            review.caveats.push(Caveat::ConstantInput);
            remarks.push("The generator printed the same input for every seed.".into());
            if !has_failure {
                remarks.extend(snippet::section("It began:", text, snippet::FIRST_LINES));
            }
            remarks.extend(snippet::of_stderr(
                &self.helper.program.in_users_terms(&first.form.stderr),
            ));
            remarks.push("A generator must print one random input. It gets nothing on stdin, so give it any sizes with --args.".into());
        } else if tally.different() < ENOUGH_INPUTS
            && tally.turns >= 3 * tally.different()
            && !has_failure
        {
            let (different, seeds) = (tally.different(), grouped(tally.turns));
            remarks.push(format!(
                "The generator printed only {different} different inputs for {seeds} seeds."
            ));
        }
        let is_unrecorded = first.form.draws.len() == 0;
        remarks.extend(self.seeding_advice().filter(|_| is_unrecorded && !remarks.is_empty()));
        if is_unrecorded && self.is_unrepeatable(runner, first) {
            remarks.push(
                "The generator prints another input each time, so --seed will not repeat this run."
                    .into(),
            );
            // Its inputs stopped coming only because its clock is slow.
            let is_short = !has_failure && tally.is_stale() && tally.compared < ENOUGH_INPUTS;
            review.caveats.extend(is_short.then_some(Caveat::FewInputs(Shortage::Seeding)));
        }
        if tally.failed_runs > 0 && !has_failure {
            let runs = plural(tally.failed_runs, "run");
            remarks.push(format!("The generator failed or was too slow in {runs} with leaned draws, which gave no input."));
        }
        if first.form.choices > 1 {
            let choices = first.form.choices;
            remarks.push(format!(
                "The generator writes {choices} inputs at a time, and each seed takes one of them."
            ));
        }
        if text.len() >= self.plan.seed && self.small_seeds_give(text.len() / 100) {
            remarks.push(SEED_AS_SIZE.into());
        }
        Ok(review)
    }

    /// A generator that takes the seed for a size may flood or crash before it gives any input.
    pub(super) fn with_hint_on_size(
        &self,
        drawn: Result<Drawn<Seeded>>,
        turn: &Turn,
    ) -> Result<Drawn<Seeded>> {
        let with_hint =
            |error: Error| match turn.seed == self.plan.seed && self.small_seeds_give(LARGE_SEED) {
                true => error.with_line(SEED_AS_SIZE),
                false => error,
            };
        match drawn {
            Ok(Drawn::Dropped(Dropped::TooLarge(error))) => {
                Ok(Drawn::Dropped(Dropped::TooLarge(with_hint(error))))
            }
            drawn => drawn.map_err(with_hint),
        }
    }

    fn prints_another(&self, runner: &mut Runner, first: &Input<Seeded>) -> bool {
        self.plan.further_turns(first.form.seed).take(TURNS_FOR_ANOTHER).any(|turn| {
            runner.time_used() < TRIAL_TIME
                && matches!(self.take_turn(runner, &turn), Ok(Drawn::Input(input)) if input.digest != first.digest)
        })
    }

    fn is_unrepeatable(&self, runner: &mut Runner, first: &Input<Seeded>) -> bool {
        let again =
            (!self.plan.leans()).then(|| self.generate(runner, first.form.seed, Draws::Real));
        matches!(again, Some(Ok(Some(again))) if again.digest != first.digest)
    }

    /// Says whether each of the small seeds gives an input of at most this size.
    fn small_seeds_give(&self, most_bytes: u64) -> bool {
        let is_small = |runner: &mut Runner, seed: u64| matches!(self.generate(runner, seed, Draws::Real), Ok(Some(input)) if (1..=most_bytes).contains(&input.case.input.len()));
        self.plan.seed >= LARGE_SEED
            && Runner::new().is_ok_and(|mut runner| {
                SMALL_SEEDS.into_iter().all(|seed| is_small(&mut runner, seed))
            })
    }

    fn seeding_advice(&self) -> Option<String> {
        let advice =
            "If it takes its seed from the clock, or has none, seed it from its last argument";
        match self.helper.program.built() {
            Some(built) => {
                built.seeding_advice().map(|example| format!("{advice}, as in:\n  {example}"))
            }
            None => Some(format!("{advice}.")),
        }
    }
}
