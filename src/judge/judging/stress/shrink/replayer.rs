//! What the shrinker of draws needs from a generator and an attempt.

#[derive(Clone, Copy, PartialEq)]
pub struct Draw {
    pub value: u64,
    /// The value is below this. It is 0 for a raw draw, whose range a later `% n` hides.
    pub bound: u64,
}

/// This is what one run of the generator drew and printed.
pub struct Generated {
    pub draws: Vec<Draw>,
    pub words: u64,
    pub digest: u64,
    /// These are the first whole numbers of the input.
    pub numbers: Vec<i64>,
}

pub trait Replayer {
    type Input;

    /// Runs the generator on these draws. `None` if it fails on them.
    fn replay(&mut self, values: &[u64]) -> Option<(Generated, Self::Input)>;

    /// Says whether the attempt fails on the input as it did on the first.
    fn fails(&mut self, input: Self::Input) -> bool;

    fn is_spent(&self) -> bool;
}
