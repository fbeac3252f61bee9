//! What a checker prints, less what it only repeats of the output that it was given.

use crate::text::spool::Spool;
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wording {
    pub words: BTreeSet<String>,
    /// These may be a score, but more often they only describe the output.
    numbers: BTreeSet<String>,
}

impl Wording {
    pub fn of(message: &str, output: &Spool) -> Wording {
        // testlib begins so when it accepts, and may go on to describe the output in any words.
        let message = if message.starts_with("ok ") { "ok" } else { message };
        let output = String::from_utf8_lossy(output.head());
        let echoed: HashSet<&str> = words(&output).collect();
        let is_word = |word: &str| !word.contains(char::is_numeric);
        // A message such as NO or 0 is a verdict, even where the output has that word too.
        if matches!(message, "0" | "1") || (is_word(message) && words(message).count() <= 1) {
            return Wording { words: [message.into()].into(), numbers: BTreeSet::new() };
        }
        let own = words(message).filter(|word| !echoed.contains(word)).map(String::from);
        let (words, numbers) = own.partition(|word| is_word(word));
        Wording { words, numbers }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|next: char| !next.is_alphanumeric()).filter(|word| !word.is_empty())
}
