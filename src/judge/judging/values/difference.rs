//! Where an output first differs from its answer.

#[derive(Clone, Copy)]
pub struct Difference {
    /// The words match, and only white space differs.
    pub only_spacing: bool,
    pub place: Place,
}

/// A place is an offset in each text. It is `None` in a text that has no more words.
#[derive(Clone, Copy)]
pub struct Place {
    pub expected: Option<u64>,
    pub printed: Option<u64>,
}
