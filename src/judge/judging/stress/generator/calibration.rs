//! Gets to know a generator by a few trial runs, before the search begins.

use super::history::Seeded;
use super::lean::{Lean, Place};
use super::recording::{self, ASK_FOR_SEEDINGS};
use super::replaying::{self, leading_numbers};
use super::runs::{Draws, Generator, Leaning};
use crate::error::{Result, fail};
use crate::judging::run::Programs;
use crate::judging::stress::input::Input;
use crate::judging::stress::plan::Plan;
use crate::parallel::{both, parallel_map};
use crate::runner::run::Runner;

/// Plain inputs of more bytes than this take long enough to be made less often.
const LARGE_BYTES: u64 = 20_000;

impl<'a> Generator<'a> {
    pub fn new(programs: &'a Programs, words: Vec<String>, plan: &Plan) -> Result<Generator<'a>> {
        let Some(helper) = &programs.generator else { return fail("GENERATOR is missing") };
        let (avoids_raw_zero, history, plain_runs) = Default::default();
        let mut generator = Generator {
            helper,
            programs,
            words,
            first_seed: plan.seed,
            reseed: None,
            leaning: None,
            avoids_raw_zero,
            history,
            plain_runs,
        };
        if helper.program.built().is_some_and(|built| built.records_draws()) {
            generator.calibrate(plan.leans).map_err(|error| generator.with_hint_on_size(error))?;
        }
        Ok(generator)
    }

    fn calibrate(&mut self, leans: bool) -> Result<()> {
        self.reseed = Some(self.find_out_how_it_seeds(leans)?);
        if !leans {
            return Ok(());
        }
        let plain = || self.for_seed(&mut Runner::new()?, self.first_seed, None);
        let (first, ()) = both(plain, || self.try_small_inputs(&mut Runner::new()?))?;
        self.leaning = first.filter(|first| first.form.draws.len() > 0).map(|first| Leaning {
            is_large: first.case.input.len() > LARGE_BYTES,
            has_raw_draws: has_raw_draws(&first),
            first_input: Some(first).into(),
        });
        Ok(())
    }

    fn find_out_how_it_seeds(&self, leans: bool) -> Result<String> {
        let seedings = |seed: u64, lean: Option<Lean>| {
            let mut runner = Runner::new()?;
            let run = self.with_job(seed, Some(ASK_FOR_SEEDINGS), Draws::of(lean), |job| {
                self.helper.run(&mut runner, job, &format!("on seed {seed}"))
            })?;
            Ok((run.succeeded() || lean.is_none()).then_some(recording::seedings(&runner)?))
        };
        // A small input shows the seeds as well as a large one, and sooner.
        let soonest = |&seed: &u64| -> Result<Vec<u64>> {
            let leaned = leans
                .then(|| seedings(seed, Some(Lean::at_bottom(3))))
                .and_then(|found| found.ok()?);
            leaned.map_or_else(|| seedings(seed, None).map(Option::unwrap_or_default), Ok)
        };
        let (first, other) = (self.first_seed, self.first_seed.wrapping_add(1));
        let chosen: Vec<Vec<u64>> =
            parallel_map(&[first, other, first], soonest)?.into_iter().collect::<Result<_>>()?;
        Ok(recording::reseeding(&std::array::from_fn(|run| chosen[run].clone())))
    }

    /// Finds out whether a raw 0 may be drawn, and how long the reference takes at the least.
    fn try_small_inputs(&self, runner: &mut Runner) -> Result<()> {
        let mut small = |width: u64| {
            self.generate(runner, self.first_seed, Draws::Leaned(Lean::at_bottom(width))).ok()
        };
        let Some(smallest) = small(1).filter(|made| made.input.form.draws.len() > 0) else {
            return Ok(());
        };
        if let Some(made) = has_raw_draws(&smallest.input).then(|| small(4)).flatten() {
            replaying::avoid_raw_zero_if_it_is_special(self, runner, &made.input);
        }
        self.programs
            .reference
            .iter()
            .for_each(|reference| reference.measure_start(runner, &smallest.input.case));
        Ok(())
    }

    /// Makes the leading draws reach their exact limits under `l + rand() % n`, whose n we are not told.
    ///
    /// If a raw value v prints d more than 0 does, then n divides v - d. So v - d - 1 gives n - 1.
    pub(super) fn with_exact_tops(&self, runner: &mut Runner, seed: u64, mut lean: Lean) -> Lean {
        for index in (0..lean.leading.len()).filter(|&index| lean.leading[index] == Place::Top) {
            let mut run = |index: usize| {
                self.generate(runner, seed, Draws::Leaned(lean.only_before(index))).ok()
            };
            let top = run(index)
                .zip(run(index + 1))
                .and_then(|(low, high)| exact_top(index, &low.input, &high.input));
            lean.raw_tops[index] = top.unwrap_or(0);
        }
        lean
    }
}

fn has_raw_draws(input: &Input<Seeded>) -> bool {
    recording::first_draws(&input.form.draws).any(|draw| draw.bound == 0)
}

fn exact_top(index: usize, low: &Input<Seeded>, high: &Input<Seeded>) -> Option<u64> {
    let raw =
        recording::draws_in(&high.form.draws).nth(index).filter(|draw| draw.bound == 0)?.value;
    let first_change =
        leading_numbers(low).into_iter().zip(leading_numbers(high)).find(|(low, high)| low != high);
    let distance = first_change.map_or(0, |(low, high)| low.abs_diff(high));
    // If the raw value is printed whole, its range is at least as wide as the draw's own.
    Some(raw.checked_sub(distance + 1).unwrap_or(raw))
}
