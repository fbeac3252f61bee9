//! All the programs of one command, built and ready to run.

use super::attempt::Attempt;
use super::reference::Reference;
use crate::error::Result;
use crate::judging::helper::Helper;
use crate::judging::values::Case;
use crate::runner::run::Runner;

pub struct Programs {
    pub attempt: Attempt,
    pub generator: Option<Helper>,
    pub reference: Option<Reference>,
}

impl Programs {
    /// Lets the reference, if there is one, answer a case that has no answer.
    pub fn answer(&self, runner: &mut Runner, case: &mut Case) -> Result<()> {
        self.reference.iter().try_for_each(|reference| reference.answer(runner, case))
    }

    pub fn validate_reference(&self, runner: &mut Runner, blamed: Option<&Case>) -> Result<()> {
        self.reference.iter().try_for_each(|reference| reference.validate(runner, blamed))
    }
}
