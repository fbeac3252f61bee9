//! All the programs of one command, built and ready to run.

use super::attempt::Attempt;
use super::reference::{Answer, Distrust, Missing, Reference};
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
        if let Some(reference) = self.reference.as_ref().filter(|_| case.answer.is_none()) {
            case.answer = Some(reference.output(runner, case, None).map_err(Missing::into_error)?);
        }
        Ok(())
    }

    /// Fails if the reference's answers are no ground for a verdict. The attempt's output was wrong on
    /// `blamed`, by an answer of the reference's.
    pub fn validate_reference(&self, runner: &mut Runner, blamed: Option<&Case>) -> Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let Some(case) = blamed else { return reference.validate(runner) };
        match reference.verify(runner, case)? {
            Answer::Verified(_) | Answer::Unverified(Distrust::NotSanitized(_)) => Ok(()),
            Answer::Unverified(distrust) => Err(reference.complaint(&distrust, case)),
            Answer::Missing(missing) => Err(missing.into_error()),
        }
    }
}
