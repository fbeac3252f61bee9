//! Where givens stand on an edge, and the ways in which programs check them.

use crate::problems::hdu2514::board::{Board, Pair};

/// Which ends of an edge are givens. A check can be missing in one situation and not another.
#[derive(Clone, Copy, PartialEq)]
pub struct Situation {
    pub first_given: bool,
    pub second_given: bool,
}

impl Situation {
    pub fn all() -> impl Iterator<Item = Situation> {
        (0..4).map(|bits| Situation { first_given: bits & 1 != 0, second_given: bits & 2 != 0 })
    }

    pub fn of(pair: Pair, board: Board) -> Situation {
        Situation { first_given: board.0[pair.0] != 0, second_given: board.0[pair.1] != 0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Givens {
    Checked,
    /// A number is checked, against all its neighbours, only when the search places it.
    NotAgainstEachOther,
    /// A number is checked when it is placed, but only against the neighbours that come before it.
    SteppedOver,
}

impl Givens {
    pub fn checks(self, situation: Situation) -> bool {
        match self {
            Givens::Checked => true,
            Givens::NotAgainstEachOther => !(situation.first_given && situation.second_given),
            Givens::SteppedOver => !situation.second_given,
        }
    }
}

/// An edge that goes unchecked in one situation.
#[derive(Clone, Copy, PartialEq)]
pub struct SkippedCheck {
    pub edge: Pair,
    pub situation: Situation,
}

impl SkippedCheck {
    pub fn in_every_situation(edge: Pair) -> impl Iterator<Item = SkippedCheck> {
        Situation::all().map(move |situation| SkippedCheck { edge, situation })
    }
}
