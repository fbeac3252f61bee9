//! The mistakes that can be named, and their words.

use super::givens::Givens;
use super::prober::Evidence;
use crate::problems::hdu2514::board::{Pair, letter};
use std::fmt;

#[derive(PartialEq)]
pub enum Cause {
    MissingEdge(Pair),
    /// The edge is checked in some situations only.
    HalfCheckedEdge {
        edge: Pair,
        /// This circle is filled in without a look at the other, if the boards show which.
        unchecked_end: Option<usize>,
    },
    /// The extra edge is one of these pairs.
    ExtraEdge(Vec<Pair>),
    UncheckedGivens(Givens),
    Repeats,
    Uniqueness,
    Leak,
    CaseNumbers,
    Wording,
}

pub struct NamedCause {
    pub cause: Cause,
    pub example: Evidence,
}

impl Cause {
    pub fn edge(&self) -> Option<Pair> {
        match *self {
            Cause::MissingEdge(edge) | Cause::HalfCheckedEdge { edge, .. } => Some(edge),
            _ => None,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Cause::MissingEdge(edge) => {
                let (first, second) = (letter(edge.0), letter(edge.1));
                write!(out, "{first} and {second} are not treated as connected (edge {edge} is missing).")
            }
            Cause::HalfCheckedEdge { edge, unchecked_end: Some(end) } => {
                let (end, other) = (letter(*end), letter(edge.0 + edge.1 - end));
                write!(out, "edge {edge} is half checked. When {end} is filled in, it is not compared with {other}.")
            }
            Cause::HalfCheckedEdge { edge, unchecked_end: None } => {
                let (first, second) = (letter(edge.0), letter(edge.1));
                write!(out, "edge {edge} is half checked. {first} and {second} are compared on some boards only.")
            }
            Cause::ExtraEdge(pairs) => {
                let names: Vec<String> = pairs.iter().map(Pair::to_string).collect();
                write!(out, "an extra edge, {}, joins circles that do not touch.", names.join(" or "))
            }
            Cause::UncheckedGivens(Givens::SteppedOver) => out.write_str(
                "givens are not checked against each other, nor against circles filled before them.",
            ),
            Cause::UncheckedGivens(_) => out.write_str("givens are not checked against each other."),
            Cause::Repeats => out.write_str("repeated givens are not noticed."),
            Cause::Uniqueness => {
                out.write_str("there is no check for uniqueness. The search must go on to a second solution.")
            }
            Cause::Leak => out.write_str("state leaks between boards. Reset your counters and arrays for each board."),
            Cause::CaseNumbers => out.write_str("wrong case numbers. They must count 1, 2, 3, ..."),
            Cause::Wording => out.write_str("wrong wording. The output must match letter for letter."),
        }
    }
}
