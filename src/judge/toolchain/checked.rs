//! The slower build of a program that stops at its first fault.

use super::finding::Finding;
use super::messages::{first_error, line_in};
use super::program::Built;
use super::recipe::{Compiled, Recipe};
use crate::error::Result;
use crate::runner::run::Run;

pub enum CheckedBuild {
    Ready(Built),
    /// The language has no such build, as its runtime always checks.
    NotNeeded,
    /// With the reason.
    Unavailable(String),
}

impl Built {
    pub fn is_checked(&self) -> bool {
        !self.product.recipe.checks.is_empty()
    }

    pub fn checked(&self) -> Result<CheckedBuild> {
        let Some(checks) = &self.language().checks else { return Ok(CheckedBuild::NotNeeded) };
        let plain = &self.product.recipe;
        let compiler = &plain.compiler.name;
        let with = |checks| Recipe { checks, ..plain.clone() };
        // The smallest program shows quickly which checks this compiler has.
        let own_flags = || plain.compiler.flags.clone();
        let works = |recipe: &Recipe| {
            let probe = Recipe { flags: own_flags(), ..recipe.on_smallest() };
            matches!(probe.build(), Ok(Compiled::Made(_)))
        };
        let Some(recipe) = checks.options.iter().copied().map(with).find(works) else {
            return Ok(CheckedBuild::Unavailable(format!("this {compiler} has no sanitizers")));
        };
        let message = match recipe.build()? {
            Compiled::Made(mut product) => {
                product.warnings = self.warnings().to_vec();
                return Ok(CheckedBuild::Ready(Built::new(*product)));
            }
            Compiled::Failed(failed) => failed.message,
            Compiled::NotInstalled => String::new(),
        };
        let said = first_error(&message).unwrap_or(&message).lines().next().unwrap_or_default();
        let and_flags = if plain.flags == own_flags() { "" } else { " and these --flags" };
        Ok(CheckedBuild::Unavailable(format!(
            "{compiler} cannot build it with checks{and_flags}: {said}"
        )))
    }

    /// The fault at which a checked build stopped.
    pub fn finding(&self, run: &Run) -> Option<Finding> {
        let checks = self.language().checks.as_ref().filter(|_| self.is_checked())?;
        let finding = (checks.finding)(&run.stderr)?;
        Some(Finding { line: line_in(&finding.trace, &self.product.our_name()), ..finding })
    }
}
