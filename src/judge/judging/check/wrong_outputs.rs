//! Outputs that are made wrong on purpose, to see whether a checker rejects anything.

use crate::text::readable;
use crate::text::spool::Spool;

const NONSENSE_WORD: &str = "nonsense";
const HUGE_NUMBER: i64 = 987_654_321;

#[derive(Clone, Copy, PartialEq)]
pub enum WrongOutput {
    /// It has the answer's shape, so that the checker can read it, but every word is far off.
    Nonsense,
    /// It may be right too, so only a rejection tells anything. It gets past a checker that would
    /// crash on nonsense.
    NearMiss,
    Nothing,
}

/// A problem may really accept any one of these, but hardly all of them.
pub fn wrong_outputs(answer: &Spool) -> Vec<(WrongOutput, Spool)> {
    if answer.is_blank() {
        let outputs = [NONSENSE_WORD.into(), HUGE_NUMBER.to_string()];
        return outputs.map(|word| (WrongOutput::Nonsense, (word + "\n").into())).into();
    }
    let mut outputs = vec![
        (WrongOutput::Nonsense, changed(answer, |_, place| -(HUGE_NUMBER + place * place))),
        (WrongOutput::Nonsense, changed(answer, |_, _| HUGE_NUMBER)),
    ];
    // The answer may lie at either end of the range that the checker can read.
    for step in [1, -1, 2, -2] {
        let near = changed(answer, |number, place| number.saturating_add(place % 2 * step));
        outputs.push((WrongOutput::NearMiss, near));
    }
    outputs.push((WrongOutput::Nothing, Spool::default()));
    outputs.dedup_by(|(_, one), (_, other)| one.head() == other.head());
    outputs
}

/// `change` is given each number, and its place among the words, counted from 1.
fn changed(answer: &Spool, change: impl Fn(i64, i64) -> i64) -> Spool {
    let mut place: i64 = 0;
    let mut changed_word = |word: &str| {
        place += 1;
        word.parse::<f64>()
            .map_or(NONSENSE_WORD.into(), |number| change(number as i64, place).to_string())
    };
    let text = readable(answer.head());
    let lines = text.lines().map(|line| {
        line.split_whitespace().map(&mut changed_word).collect::<Vec<String>>().join(" ")
    });
    lines.map(|line| line + "\n").collect::<String>().into()
}
