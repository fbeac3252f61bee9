//! A backtracking solver with known mistakes built in, to hold an attempt's replies against.

use super::Cause;
use crate::puzzles::board::{Answer, Board, Pair};
use crate::puzzles::oracle;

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

    fn of(pair: Pair, board: Board) -> Situation {
        Situation { first_given: board.0[pair.0] != 0, second_given: board.0[pair.1] != 0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Givens {
    Checked,
    /// A number is checked, against all its neighbours, only when the search places it.
    NotAgainstEachOther,
    /// Likewise, but only against the neighbours that come before it.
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

#[derive(Clone)]
pub struct Model {
    pub missing: Vec<(Pair, Situation)>,
    pub extra: Option<Pair>,
    pub givens: Givens,
    pub misses_repeats: bool,
    pub stops_at_first: bool,
}

impl Model {
    /// The pairs of circles that this solver compares on this board.
    fn compared(&self, board: Board) -> Vec<Pair> {
        let compares = |&pair: &Pair| {
            let situation = Situation::of(pair, board);
            (pair.is_edge() || self.extra == Some(pair))
                && self.givens.checks(situation)
                && !self.missing.contains(&(pair, situation))
        };
        Pair::all().filter(compares).collect()
    }

    pub fn predict(&self, board: Board) -> Answer {
        let mut found = Vec::new();
        if self.misses_repeats || board.repeats().next().is_none() {
            search(board, &self.compared(board), &mut found);
        }
        found.truncate(if self.stops_at_first { 1 } else { 2 });
        Answer::from_completions(found.into_iter())
    }

    /// Whether a program with these mistakes, in any search order, might reply so.
    pub fn permits(&self, board: Board, reply: Answer) -> bool {
        let predicted = self.predict(board);
        if predicted == reply || predicted == Answer::None {
            return predicted == reply;
        }
        // A repeat leaves more numbers than gaps, and programs differ in which ones they try.
        let has_spares = board.repeats().next().is_some() && board.given_count() < 8;
        let Answer::One(filling) = reply else {
            return has_spares && !(self.stops_at_first && reply == Answer::Several);
        };
        let uses = |number: u8| filling.0.iter().filter(|&&other| other == number).count();
        let is_new = |number: u8| (1..=8).contains(&number) && uses(number) == 1;
        (has_spares || self.stops_at_first)
            && board.agrees_with(filling)
            && (0..8).all(|circle| board.0[circle] != 0 || is_new(filling.0[circle]))
            && !self.compared(board).into_iter().any(|pair| filling.is_consecutive(pair))
    }

    /// Each mistake, with the model that lacks just that one.
    pub fn mistakes(&self) -> Vec<(Cause, Model)> {
        let mut mistakes = Vec::new();
        for edge in Pair::edges() {
            let (gaps, missing): (Vec<_>, Vec<_>) = self.missing.iter().partition(|m| m.0 == edge);
            let always = gaps.len() == Situation::all().filter(|&s| self.givens.checks(s)).count();
            if !gaps.is_empty() {
                mistakes
                    .push((Cause::MissingEdge { edge, always }, Model { missing, ..self.clone() }));
            }
        }
        if let Some(pair) = self.extra {
            mistakes.push((Cause::ExtraEdge(alike(pair)), Model { extra: None, ..self.clone() }));
        }
        if self.givens != Givens::Checked {
            // An edge that is missing altogether would be missing from the check of givens too.
            let whole = mistakes.iter().filter_map(|(cause, _)| match cause {
                Cause::MissingEdge { edge, always: true } => Some(*edge),
                _ => None,
            });
            let mut missing = self.missing.clone();
            missing.extend(whole.flat_map(|edge| Situation::all().map(move |s| (edge, s))));
            let without = Model { givens: Givens::Checked, missing, ..self.clone() };
            mistakes.push((Cause::UncheckedGivens(self.givens), without));
        }
        if self.misses_repeats {
            mistakes.push((Cause::Repeats, Model { misses_repeats: false, ..self.clone() }));
        }
        if self.stops_at_first {
            mistakes.push((Cause::Uniqueness, Model { stops_at_first: false, ..self.clone() }));
        }
        mistakes
    }
}

/// Finds up to two completions.
fn search(board: Board, compared: &[Pair], found: &mut Vec<Board>) {
    if found.len() == 2 || compared.iter().any(|&pair| board.is_consecutive(pair)) {
        return;
    }
    let Some(gap) = board.0.iter().position(|&number| number == 0) else {
        return found.push(board);
    };
    for number in (1..=8).filter(|number| !board.0.contains(number)) {
        search(board.with(gap, number), compared, found);
    }
}

/// The extra edges that rule out the same fillings as `extra`, and so cannot be told from it.
fn alike(extra: Pair) -> Vec<Pair> {
    let rules_out = |pair: Pair| oracle::fillings().iter().map(move |f| f.is_consecutive(pair));
    Pair::all().filter(|&pair| !pair.is_edge() && rules_out(pair).eq(rules_out(extra))).collect()
}
