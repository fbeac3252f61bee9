//! What each finder of hints may look at.

use crate::judging::run::Attempt;
use crate::judging::values::{Failure, Hint};

pub struct HintContext<'a> {
    pub attempt: &'a Attempt,
    pub failure: &'a Failure<'a>,
    pub so_far: &'a [Hint],
}
