//! All about one case, which is shown even if it passes.

use super::failure;
use super::rows::{in_mib, in_milliseconds};
use crate::judging::values::{Case, Detail, Outcome, snippet};

const OUTPUT_LINES: usize = 20;
/// With no answer, the output is what the user came for.
const LINES_OF_UNJUDGED_OUTPUT: usize = 1000;

/// A failure's stderr and checker's words are left to the report of that failure.
pub fn lines(case: &Case, outcome: &Outcome, stderr: &str) -> Vec<String> {
    let is_unjudged = case.answer.is_none() && outcome.passed();
    let output_lines = if is_unjudged { LINES_OF_UNJUDGED_OUTPUT } else { OUTPUT_LINES };
    let mut lines = vec![String::new()];
    lines.extend(failure::input(case, failure::INPUT_LINES));
    lines.extend(snippet::section("Output:", &outcome.output, output_lines));
    if outcome.passed() {
        lines.extend(snippet::of_stderr(stderr));
        if let Detail::CheckerSaid(message) = &outcome.detail {
            lines.extend((!message.is_empty()).then(|| "The checker accepts it:".into()));
            lines.extend(failure::checkers_words(message));
        }
    }
    lines
}

pub fn unjudged(outcome: &Outcome) -> String {
    let (time, memory) =
        (in_milliseconds(outcome.run.measured.cpu), in_mib(outcome.run.measured.memory));
    format!("Ran in {time} ms and {memory:.1} MiB. There is no answer to compare the output with.")
}
