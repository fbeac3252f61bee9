//! An input of a search, and the two ways in which one can end it.

use crate::error::Error;
use crate::judging::values::{Case, Outcome};

pub struct Input<Form> {
    pub case: Case,
    pub form: Form,
    /// Sizes are compared in order, so the first number matters most.
    pub size: [u64; 2],
}

/// The attempt failed on this input.
pub struct FailingInput<Form> {
    pub input: Input<Form>,
    pub outcome: Outcome,
}

/// The reference or the checker failed on this input.
pub struct HelperFailure {
    pub case: Case,
    pub error: Error,
}
