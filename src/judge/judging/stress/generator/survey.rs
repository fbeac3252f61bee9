//! Gets to know a generator by a few trial runs, before the search begins: how it seeds itself, at which
//! places it draws, and which of those are sizes.
//!
//! The runs must be quick and should keep the generator's promises. So the known sizes stay small, the known
//! values stay plain, and only the first draw of any other place is lowered.

use super::recording::{self, ASK_FOR_SEEDINGS};
use super::runs::{Draws, Generator, Seeded, TRIAL_TIME};
use crate::error::Result;
use crate::judging::helper::Helper;
use crate::judging::stress::input::Input;
use crate::judging::stress::lean::{Lean, Place, Rule, Shape, Style};
use crate::judging::stress::options::Options;
use crate::judging::stress::plan::Plan;
use crate::parallel::parallel_map;
use crate::runner::run::Runner;
use std::time::Duration;

/// Each pass has another seed, and may meet places in other branches.
const PASSES: u64 = 4;
/// The recorders have room for a few more rules than this.
const MOST_PLACES: usize = 60;
/// A known size stands this far above its bottom, so that the loops which it counts run a few times.
const SMALL_SIZE: u64 = 3;
/// The first draw of an unknown place takes the first of these on which the generator works. It may not work
/// at the very bottom, as with `randint(1, n - 1)`.
const FLOORS: [Rule; 3] = [Rule::at(0), Rule::at(SMALL_SIZE), Rule::new(Style::Bottom, RAISE)];
/// A place is a size if raising it by the first number makes the input longer by the second.
const RAISE: u64 = 16;
const GROWTH: u64 = 12;
/// A trial run is cut off after about so many draws, which shows that it has grown.
const TRIAL_DRAWS: u64 = 2000;
/// A program may need this long just to start, as Python does on Windows. Only what a run takes beyond it
/// counts against the survey's time, so that a slow start leaves no place unknown.
const START_TIME: Duration = Duration::from_millis(500);

impl<'a> Generator<'a> {
    pub fn new(helper: &'a Helper, words: Vec<String>, options: &Options) -> Result<Generator<'a>> {
        let (shape, plan) = (Shape::default(), Plan::new(options.seed, None));
        let mut generator =
            Generator { helper, words, reseed: None, avoids_raw_zero: false, shape, plan };
        if helper.program.built().is_some_and(|built| built.records_draws()) {
            generator.reseed = Some(generator.find_out_how_it_seeds()?);
            // Shrinking must know of a special 0 too, so the survey is made even if nothing is to lean.
            let (runner, seed) = (Runner::screening()?, options.seed);
            Survey { generator: &mut generator, runner, seed, time_left: TRIAL_TIME }.run();
            if options.leans && !generator.shape.places.is_empty() {
                generator.plan = Plan::new(options.seed, Some(generator.shape.clone()));
            }
        }
        Ok(generator)
    }

    /// A run that fails may still have chosen its seeds, and the search will report the failure.
    fn find_out_how_it_seeds(&self) -> Result<String> {
        let lean = context(&self.shape, FLOORS[0]);
        let seedings = |&seed: &u64| -> Result<Vec<u64>> {
            let mut runner = Runner::new()?;
            let draws = Draws::Leaned(&lean, TRIAL_TIME);
            let _ = self.with_job(seed, Some(ASK_FOR_SEEDINGS), draws, |job| {
                self.helper.run(&mut runner, job, "")
            });
            recording::seedings(&runner)
        };
        let (first, other) = (self.plan.seed, self.plan.seed.wrapping_add(1));
        let chosen: Vec<Vec<u64>> =
            parallel_map(&[first, other, first], seedings)?.into_iter().collect::<Result<_>>()?;
        Ok(recording::reseeding(&std::array::from_fn(|run| chosen[run].clone())))
    }
}

fn context(shape: &Shape, floor: Rule) -> Lean {
    let lean = shape.lean(|_, step| Rule::at(step.saturating_mul(SMALL_SIZE)), |_| Rule::PLAIN);
    Lean { others: floor.on_first_draw(), ..lean }
}

struct Survey<'a, 'b> {
    generator: &'a mut Generator<'b>,
    runner: Runner,
    seed: u64,
    time_left: Duration,
}

impl Survey<'_, '_> {
    fn run(&mut self) {
        for pass in 0..PASSES {
            self.seed = self.seed.wrapping_add(1);
            let known = self.generator.shape.places.len();
            let leans = FLOORS.map(|floor| context(&self.generator.shape, floor));
            let Some(mut lean) = leans.into_iter().find(|lean| self.generate(lean).is_some())
            else {
                continue;
            };
            self.add_places();
            lean.rules.resize(self.generator.shape.places.len(), lean.others);
            for index in 0..lean.rules.len() {
                // A range may depend on an earlier size, which stood at its bottom in the first pass.
                let place = &self.generator.shape.places[index];
                let is_unsure = pass == 1 && !place.is_looped && place.size_step.is_none();
                if index >= known || is_unsure {
                    self.examine(&lean, index);
                }
            }
        }
        self.find_retries();
    }

