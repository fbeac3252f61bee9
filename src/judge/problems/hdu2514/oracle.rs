//! The right answers to HDU 2514, by filtering whole permutations.
//!
//! Like the solutions, it lists the fillings and keeps those that agree with the givens. It shares
//! no code with them, and finds the edges and the fillings in another way.

use super::board::{Answer, Board, Pair};
use std::sync::LazyLock;

/// Lists each permutation of 1..8 that breaks one edge or none, with that edge.
static SURVEY: LazyLock<Vec<(Board, Option<Pair>)>> = LazyLock::new(|| {
    let edges: Vec<Pair> = Pair::edges().collect();
    let mut kept = Vec::new();
    permute(&mut Board([1, 2, 3, 4, 5, 6, 7, 8]), 0, &mut |board| {
        let mut broken = edges.iter().copied().filter(|&edge| board.is_consecutive(edge));
        if let (edge, None) = (broken.next(), broken.next()) {
            kept.push((board, edge));
        }
    });
    kept.sort_by_key(|&(board, _)| board);
    kept
});

fn permute(board: &mut Board, fixed: usize, visit: &mut impl FnMut(Board)) {
    if fixed == 8 {
        visit(*board);
    }
    for other in fixed..8 {
        board.0.swap(fixed, other);
        permute(board, fixed + 1, visit);
        board.0.swap(fixed, other);
    }
}

fn breaking(edge: Option<Pair>) -> Vec<Board> {
    SURVEY.iter().filter(|entry| entry.1 == edge).map(|entry| entry.0).collect()
}

pub fn fillings() -> &'static [Board] {
    static FILLINGS: LazyLock<Vec<Board>> = LazyLock::new(|| breaking(None));
    &FILLINGS
}

/// These permutations would be fillings but for `edge`. Every edge has some.
pub fn breaking_only(edge: Pair) -> Vec<Board> {
    breaking(Some(edge))
}

/// These permutations would be fillings but for any one edge.
pub fn near_fillings() -> &'static [Board] {
    static NEAR: LazyLock<Vec<Board>> =
        LazyLock::new(|| Pair::edges().flat_map(breaking_only).collect());
    &NEAR
}

pub fn completions(board: Board) -> impl Iterator<Item = Board> {
    fillings().iter().copied().filter(move |&filling| board.agrees_with(filling))
}

pub fn answer(board: Board) -> Answer {
    Answer::from_completions(completions(board))
}

/// Lists every board that has a completion, in counting order.
pub fn solvable() -> Vec<Board> {
    let mut boards: Vec<Board> = fillings().iter().flat_map(|filling| filling.parts()).collect();
    boards.sort();
    boards.dedup();
    boards
}

pub fn output_text(boards: &[Board]) -> String {
    boards.iter().zip(1..).map(|(&board, case)| answer(board).line(case) + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_four_fillings() {
        let found: Vec<_> = fillings().iter().map(|f| f.to_string().replace(' ', "")).collect();
        assert_eq!(found, ["25863147", "26854137", "73145862", "74136852"]);
    }

    #[test]
    fn counts_the_solvable_boards() {
        let several = solvable().into_iter().filter(|&b| answer(b) == Answer::Several).count();
        assert_eq!((solvable().len() - several, several), (960, 31));
    }

    #[test]
    fn counts_the_fillings_without_each_edge() {
        let counts: Vec<_> =
            Pair::edges().map(|edge| format!("{edge} {}", 4 + breaking_only(edge).len())).collect();
        assert_eq!(
            counts.join(", "),
            "AB 6, AC 12, AD 6, BC 22, BE 8, BF 24, CD 22, CE 24, CF 80, CG 24, \
             DF 24, DG 8, EF 22, EH 6, FG 22, FH 12, GH 6"
        );
    }
}
