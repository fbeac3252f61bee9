//! The last line of a report.

use super::verdict::Verdict;

pub struct Conclusion {
    /// `None` for a clean run that had no answer to compare with.
    pub verdict: Option<Verdict>,
    /// Follows the verdict.
    pub summary: String,
}

impl Conclusion {
    pub fn new(verdict: Verdict, summary: String) -> Conclusion {
        Conclusion { verdict: Some(verdict), summary }
    }
}
