//! The boards on which an attempt is tried, to find out what it does.

use super::Cause;
use super::model::{Model, Situation};
use crate::puzzles::board::{Board, Pair};
use crate::puzzles::oracle;
use crate::puzzles::random::Random;

const RANDOM_BOARDS: usize = 40;
const CHALLENGES: usize = 6;
const DRAWS_FOR_CHALLENGES: usize = 400;

/// Boards that can be completed only by breaking one edge, for each edge in each situation.
pub fn for_edges() -> Vec<(Pair, Situation, Board)> {
    let for_edge = |edge: Pair| {
        let fillings = oracle::breaking_only(edge);
        Situation::all().enumerate().map(move |(turn, situation)| {
            let (first, second) = (!situation.first_given as u8, !situation.second_given as u8);
            let filling = fillings[turn * fillings.len() / 4];
            (edge, situation, filling.keeping(!(first << edge.0 | second << edge.1)))
        })
    };
    Pair::edges().flat_map(for_edge).collect()
}

/// An extra edge can spoil the probes of a missing one. Whichever it is, one of these escapes it.
pub fn for_hidden_edges() -> Vec<(Pair, Situation, Board)> {
    let situation = Situation { first_given: true, second_given: false };
    let mut probes = Vec::new();
    for edge in Pair::edges() {
        let fillings = oracle::breaking_only(edge);
        for extra in Pair::all().filter(|pair| !pair.is_edge()) {
            let escaping = fillings.iter().find(|filling| !filling.is_consecutive(extra));
            let probe = escaping.map(|filling| (edge, situation, filling.with(edge.1, 0)));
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
    boards.extend(for_edges().into_iter().map(|(_, _, board)| board));
    boards
}

/// More boards on which this mistake must show, if the attempt really has it.
pub fn challenges(model: &Model, cause: &Cause, without: &Model) -> Vec<Board> {
    let fillings = match cause {
        Cause::MissingEdge { edge, .. } => oracle::breaking_only(*edge),
        _ => oracle::fillings().to_vec(),
    };
    let mut random = Random::new(2);
    let draws = (0..DRAWS_FOR_CHALLENGES).map(|_| random.near(&fillings));
    draws.filter(|&board| !without.permits(board, model.predict(board))).take(CHALLENGES).collect()
}
