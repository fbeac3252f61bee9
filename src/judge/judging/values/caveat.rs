//! What a verdict leaves out, or rests on without being sure of it.

use crate::toolchain::FaultKind;
use std::path::PathBuf;

/// Any step may return a caveat, and `print/` words it on the last line, in the order given here.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caveat {
    /// A sanitized run showed a fault at this place, which reads like "at a.cpp:5".
    Fault {
        kind: FaultKind,
        place: String,
    },
    /// The sanitized build could not be made, or could not start.
    NotSanitized,
    /// So many cases were skipped to save time.
    NotRun(usize),
    /// So many inputs have no answer.
    Unanswered(usize),
    /// The program passed without reading any of its input.
    UnreadInput,
    /// These cases were found around the source, but do not seem to be its own.
    UnusedCases(Vec<String>),
    /// These files are in no case, and are not plainly something else.
    UnusedFiles(Vec<PathBuf>),
    /// The output matched this answer, but the program may have written that itself.
    OwnOutput(PathBuf),
    /// One input has two different answers.
    TwoAnswers {
        used: PathBuf,
        other: PathBuf,
    },
    /// A search had neither a reference nor a checker.
    NotCompared,
    /// A search had a checker, but no reference.
    CheckerAlone,
    /// A search compared fewer inputs than it should.
    FewInputs(Shortage),
    /// A search ended before it came to the largest inputs.
    NoTimeForLargest,
    /// The generator exceeded its limits on the largest inputs.
    LargestTooLarge,
    /// The input has values that the judge chose, which the problem may not allow.
    Leaned,
    ConstantInput,
    ConstantReference,
    /// The source has changed the rules of a problem that the user named, by these options.
    RulesFromSource(String),
    /// An accepted output had spaces at the end of a line, where the answer has none.
    TrailingSpaces,
    /// An accepted run needed the higher limits that a sanitized build gets.
    SanitizedLimits,
    /// An accepted run needed the extra time that its language gets.
    ExtraTime,
    /// The checker printed this for an output that it accepted, and other words for every answer.
    CheckerSaidOtherwise(String),
    /// The checker rejected an empty output, and nothing else.
    CheckerAcceptsNonsense,
    /// The checker crashed on every wrong output, so it was never seen to reject.
    CheckerOnlyCrashes,
}

/// This is what kept a search from more inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortage {
    Time,
    SlowReference,
    /// The generator seems to take its seed from the clock.
    Seeding,
}
