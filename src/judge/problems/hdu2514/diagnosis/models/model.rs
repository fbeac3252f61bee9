//! A backtracking solver with known mistakes built in, to hold an attempt's replies against.

use super::cause::Cause;
use super::givens::{Givens, Situation, SkippedCheck};
use crate::problems::hdu2514::board::{Answer, Board, Pair};
use crate::problems::hdu2514::oracle;

#[derive(Clone)]
pub struct Model {
    pub missing: Vec<SkippedCheck>,
    pub extra: Option<Pair>,
    pub givens: Givens,
    pub misses_repeats: bool,
    pub stops_at_first: bool,
}

pub struct Mistake {
    pub cause: Cause,
    /// This model has all the other mistakes, but not this one.
    pub without: Model,
}

impl Model {
    /// Lists the pairs of circles that this solver compares on this board.
    fn compared(&self, board: Board) -> Vec<Pair> {
        let compares = |&pair: &Pair| {
            let situation = Situation::of(pair, board);
            (pair.is_edge() || self.extra == Some(pair))
                && self.givens.checks(situation)
                && !self.missing.contains(&SkippedCheck { edge: pair, situation })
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

    /// Says whether a program with these mistakes, in any search order, might reply so.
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

    /// Names the fault of an edge that has a skipped check.
    fn fault_of(&self, edge: Pair) -> Cause {
        let lapses =
            |situation: Situation| self.missing.contains(&SkippedCheck { edge, situation });
        if Situation::all().all(|situation| lapses(situation) || !self.givens.checks(situation)) {
            return Cause::MissingEdge(edge);
        }
        let when_filling_first = lapses(Situation { first_given: false, second_given: true });
        let when_filling_second = lapses(Situation { first_given: true, second_given: false });
        let unchecked_end = match (when_filling_first, when_filling_second) {
            (true, false) => Some(edge.0),
            (false, true) => Some(edge.1),
            _ => None,
        };
        Cause::HalfCheckedEdge { edge, unchecked_end }
    }

    /// Finds some of the mistakes that are together enough for this reply, with none to spare.
    pub fn causes_of(&self, board: Board, reply: Answer) -> Vec<Cause> {
        let mistakes = self.mistakes();
        match mistakes.iter().rev().find(|mistake| mistake.without.permits(board, reply)) {
            Some(spare) => spare.without.causes_of(board, reply),
            None => mistakes.into_iter().map(|mistake| mistake.cause).collect(),
        }
    }

    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        let mut add = |cause: Cause, without: Model| mistakes.push(Mistake { cause, without });
        let mut wholly_missing: Vec<Pair> = Vec::new();
        for edge in Pair::edges()
            .filter(|&edge| self.missing.iter().any(|skipped_check| skipped_check.edge == edge))
        {
            let cause = self.fault_of(edge);
            if cause == Cause::MissingEdge(edge) {
                wholly_missing.push(edge);
            }
            let missing = self
                .missing
                .iter()
                .copied()
                .filter(|skipped_check| skipped_check.edge != edge)
                .collect();
            add(cause, Model { missing, ..self.clone() });
        }
        if let Some(pair) = self.extra {
            add(Cause::ExtraEdge(alike(pair)), Model { extra: None, ..self.clone() });
        }
        if self.givens != Givens::Checked {
            // An edge that is missing altogether would be missing from the check of givens too.
            let mut missing = self.missing.clone();
            missing.extend(wholly_missing.into_iter().flat_map(SkippedCheck::in_every_situation));
            add(
                Cause::UncheckedGivens(self.givens),
                Model { givens: Givens::Checked, missing, ..self.clone() },
            );
        }
        if self.misses_repeats {
            add(Cause::Repeats, Model { misses_repeats: false, ..self.clone() });
        }
        if self.stops_at_first {
            add(Cause::Uniqueness, Model { stops_at_first: false, ..self.clone() });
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

/// Lists the extra edges that rule out the same fillings as `extra`, and so cannot be told from it.
fn alike(extra: Pair) -> Vec<Pair> {
    let rules_out = |pair: Pair| oracle::fillings().iter().map(move |f| f.is_consecutive(pair));
    Pair::all().filter(|&pair| !pair.is_edge() && rules_out(pair).eq(rules_out(extra))).collect()
}
