//! The end of a report.

use super::caveat::Caveat;
use super::hint::Hint;
use super::verdict::Verdict;
use std::collections::BTreeSet;

#[derive(Clone)]
pub struct Conclusion {
    /// There is no verdict for a clean run that had no answer to compare with.
    pub verdict: Option<Verdict>,
    /// The summary follows the verdict on the last line.
    pub summary: String,
    pub caveats: BTreeSet<Caveat>,
    /// These lines stand before the last one. They are already escaped.
    pub remarks: Vec<String>,
}

impl Conclusion {
    pub fn new(verdict: impl Into<Option<Verdict>>, summary: String) -> Conclusion {
        Conclusion {
            verdict: verdict.into(),
            summary,
            caveats: BTreeSet::new(),
            remarks: Vec::new(),
        }
    }

    /// Adds the first caveat that any of these hints has.
    pub fn with_first_of(self, hints: &[Hint]) -> Conclusion {
        self.with(hints.iter().find_map(|hint| hint.caveat.clone()))
    }

    pub fn with(mut self, caveats: impl IntoIterator<Item = Caveat>) -> Conclusion {
        self.caveats.extend(caveats);
        self
    }
}
