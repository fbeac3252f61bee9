//! The causes that the models found, each with a board that shows it.

use super::models::{Cause, Evidence, NamedCause};
use crate::judging::check::common_length;
use crate::judging::values::{Hint, WrongPart};
use crate::problems::hdu2514::show::wrong_line::PrintedLine;
use crate::terminal::{clip, escape};
use crate::text::{full_width, readable};

/// With more causes than this, their examples would bury them.
const MOST_EXAMPLES: usize = 5;

/// `shown` is what the report has given already.
pub fn hints(causes: &[NamedCause], shown: Option<WrongPart>) -> Vec<Hint> {
    let hint = |NamedCause { cause, example }: &NamedCause| {
        let mut lines = vec![cause.to_string()];
        let Evidence { before, board, reply } = example;
        let details =
            PrintedLine { board: *board, case: before.len() + 1, printed: Some(&reply.line) }
                .details();
        let is_shown = shown.as_ref().is_some_and(|shown| shown.details == details);
        if causes.len() <= MOST_EXAMPLES && (*cause == Cause::Leak || !is_shown) {
            let earlier = before.iter().filter(|_| *cause == Cause::Leak);
            lines.extend(earlier.map(|board| format!("  after     {board}")));
            lines.push(details);
        }
        if *cause == Cause::Wording {
            lines.extend(first_wrong_character(example));
        }
        Hint::likely_cause(lines.join("\n"))
    };
    causes.iter().map(hint).collect()
}

/// Compares the line with the right words for what it was meant to say.
fn first_wrong_character(Evidence { before, reply, .. }: &Evidence) -> Option<String> {
    let right = reply.answer?.line(reply.case.unwrap_or(before.len() + 1));
    let at = common_length(right.as_bytes(), &reply.line);
    let rest = &reply.line[at..];
    let in_words = |text: &[u8]| match text.first() {
        None => "the end of the line".to_string(),
        Some(b' ') => "a space".into(),
        Some(_) => format!("'{}'", escape(first_character(text))),
    };
    let difference =
        match full_width::at_start(rest).filter(|mark| right[at..].starts_with(mark.ascii)) {
            Some(mark) => mark.to_string(),
            None => format!("{} instead of {}", in_words(rest), in_words(&right.as_bytes()[at..])),
        };
    Some(format!("  {}\n  {}^ here it prints {difference}", clip(&reply.line), " ".repeat(at)))
}

fn first_character(text: &[u8]) -> String {
    let valid = text.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    valid.map_or_else(|| readable(&text[..1]), String::from)
}
