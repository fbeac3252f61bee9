//! The mistakes that can be named, and their words.

use super::givens::Givens;
use super::interview::Evidence;
use crate::problems::hdu2514::board::{Pair, letter};
use std::fmt;

#[derive(PartialEq)]
pub enum Cause {
    MissingEdge {
        edge: Pair,
        always: bool,
    },
    /// One of these.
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

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Cause::MissingEdge { edge, always } => {
                let (first, second) = (letter(edge.0), letter(edge.1));
                let (not, how) = if *always { ("not", "missing") } else { ("not always", "half checked") };
                write!(out, "{first} and {second} are {not} treated as connected (edge {edge} is {how}).")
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
                out.write_str("no check for uniqueness; the search must go on to a second completion.")
            }
            Cause::Leak => out.write_str("state leaks between boards; reset it for each one."),
            Cause::CaseNumbers => out.write_str("wrong case numbers; they must count 1, 2, 3, ..."),
            Cause::Wording => out.write_str("wrong wording; it must match letter for letter."),
        }
    }
}
