//! Shrinks the random draws of a generator, as Hypothesis does.
//!
//! The generator brings each draw into its range, and takes zeros once the list has run out. So
//! any list of numbers gives an input that it could have printed, and every change is safe.
//!
//! Take a generator that draws `n`, and then `n` items. The draws `[3, 40, 7, 40]` print an array of
//! three items. We change that list, run the generator on it, and keep the change if the new input
//! is smaller and the attempt still fails on it. The passes in `passes.rs` propose the changes.
//!
//! One input is smaller than another by the first of these that differs:
//!
//! 1. It has fewer words.
//! 2. It takes fewer draws.
//! 3. Its last draw that is not 0 comes earlier.
//! 4. Its draws are lower, compared from the first.
//!
//! The first three are its length. Each kept change makes the input smaller, so shrinking ends.

mod counts;
mod draw_shrinker;
mod passes;
pub mod replayer;

#[cfg(test)]
mod tests;

use draw_shrinker::DrawShrinker;
use replayer::{Generated, Replayer};

/// The replayer sees each failing input, and keeps the smallest.
pub fn shrink(first: Generated, replayer: &mut impl Replayer) {
    if first.draws.is_empty() {
        return;
    }
    let best = &mut DrawShrinker::new(first, replayer);
    loop {
        passes::until_no_shorter(best, |best| {
            passes::lower_counts(best);
            passes::zero_the_rest(best);
            passes::delete(best);
            passes::redraw_smaller(best);
        });
        // Values matter least and cost the most runs, so they wait until the length has settled.
        let before = best.length();
        passes::lower_values(best);
        if best.length() == before {
            break;
        }
    }
}
