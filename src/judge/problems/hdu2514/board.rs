//! The HDU 2514 board, its geometry, and the text of inputs and answers.

use std::fmt;

/// Row and column of the circles A to H.
pub const PLACES: [(usize, usize); 8] =
    [(0, 1), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2), (3, 1)];

/// The largest T that the statement allows.
pub const MOST_BOARDS: usize = 10;

pub fn letter(circle: usize) -> char {
    char::from(b'A' + circle as u8)
}

/// Two circles, the earlier one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair(pub usize, pub usize);

impl Pair {
    pub fn all() -> impl Iterator<Item = Pair> {
        (0..8).flat_map(|first| (first + 1..8).map(move |second| Pair(first, second)))
    }

    pub fn edges() -> impl Iterator<Item = Pair> {
        Pair::all().filter(|pair| pair.is_edge())
    }

    pub fn is_edge(self) -> bool {
        let (first, second) = (PLACES[self.0], PLACES[self.1]);
        first.0.abs_diff(second.0) <= 1 && first.1.abs_diff(second.1) <= 1
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", letter(self.0), letter(self.1))
    }
}

/// The numbers in A to H; 0 is an empty circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board(pub [u8; 8]);

impl Board {
    pub const EMPTY: Board = Board([0; 8]);

    pub fn givens(self) -> impl Iterator<Item = usize> {
        (0..8).filter(move |&circle| self.0[circle] != 0)
    }

    pub fn given_count(self) -> usize {
        self.givens().count()
    }

    pub fn with(mut self, circle: usize, number: u8) -> Board {
        self.0[circle] = number;
        self
    }

    /// Empties each circle whose bit is not set in `circles`.
    pub fn keeping(self, circles: u8) -> Board {
        Board(std::array::from_fn(|circle| self.0[circle] * (circles >> circle & 1)))
    }

    /// Lists every board made of some of these givens, those with the fewest first.
    pub fn parts(self) -> Vec<Board> {
        let mut parts: Vec<Board> = (0..=u8::MAX).map(|circles| self.keeping(circles)).collect();
        parts.sort_by_key(|&part| (part.given_count(), part));
        parts.dedup();
        parts
    }

    /// Lists every board with exactly one given.
    pub fn singles() -> impl Iterator<Item = Board> {
        (0..8).flat_map(|circle| (1..=8).map(move |number| Board::EMPTY.with(circle, number)))
    }

    pub fn agrees_with(self, filling: Board) -> bool {
        self.0.iter().zip(filling.0).all(|(&given, number)| given == 0 || given == number)
    }

    pub fn is_consecutive(self, Pair(first, second): Pair) -> bool {
        self.0[first].abs_diff(self.0[second]) == 1 && self.0[first] != 0 && self.0[second] != 0
    }

    pub fn conflicts(self) -> impl Iterator<Item = Pair> {
        Pair::edges().filter(move |&edge| self.is_consecutive(edge))
    }

    pub fn repeats(self) -> impl Iterator<Item = Pair> {
        Pair::all().filter(move |pair| self.0[pair.0] != 0 && self.0[pair.0] == self.0[pair.1])
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.map(|number| number.to_string()).join(" "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    None,
    One(Board),
    Several,
}

impl Answer {
    pub fn from_completions(mut completions: impl Iterator<Item = Board>) -> Answer {
        match (completions.next(), completions.next()) {
            (None, _) => Answer::None,
            (Some(filling), None) => Answer::One(filling),
            _ => Answer::Several,
        }
    }

    pub fn line(self, case: usize) -> String {
        format!("Case {case}: {self}")
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Answer::None => out.write_str("No answer"),
            Answer::One(filling) => filling.fmt(out),
            Answer::Several => out.write_str("Not unique"),
        }
    }
}

pub fn input_text(boards: &[Board]) -> String {
    boards.iter().fold(format!("{}\n", boards.len()), |text, board| format!("{text}{board}\n"))
}
