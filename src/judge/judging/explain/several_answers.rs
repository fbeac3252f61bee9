//! Hints that a wrong output may be another right one, which only a checker can tell.

use crate::judging::companions::CHECKER;
use crate::judging::run::Attempt;
use crate::judging::values::{Detail, Failure, Hint, Relevance, Verdict};
use crate::terminal::escape_path;
use crate::text::spool::Spool;
use std::hash::{DefaultHasher, Hasher};

const OTHER_ORDER: &str = "your output has the right words in another order.\n\
    If the problem allows any order, it needs a checker: a program that decides whether an output is right.";

pub fn hint(attempt: &Attempt, Failure { case, outcome, .. }: &Failure) -> Option<Hint> {
    let (Verdict::WrongAnswer, Detail::Differs(_)) = (outcome.verdict, &outcome.detail) else {
        return None;
    };
    let is_reordered = digest_of_words(case.answer.as_ref()?)? == digest_of_words(&outcome.output)?;
    let text = match (is_reordered, checker_beside(attempt)) {
        (true, Some(checker)) => format!("{OTHER_ORDER}\n{checker}"),
        (true, None) => format!("{OTHER_ORDER}\nGive it with --checker PROGRAM."),
        (false, checker) => checker?,
    };
    Some(Hint::labelled("Hint:", text).with_relevance(Relevance::Incidental))
}

/// A file of such a name is often a user's own stress loop, so it is never run unasked.
fn checker_beside(attempt: &Attempt) -> Option<String> {
    let source = attempt.program.built()?.source();
    let checker = CHECKER.find_beside(&source.path).ok()??;
    let name = escape_path(checker.strip_prefix(source.folder()).unwrap_or(&checker));
    let quote = if name.contains(' ') { "\"" } else { "" };
    Some(format!(
        "{name} was not used. If it is this problem's checker, add this line to your source:\n  \
         {} judge: --checker {quote}{name}{quote}",
        source.language.syntax.line_comment
    ))
}

/// The order of the words does not change this.
fn digest_of_words(text: &Spool) -> Option<u64> {
    let mut sum: u64 = 0;
    let mut word: Option<DefaultHasher> = None;
    let mut take = |piece: &[u8]| {
        for part in
            piece.chunk_by(|one, next| one.is_ascii_whitespace() == next.is_ascii_whitespace())
        {
            if part[0].is_ascii_whitespace() {
                sum = sum.wrapping_add(word.take().map_or(0, |word| word.finish()));
            } else {
                word.get_or_insert_default().write(part);
            }
        }
    };
    text.each_piece(&mut take).ok()?;
    take(b" ");
    Some(sum)
}