    /// Gives `None` if the generator fails, or if the survey's time is spent. Within that, `None` is a run
    /// that was cut off.
    fn generate(&mut self, lean: &Lean) -> Option<Option<Input<Seeded>>> {
        if self.time_left.is_zero() {
            return None;
        }
        let (before, draws) = (self.runner.time_used(), Draws::Leaned(lean, TRIAL_TIME));
        let input = self.generator.generate(&mut self.runner, self.seed, draws);
        let took = self.runner.time_used() - before;
        self.time_left = self.time_left.saturating_sub(took.saturating_sub(START_TIME));
        input.ok()
    }

    /// Takes the places from the last run.
    fn add_places(&mut self) {
        let (met, shape) = (recording::places(&self.runner), &mut self.generator.shape);
        if shape.places.is_empty() {
            shape.least_draws = met.iter().map(|place| place.draws).sum();
        }
        for recording::MetPlace { id, draws, bound } in met {
            let (number, is_looped) = (shape.places.len(), draws > 1);
            match shape.places.iter_mut().find(|place| place.id == id) {
                Some(place) => place.is_looped |= is_looped,
                None if number < MOST_PLACES => {
                    shape.places.push(Place {
                        id,
                        number: number as u64,
                        bound,
                        size_step: None,
                        is_looped,
                        retries: false,
                    });
                }
                None => {}
            }
        }
    }

    /// Runs the generator with the first draw of one place at this value.
    fn probe(&mut self, lean: &Lean, index: usize, value: u64) -> Option<Option<Input<Seeded>>> {
        let mut lean = self.generator.shape.within(TRIAL_DRAWS, lean.clone());
        lean.rules[index] = Rule::at(value).on_first_draw();
        self.generate(&lean)
    }

    fn examine(&mut self, lean: &Lean, index: usize) {
        let on_floor = |floor: u64| Some((floor, self.probe(lean, index, floor)??));
        let Some((floor, low)) = [0, SMALL_SIZE].into_iter().find_map(on_floor) else { return };
        let is_raw = self.generator.shape.places[index].bound == 0;
        if is_raw && floor == 0 && !self.generator.avoids_raw_zero {
            // Where a raw draw is scaled to a fraction, 0 may print what no real run does, as under `ceil`.
            // Then 1 and 2 print the same, and 0 something else.
            let mut digest_at = |value: u64| Some(self.probe(lean, index, value)??.digest);
            let on_one = digest_at(1);
            self.generator.avoids_raw_zero =
                on_one != Some(low.digest) && on_one.is_some() && on_one == digest_at(2);
        }
        let mut grows_at = |value: u64| {
            let input = self.probe(lean, index, value.saturating_add(floor));
            input.is_some_and(|input| {
                input.is_none_or(|input| input.extent.length >= low.extent.length + GROWTH)
            })
        };
        // A size that is scaled down, as in `int(random() * n)`, grows only in longer steps.
        let shifts: Vec<u32> = (0..u64::BITS - RAISE.ilog2()).collect();
        let shift = match grows_at(RAISE) {
            true => Some(0),
            false if grows_at(u64::MAX) => {
                shifts.get(shifts.partition_point(|shift| !grows_at(RAISE << shift))).copied()
            }
            false => None,
        };
        self.generator.shape.places[index].size_step = shift.map(|shift| 1 << shift);
    }

    /// With every value at its top, a loop that draws until its values differ uses up their patience.
    fn find_retries(&mut self) {
        let shape = &self.generator.shape;
        let lean = shape.lean(|_, step| Rule::at(step.saturating_mul(SMALL_SIZE)), |_| Rule::TOP);
        let most = shape.least_draws + TRIAL_DRAWS / 4;
        // The largest inputs would spin without this run, so it is made even if the time is spent.
        let draws = Draws::Leaned(&lean, TRIAL_TIME);
        if self.generator.generate(&mut self.runner, self.seed, draws).is_ok() {
            let met = recording::places(&self.runner);
            for place in &mut self.generator.shape.places {
                place.retries = met.iter().any(|met| met.id == place.id && met.draws > most);
            }
        }
    }
}
