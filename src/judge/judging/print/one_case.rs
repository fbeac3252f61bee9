//! All about one case, which is shown even if it passes.

use super::failure;
use super::rows::{in_mib, in_milliseconds};
use crate::judging::snippet;
use crate::judging::values::{Case, Detail, Outcome};

/// A failure's stderr and checker's words are left to the report of that failure.
pub fn lines(case: &Case, outcome: &Outcome, stderr: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    lines.extend(failure::input(case));
    lines.extend(snippet::whole_or_ends("Output:", &outcome.output));
    if outcome.passed() {
        lines.extend(snippet::all_of_stderr(stderr));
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
