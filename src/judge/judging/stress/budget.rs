//! Says when a round or the whole search has had its share.
//!
//! The first round of each kind is measured in the programs' own time, so that a busy machine tries as
//! much as an idle one. Only the later rounds, and `--seconds`, go by the clock.

use super::plan::{Kind, Round};
use std::time::Duration;

/// An AC should rest on at least this many different inputs.
pub const ENOUGH_INPUTS: u64 = 200;
/// With no `--seconds`, no further turn is added after this time, or after so many turns.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
const DEFAULT_TURNS: u64 = 7000;
/// Each worker goes on for up to this long in all, while it has not compared enough.
const TIME_FOR_ENOUGH: Duration = Duration::from_secs(12);
/// Even the shortest search goes on for up to so many turns and this time, while its inputs or its
/// answers are all the same.
const TURNS_FOR_VARIETY: u64 = 200;
const TIME_FOR_VARIETY: Duration = Duration::from_secs(2);

/// This is how far a search has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub elapsed: Duration,
    pub turns: u64,
    /// The programs have run for this long, in all and in this round.
    pub own_time: Duration,
    pub round_time: Duration,
    pub has_judged_any: bool,
    pub has_variety: bool,
    /// It has compared enough inputs, or new ones have stopped coming.
    pub has_enough: bool,
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub asked: Option<Duration>,
    pub workers: u32,
}

impl Budget {
    pub fn ends_round(self, round: Round, progress: Progress) -> bool {
        let scale = self.asked.map_or(1.0, |asked| asked.div_duration_f64(DEFAULT_TIME));
        let seconds = match round.kind {
            Kind::Small if round.is_first && !progress.has_enough => 8.0 * scale.max(1.0),
            Kind::Smallest | Kind::Small => 3.0 * scale.min(1.0),
            Kind::Largest if round.is_first => 5.0 * scale,
            Kind::Medium | Kind::Largest => 1.5 * scale.min(1.0),
        };
        (progress.round_time / self.workers).as_secs_f64() >= seconds
    }

    pub fn ends_search(self, round: Round, progress: Progress) -> bool {
        let Progress { elapsed, turns, own_time, has_judged_any, has_variety, has_enough, .. } =
            progress;
        if !has_variety
            && turns < TURNS_FOR_VARIETY
            && (own_time < TIME_FOR_VARIETY || !has_judged_any)
        {
            return false;
        }
        match self.asked {
            Some(asked) => elapsed >= asked,
            None => {
                !round.is_first
                    && (elapsed >= DEFAULT_TIME || turns >= DEFAULT_TURNS)
                    && (has_enough || own_time / self.workers >= TIME_FOR_ENOUGH)
            }
        }
    }
}
