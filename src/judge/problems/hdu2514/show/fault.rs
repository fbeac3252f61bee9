//! What is wrong with a board, or with the filling printed for it.

use crate::problems::hdu2514::board::{Board, Pair, letter};
use crate::problems::hdu2514::oracle;

pub struct Fault {
    pub circles: Vec<usize>,
    pub text: String,
}

fn holds(board: Board, circle: usize) -> String {
    format!("{} = {}", letter(circle), board.0[circle])
}

/// Finds repeated numbers, and edges that join consecutive ones.
fn broken_rules(board: Board) -> impl Iterator<Item = Fault> {
    let fault = move |Pair(first, second): Pair, what: &str| Fault {
        circles: vec![first, second],
        text: format!("{} and {} {what}", holds(board, first), holds(board, second)),
    };
    let conflicts = board.conflicts().map(move |edge| fault(edge, "touch, and are consecutive"));
    conflicts.chain(board.repeats().map(move |pair| fault(pair, "repeat a digit")))
}

pub fn in_filling(board: Board, filling: Board) -> Vec<Fault> {
    let in_circle = |circle: usize| {
        let what = match (board.0[circle], filling.0[circle]) {
            (given @ 1.., number) if number != given => format!("changes the given {given}"),
            (_, 0 | 9) => "is not from 1 to 8".into(),
            _ => return None,
        };
        Some(Fault { circles: vec![circle], text: format!("{} {what}", holds(filling, circle)) })
    };
    (0..8).filter_map(in_circle).chain(broken_rules(filling)).collect()
}

/// Says why a board has no completion: a broken rule, or else the fewest givens that rule one out.
pub fn in_givens(board: Board) -> Vec<Fault> {
    let broken: Vec<Fault> = broken_rules(board).collect();
    if !broken.is_empty() {
        return broken;
    }
    let hopeless =
        board.parts().into_iter().find(|&part| oracle::completions(part).next().is_none());
    let circles: Vec<usize> = hopeless.iter().flat_map(|part| part.givens()).collect();
    let Some((&last, others)) = circles.split_last() else { return Vec::new() };
    let rest = others.iter().fold(Board::EMPTY, |rest, &circle| rest.with(circle, board.0[circle]));
    let mut allowed: Vec<String> =
        oracle::completions(rest).map(|f| f.0[last].to_string()).collect();
    allowed.sort();
    allowed.dedup();
    let with: String =
        others.iter().map(|&circle| format!("with {}, ", holds(board, circle))).collect();
    let text = format!(
        "{} fits no filling: {with}{} must be {}",
        holds(board, last),
        letter(last),
        allowed.join(" or ")
    );
    vec![Fault { circles, text }]
}
