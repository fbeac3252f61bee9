//! Looks for an answer that depends on the boards before it.

use super::{Ask, Cause, Evidence, Finding, Step};
use crate::puzzles::board::{Answer, Board};
use crate::puzzles::oracle;

const MOST_SUSPECTS: usize = 16;

pub fn find(evidence: &[Evidence], ask: &mut Ask) -> Step<Option<Finding>> {
    let suspects = evidence.iter().filter(|seen| {
        !seen.before.is_empty() && seen.reply.answer != Some(oracle::answer(seen.board))
    });
    for suspect in suspects.take(MOST_SUSPECTS) {
        let alone = ask.last(&[], suspect.board)?.reply.answer;
        if alone == suspect.reply.answer {
            continue;
        }
        if let Some(example) = witness(suspect, alone, ask)? {
            return Ok((!reads_too_much(ask)?).then_some(Finding { cause: Cause::Leak, example }));
        }
    }
    Ok(None)
}

/// A mistake that is tied to the case number, or to chance, also differs from the reply alone.
/// So one earlier board must be enough, or other earlier boards must change the reply; and the
/// reply must be repeatable.
fn witness(suspect: &Evidence, alone: Option<Answer>, ask: &mut Ask) -> Step<Option<Evidence>> {
    let repeatable = |seen: &Evidence, ask: &mut Ask| -> Step<bool> {
        Ok(ask.last(&seen.before, seen.board)?.reply == seen.reply)
    };
    for &earlier in suspect.before.iter().rev() {
        let pair = ask.last(&[earlier], suspect.board)?;
        if pair.reply.answer != alone {
            return Ok(repeatable(&pair, ask)?.then_some(pair));
        }
    }
    let hopeless = vec![Board([1; 8]); suspect.before.len()];
    let changes = ask.last(&hopeless, suspect.board)?.reply != suspect.reply;
    Ok((changes && repeatable(suspect, ask)?).then(|| suspect.clone()))
}

/// Reading nine numbers a board shifts the later ones, which looks like a leak and is not.
fn reads_too_much(ask: &mut Ask) -> Step<bool> {
    let (first, filling) = (oracle::fillings()[0], oracle::fillings()[1]);
    let mut shifted = filling.with(7, 0);
    shifted.0.rotate_right(1);
    let replies = ask.about(&[first, shifted, Board::EMPTY])?;
    Ok(replies[1].reply.answer == Some(Answer::One(filling)))
}
