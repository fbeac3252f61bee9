//! Learns which inputs are too large for a reference.

use crate::judging::values::Case;

/// A reference must work on an input of up to so many words and bytes. A larger one may be more than
/// its arrays, its stack or its `1 << n` were made for.
const SMALL_WORDS: usize = 20;
const SMALL_BYTES: u64 = 200;
/// Above this size the reference's limit is looked for in long steps, since each step costs a timeout.
const LARGE_BYTES: u64 = 10_000;

/// A reference may be slow on large values as well as on many, so how far it gets is learnt apart for
/// the inputs that have only low values.
#[derive(Clone, Copy)]
pub enum Reach {
    LowValues,
    AnyValues,
    /// The reference is run whatever it did on other inputs.
    Always,
}

/// For each `Reach` but the last, inputs of this many bytes or more are too large.
#[derive(Default)]
pub struct TooLarge([Option<u64>; 2]);

impl TooLarge {
    pub fn has(&self, bytes: u64, reach: Reach) -> bool {
        self.0.get(reach as usize).is_some_and(|size| size.is_some_and(|size| bytes >= size))
    }

    /// What is too large with low values is so with any.
    pub fn add(&mut self, bytes: u64, reach: Reach) {
        let size = match bytes {
            0..=SMALL_BYTES => bytes * 3 / 4,
            LARGE_BYTES.. => bytes / 8,
            _ => bytes / 2,
        };
        for too_large in self.0.iter_mut().skip(reach as usize) {
            *too_large = Some(too_large.map_or(size, |old| old.min(size)));
        }
    }
}

pub fn is_small(case: &Case) -> bool {
    case.input.len() <= SMALL_BYTES
        && String::from_utf8_lossy(case.input.head()).split_whitespace().count() <= SMALL_WORDS
}
