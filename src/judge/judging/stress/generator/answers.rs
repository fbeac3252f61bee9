//! Gets the answers to a generator's inputs.

use super::history::Seeded;
use super::repeats::SAMPLED_DRAWS;
use super::runs::Generator;
use crate::error::Result;
use crate::judging::run::Reach;
use crate::judging::stress::input::Input;
use crate::parallel::lock;
use crate::runner::run::Runner;

impl Generator<'_> {
    /// Where small inputs can be made, the reference is run only on those that it is quick on, unless
    /// the input `needs_answer`.
    pub(super) fn answer_input(
        &self,
        runner: &mut Runner,
        input: &mut Input<Seeded>,
        needs_answer: bool,
    ) -> Result<()> {
        let Some(reference) = &self.programs.reference else { return Ok(()) };
        if self.leaning.is_none() {
            return reference.answer(runner, &mut input.case);
        }
        let reach = reach_of(input, needs_answer);
        let answered = reference.answer_if_quick(runner, &mut input.case, reach);
        // The reference may count on distinct values, as the problem does.
        answered.or_else(|error| if self.is_in_doubt(input) { Ok(()) } else { Err(error) })
    }

    /// Says whether the reference's answer holds, before the attempt is blamed for differing from it.
    pub(super) fn is_answer_sound(&self, input: &Input<Seeded>) -> bool {
        let reference = self.programs.reference.as_ref().filter(|_| self.leaning.is_some());
        reference.is_none_or(|reference| reference.is_made_for(&input.case))
    }

    pub(super) fn has_unusual_repeats(&self, input: &Input<Seeded>) -> bool {
        let plain_runs = *lock(&self.plain_runs);
        plain_runs.unusual_repeats(input, SAMPLED_DRAWS).are_common()
    }

    /// Says whether the judge has made values repeat that the problem may promise to be distinct.
    pub(super) fn is_in_doubt(&self, input: &Input<Seeded>) -> bool {
        let is_leaned = input.form.lean.is_some()
            || (input.form.is_replayed && self.history().has_leaned_failure);
        is_leaned && self.has_unusual_repeats(input)
    }
}

fn reach_of(input: &Input<Seeded>, needs_answer: bool) -> Reach {
    match input.form.lean {
        _ if needs_answer => Reach::Always,
        Some(lean) if lean.has_only_low_values() => Reach::LowValues,
        _ => Reach::AnyValues,
    }
}
