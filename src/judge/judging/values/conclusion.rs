//! The last line of a report.

use super::verdict::Verdict;

pub struct Conclusion {
    /// There is no verdict for a clean run that had no answer to compare with.
    pub verdict: Option<Verdict>,
    /// The summary follows the verdict on the last line.
    pub summary: String,
}

impl Conclusion {
    pub fn new(verdict: Verdict, summary: String) -> Conclusion {
        Conclusion { verdict: Some(verdict), summary }
    }
}
