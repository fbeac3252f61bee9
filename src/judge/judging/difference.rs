//! Where an output first differs from its answer.

#[derive(Clone, Copy)]
pub struct Difference {
    /// The words match.
    pub only_spacing: bool,
    pub place: Place,
}

/// An offset in each text; `None` in one that has no more words.
#[derive(Clone, Copy)]
pub struct Place {
    pub expected: Option<u64>,
    pub printed: Option<u64>,
}
