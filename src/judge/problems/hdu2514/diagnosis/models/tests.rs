//! Causes are named when they are there, and only then. A backtracking solver makes the mistakes.

use super::diagnose;
use crate::problems::hdu2514::board::Board;
use crate::problems::hdu2514::cases;

const EDGES: &str = "AB AC AD BC BE BF CD CE CF CG DF DG EF EH FG FH GH";

/// Each word is a mistake. `AB` toggles that edge, and `A>B` toggles only A's look at B.
struct Solver<'a>(Vec<&'a str>);

impl Solver<'_> {
    fn makes(&self, mistake: &str) -> bool {
        self.0.contains(&mistake)
    }

    fn complete(&self, joined: &[Vec<usize>], board: [u8; 8], at: usize, found: &mut Vec<[u8; 8]>) {
        let Some(&given) = board.get(at) else { return found.push(board) };
        for number in (1..=8)
            .filter(|number| if given > 0 { *number == given } else { !board.contains(number) })
        {
            let fits = joined[at]
                .iter()
                .all(|&other| board[other] == 0 || board[other].abs_diff(number) != 1);
            let is_enough = found.len() >= if self.makes("first") { 1 } else { 2 };
            if !is_enough && (fits || (given > 0 && self.makes("conflicts"))) {
                let mut filled = board;
                filled[at] = number;
                self.complete(joined, filled, at + 1, found);
            }
        }
    }

    fn output(&self, boards: &[Board]) -> String {
        let neighbours = |a: char| {
            let joins = |b: char| {
                let edge = format!("{}{}", a.min(b), a.max(b));
                EDGES.contains(&edge) != (self.makes(&edge) || self.makes(&format!("{a}>{b}")))
            };
            ('A'..='H').enumerate().filter(|&(_, b)| joins(b)).map(|(circle, _)| circle).collect()
        };
        let joined: Vec<Vec<usize>> = ('A'..='H').map(neighbours).collect();
        let (mut output, mut found) = (String::new(), Vec::new());
        for (board, case) in boards.iter().zip(1..) {
            found.retain(|_| self.makes("leak"));
            if self.makes("repeats") || board.repeats().next().is_none() {
                self.complete(&joined, board.0, 0, &mut found);
            }
            let answer = match found[..] {
                [] => "No answer".into(),
                [filling] => Board(filling).to_string(),
                _ => "Not unique".into(),
            };
            let mark = if self.makes("wording") { "#" } else { "" };
            output +=
                &format!("Case {mark}{}: {answer}\n", if self.makes("numbers") { 1 } else { case });
        }
        output
    }
}

#[track_caller]
fn assert_causes(mistakes: &str, expected: &[&str]) {
    let solver = Solver(mistakes.split(' ').collect());
    let is_wrong = |boards: &Vec<Board>| solver.output(boards) != Solver(vec![]).output(boards);
    let failing = cases::built_in().iter().map(cases::boards_of).find(is_wrong).unwrap();
    let named = diagnose(&failing, &mut |boards| Some(solver.output(boards).into()));
    let named: Vec<String> = named.iter().map(|named| named.cause.to_string()).collect();
    let agree = named.iter().zip(expected).all(|(cause, words)| cause.contains(words));
    assert!(agree && named.len() == expected.len(), "{mistakes}: {named:?}");
}

#[test]
fn each_missing_edge_is_named_alone_and_among_other_mistakes() {
    for edge in EDGES.split(' ') {
        let missing = format!("edge {edge} is missing");
        assert_causes(edge, &[&missing]);
        assert_causes(&format!("{edge} conflicts repeats"), &[&missing, "each other", "repeated"]);
    }
}

#[test]
fn an_extra_edge_is_named_only_by_its_group() {
    for group in ["AE or BG or DH", "AG or BH or DE"] {
        group.split(" or ").for_each(|edge| assert_causes(edge, &[group]));
    }
    ["AF", "BD", "CH", "EG"].into_iter().for_each(|edge| assert_causes(edge, &[]));
}

#[test]
fn mixed_mistakes_are_all_named_and_the_one_that_is_shown_comes_first() {
    assert_causes("AB GH", &["edge AB", "edge GH"]);
    assert_causes("EH DH", &["AE or BG or DH", "edge EH"]);
    assert_causes("CE DH", &["AE or BG or DH", "edge CE is missing"]);
    assert_causes("CF first repeats", &["edge CF", "uniqueness", "repeated"]);
    assert_causes("DE repeats", &["AG or BH or DE", "repeated"]);
    assert_causes("DE conflicts", &["AG or BH or DE", "each other"]);
    assert_causes("first leak", &["uniqueness", "leaks"]);
    assert_causes("BE leak", &["leaks", "edge BE"]);
    assert_causes("conflicts numbers wording", &["wording", "each other", "numbers"]);
    for (mistake, words) in
        [("leak", "leaks"), ("wording", "wording"), ("numbers", "numbers"), ("first", "uniqueness")]
    {
        assert_causes(&format!("repeats {mistake}"), &[words, "repeated"]);
    }
}

#[test]
fn an_edge_that_is_checked_from_one_end_is_not_called_missing() {
    assert_causes("H>E", &["edge EH is half checked"]);
    assert_causes(
        "H>E conflicts",
        &["When H is filled in, it is not compared with E", "each other"],
    );
    assert_causes(
        "E>H conflicts",
        &["each other", "When E is filled in, it is not compared with H"],
    );
}
