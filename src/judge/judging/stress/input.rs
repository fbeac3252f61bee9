//! An input of a search, and the two ways in which one can end it.

use crate::error::Error;
use crate::judging::case::Case;
use crate::judging::outcome::Outcome;

pub struct Input<Form> {
    pub case: Case,
    pub form: Form,
    /// The first number matters most.
    pub size: [u64; 2],
}

/// An input on which the attempt failed.
pub struct Found<Form> {
    pub input: Input<Form>,
    pub outcome: Outcome,
}

/// An input on which the reference or the checker failed.
pub struct HelperFailure {
    pub case: Case,
    pub error: Error,
}
