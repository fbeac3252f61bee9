//! The boards on which an attempt is tried, to find out what it does.

use super::givens::{Situation, SkippedCheck};
use super::model::{Mistake, Model};
use crate::problems::hdu2514::board::{Board, Pair};
use crate::problems::hdu2514::oracle;
use crate::problems::hdu2514::random::Random;

const RANDOM_BOARDS: usize = 40;
const CHALLENGES: usize = 6;
const DRAWS_FOR_CHALLENGES: usize = 400;

/// A probe is a board that has a completion only for a program that skips this check.
#[derive(PartialEq)]
pub struct Probe {
    pub skipped_check: SkippedCheck,
    pub board: Board,
}

/// Makes one probe for each edge in each situation.
pub fn for_edges() -> Vec<Probe> {
    let mut probes = Vec::new();
    for edge in Pair::edges() {
        let fillings = oracle::breaking_only(edge);
        let Pair(first, second) = edge;
        for (turn, skipped_check) in SkippedCheck::in_every_situation(edge).enumerate() {
            let mut board = fillings[turn * fillings.len() / 4];
            if !skipped_check.situation.first_given {
                board = board.with(first, 0);
            }
            if !skipped_check.situation.second_given {
                board = board.with(second, 0);
            }
            probes.push(Probe { skipped_check, board });
        }
    }
    probes
}

/// An extra edge can spoil the probes of a missing one. Whichever it is, one of these escapes it.
pub fn for_hidden_edges() -> Vec<Probe> {
    let situation = Situation { first_given: true, second_given: false };
    let mut probes = Vec::new();
    for edge in Pair::edges() {
        let fillings = oracle::breaking_only(edge);
        for extra in Pair::all().filter(|pair| !pair.is_edge()) {
            let escaping = fillings.iter().find(|filling| !filling.is_consecutive(extra));
            let probe = escaping.map(|filling| Probe {
                skipped_check: SkippedCheck { edge, situation },
                board: filling.with(edge.1, 0),
            });
            probes.extend(probe.filter(|probe| !probes.contains(probe)));
        }
    }
    probes
}

pub fn opening() -> Vec<Board> {
    let mut boards = vec![Board::EMPTY];
    for &filling in oracle::fillings() {
        boards.extend([filling, filling.keeping(0x0f), filling.keeping(0x01)]);
        let repeats = Pair::all().map(|pair| filling.with(pair.1, filling.0[pair.0]));
        boards.extend(repeats.filter(|board| board.conflicts().next().is_none()).step_by(3));
    }
    let mut random = Random::new(1);
    boards.extend((0..RANDOM_BOARDS).map(|_| random.board()));
    boards.extend(for_edges().into_iter().map(|probe| probe.board));
    boards
}

/// Lists more boards on which this mistake must show, if the attempt really has it.
pub fn challenges(model: &Model, Mistake { cause, without }: &Mistake) -> Vec<Board> {
    let fillings = cause.edge().map_or(oracle::fillings().to_vec(), oracle::breaking_only);
    let mut random = Random::new(2);
    let draws = (0..DRAWS_FOR_CHALLENGES).map(|_| random.near(&fillings));
    draws.filter(|&board| !without.permits(board, model.predict(board))).take(CHALLENGES).collect()
}
