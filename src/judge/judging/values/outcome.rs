//! How a program did on one case.

use super::difference::Difference;
use super::verdict::Verdict;
use crate::runner::run::Run;
use crate::text::spool::Spool;

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub detail: Detail,
    pub run: Run,
    /// This is the program's stdout, or with `--files` its output file.
    pub output: Spool,
}

pub struct CheckResult {
    pub verdict: Verdict,
    pub detail: Detail,
}

#[derive(Clone)]
pub enum Detail {
    None,
    Differs(Difference),
    CheckerSaid(String),
    /// The file of this name was not written.
    NoOutputFile(String),
}

impl Outcome {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// This is for a wrong output whose answer turned out to count for nothing.
    pub fn taken_as_passed(self) -> Outcome {
        Outcome { verdict: Verdict::Accepted, detail: Detail::None, ..self }
    }

    /// Says whether the program ran cleanly, and its output is what failed.
    pub fn has_wrong_output(&self) -> bool {
        matches!(self.verdict, Verdict::WrongAnswer | Verdict::PresentationError)
    }
}
