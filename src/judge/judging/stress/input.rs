//! An input of a search, and what the attempt did on it.

use super::reach::Extent;
use crate::judging::values::{Case, Outcome};

#[derive(Clone)]
pub struct Input<Form> {
    pub case: Case,
    pub form: Form,
    /// Sizes are compared in order, so the first number matters most.
    pub size: [u64; 2],
    pub digest: u64,
    pub extent: Extent,
    /// The problem allows this input, if it allows what its source makes by itself. Leaning or shrinking
    /// the values may break a promise that a generator keeps only by luck.
    pub is_certain: bool,
    /// The input was made from a larger one, and not simply drawn.
    pub is_shrunk: bool,
}

/// The attempt failed on this input, or passed it with a fault.
#[derive(Clone)]
pub struct Found<Form> {
    pub input: Input<Form>,
    pub outcome: Outcome,
    /// The reference's answer in the case has been verified.
    pub is_verified: bool,
}
