//! What each finder of hints may look at.

use crate::judging::run::attempt::Attempt;
use crate::judging::values::failure::Failure;
use crate::judging::values::hint::Hint;

pub struct HintContext<'a> {
    pub attempt: &'a Attempt,
    pub failure: &'a Failure<'a>,
    pub so_far: &'a [Hint],
}
