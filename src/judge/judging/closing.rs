//! Ends the report of `judge test` or `judge stress` with what holds for all its runs.

use super::explain::unread_input;
use super::print::{self, compiling};
use super::run::{Programs, Reference};
use super::values::{Caveat, Conclusion, Verdict};
use crate::error::Result;

/// Warnings come last, or the cases would push them off the screen.
pub fn with_general_remarks(
    programs: &Programs,
    solution_command: &str,
    mut conclusion: Conclusion,
) -> Result<Conclusion> {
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
        if conclusion.verdict == Some(Verdict::Accepted) && built.uses_library() {
            conclusion.remarks.push(format!(
                "\nTo submit it with your library written in, run: {solution_command}"
            ));
        }
    }
    if conclusion.verdict == Some(Verdict::Accepted) {
        conclusion = conclusion.with(attempt.observed.caveats()).with(attempt.check.validate()?);
    }
    Ok(conclusion.with(programs.reference.iter().flat_map(Reference::caveat)))
}
