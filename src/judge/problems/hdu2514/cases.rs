//! The built-in cases. The folder `judge-data/hdu2514/cases` is their snapshot.

use super::board::{Answer, Board, MOST_BOARDS, Pair, input_text};
use super::random::Random;
use super::{input, oracle};
use crate::judging::values::Case;

const SAMPLE_INPUT: &str = include_str!("../../../../judge-data/hdu2514/cases/01-sample.in");
const SAMPLE_OUTPUT: &str = include_str!("../../../../judge-data/hdu2514/cases/01-sample.out");

pub fn of_boards(name: impl Into<String>, boards: &[Board]) -> Case {
    Case::new(name, input_text(boards), oracle::output_text(boards))
}

/// The case must be one that this problem made.
pub fn boards_of(case: &Case) -> Vec<Board> {
    let mut boards = Vec::new();
    let keep = |board: Board| {
        boards.push(board);
        Ok(())
    };
    input::read(&case.name, case.input.head(), keep).expect("our own cases are legal input");
    boards
}

pub fn built_in() -> Vec<Case> {
    // The published sample is typed in, so that it checks the oracle and does not come from it.
    let mut cases =
        vec![Case::new("01-sample", SAMPLE_INPUT.to_string(), SAMPLE_OUTPUT.to_string())];
    for (purpose, boards) in families() {
        for chunk in boards.chunks(MOST_BOARDS) {
            cases.push(of_boards(format!("{:02}-{purpose}", cases.len() + 1), chunk));
        }
    }
    cases
}

fn families() -> Vec<(&'static str, Vec<Board>)> {
    let fillings = oracle::fillings();
    let filling = |turn: usize| fillings[turn % fillings.len()];
    let broken = || Pair::edges().map(|edge| (edge, oracle::breaking_only(edge)[0]));
    // A gap on the broken edge shows a missing edge even where givens go unchecked.
    let gaps = broken().flat_map(|(edge, board)| [board.with(edge.0, 0), board.with(edge.1, 0)]);
    let conflicts = broken().map(|(edge, board)| board.keeping(1 << edge.0 | 1 << edge.1));
    let (several, one): (Vec<Board>, Vec<Board>) =
        oracle::solvable().into_iter().partition(|&board| oracle::answer(board) == Answer::Several);
    let mut random = Random::new(2514);
    vec![
        ("empty-board", vec![Board::EMPTY]),
        ("full-fillings", fillings.to_vec()),
        ("one-given", Board::singles().collect()),
        ("one-gap", (0..8).map(|circle| filling(circle).with(circle, 0)).collect()),
        ("one-completion", (0..10).map(|_| random.pick(&one)).collect()),
        ("several-completions", several.into_iter().skip(1).step_by(3).collect()),
        ("broken-edge", broken().map(|(_, board)| board).collect()),
        ("broken-edge-with-gap", gaps.collect()),
        ("conflicting-givens", conflicts.collect()),
        ("repeats-touching", repeats(true)),
        ("repeats-apart", repeats(false)),
        ("answers-in-every-order", answers_in_every_order()),
        ("same-board-again", vec![filling(0).keeping(0b11); MOST_BOARDS]),
        ("random", (0..2 * MOST_BOARDS).map(|_| random.board()).collect()),
    ]
}

/// Makes boards whose only fault is a repeat: full ones, and ones with just the two givens.
fn repeats(touching: bool) -> Vec<Board> {
    let repeat = |pair: Pair| {
        let copy = |filling: &Board| {
            [filling.with(pair.0, filling.0[pair.1]), filling.with(pair.1, filling.0[pair.0])]
        };
        let mut boards = oracle::fillings().iter().flat_map(copy);
        let full = boards.find(|board| board.conflicts().next().is_none())?;
        Some([full, full.keeping(1 << pair.0 | 1 << pair.1)])
    };
    let pairs = Pair::all().filter(|pair| pair.is_edge() == touching);
    pairs.filter_map(repeat).flatten().take(MOST_BOARDS).collect()
}

/// Each kind of answer follows each kind, which exposes state left from the board before.
fn answers_in_every_order() -> Vec<Board> {
    let (first, last) = (oracle::fillings()[0], oracle::fillings()[oracle::fillings().len() - 1]);
    let (one, other, none) = (first.keeping(0b110), last.keeping(0b1111_0000), first.with(7, 1));
    let several = Board::EMPTY;
    vec![one, other, none, none, several, several, one, several, none, other]
}
