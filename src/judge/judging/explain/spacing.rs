//! Says what to change in a program whose output differs only in its white space.

use crate::error::Result;
use crate::judging::check::{self, Comparison};
use crate::judging::values::Difference;
use crate::text::spool::Spool;
use std::cmp::Ordering;

/// The answer must have short lines, none of them empty, with one space between their words.
pub fn advice(
    comparison: Comparison,
    difference: Difference,
    answer: &Spool,
    output: &Spool,
) -> Result<String> {
    let [expected, printed] = check::excerpts(answer, output, difference, comparison.spacing)?
        .map(|excerpt| String::from_utf8_lossy(&excerpt.text.unwrap_or_default()).into_owned());
    let words = |line: &str| line.split_ascii_whitespace().count();
    let change = match words(&printed).cmp(&words(&expected)) {
        _ if words(&printed) == 0 || printed == expected => "Print no empty line.",
        Ordering::Less => "Print each answer on one line.",
        Ordering::Greater => "End the line after each answer.",
        Ordering::Equal if printed.trim_end() == expected => "Print no space at the end of a line.",
        Ordering::Equal if printed.trim() == expected => "Print no space at the start of a line.",
        Ordering::Equal => "Print exactly one space between two words.",
    };
    Ok(format!("Only white space differs (· is a space). {change}"))
}
