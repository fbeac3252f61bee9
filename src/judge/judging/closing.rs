//! Ends the report of `judge test` or `judge stress` with what holds for all its runs.

use super::explain::unread_input;
use super::print::{self, compiling};
use super::run::{Programs, Reference};
use super::values::{Caveat, Conclusion, Verdict};
use crate::error::Result;
use crate::toolchain::Built;

/// Warnings come last, or the cases would push them off the screen.
pub fn with_general_remarks(programs: &Programs, mut conclusion: Conclusion) -> Result<Conclusion> {
    let attempt = &programs.attempt;
    let has_passed = matches!(conclusion.verdict, None | Some(Verdict::Accepted));
    if let Some((case, run)) = attempt.observed.only_unread().filter(|_| has_passed) {
        let hint = unread_input::of_unread_case(attempt, case, run);
        // A right answer needs no input if it is always the same.
        if hint.is_some() || case.answer.is_none() {
            conclusion.caveats.insert(Caveat::UnreadInput);
        }
        print::hints(hint.as_slice())?;
    }
    if let Some(built) = attempt.program.built() {
        conclusion
            .remarks
            .extend(compiling::warnings(&built.source().file_name(), built.warnings()));
    }
    if conclusion.verdict == Some(Verdict::Accepted) {
        conclusion = conclusion.with(attempt.observed.caveats()).with(attempt.check.validate()?);
    }
    Ok(conclusion.with(programs.reference.iter().flat_map(Reference::caveat)))
}

pub fn with_advice_on_pasting(
    built: Option<&Built>,
    solution_command: &str,
    mut conclusion: Conclusion,
) -> Conclusion {
    let is_due = |built: &&Built| {
        conclusion.verdict == Some(Verdict::Accepted) && built.executable.uses_library()
    };
    let advice = built.filter(is_due).map(|built| match built.can_be_pasted() {
        true => format!("\nTo submit it with your library written in, run: {solution_command}"),
        false => "\nThe judge cannot write your library into this source. Before you submit it, copy in the code that you need.".into(),
    });
    conclusion.remarks.extend(advice);
    conclusion
}
