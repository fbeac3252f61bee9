//! Looks for an answer that depends on the boards before it.

use super::cause::{Cause, NamedCause};
use super::interview::{Evidence, Interview, NoUsableReply};
use crate::problems::hdu2514::board::{Answer, Board};
use crate::problems::hdu2514::oracle;

const MOST_SUSPECTS: usize = 16;
/// A board that leaves little behind, as a search ends at once.
const HOPELESS: Board = Board([1; 8]);

pub fn find(
    evidence: &[Evidence],
    interview: &mut Interview,
) -> Result<Option<NamedCause>, NoUsableReply> {
    let suspects = evidence.iter().filter(|seen| {
        !seen.before.is_empty() && seen.reply.answer != Some(oracle::answer(seen.board))
    });
    for suspect in suspects.take(MOST_SUSPECTS) {
        let alone = interview.ask_after(&[], suspect.board)?.reply.answer;
        if alone == suspect.reply.answer {
            continue;
        }
        if let Some(example) = witness(suspect, alone, interview)? {
            return Ok(
                (!reads_too_much(interview)?).then_some(NamedCause { cause: Cause::Leak, example })
            );
        }
    }
    Ok(None)
}

/// A mistake that is tied to the case number, or to chance, also differs from the reply alone.
/// So one earlier board must be enough, or other earlier boards must change the reply; and the
/// reply must be repeatable.
fn witness(
    suspect: &Evidence,
    alone: Option<Answer>,
    interview: &mut Interview,
) -> Result<Option<Evidence>, NoUsableReply> {
    let repeatable = |seen: &Evidence, interview: &mut Interview| -> Result<bool, NoUsableReply> {
        Ok(interview.ask_after(&seen.before, seen.board)?.reply == seen.reply)
    };
    for &earlier in suspect.before.iter().rev() {
        let pair = interview.ask_after(&[earlier], suspect.board)?;
        if pair.reply.answer != alone {
            let is_only_in_second_place = interview.ask_after(&[HOPELESS], suspect.board)?.reply
                == pair.reply
                && interview.ask_after(&[earlier, earlier], suspect.board)?.reply.answer == alone;
            return Ok((!is_only_in_second_place && repeatable(&pair, interview)?).then_some(pair));
        }
    }
    let hopeless = vec![HOPELESS; suspect.before.len()];
    let changes = interview.ask_after(&hopeless, suspect.board)?.reply != suspect.reply;
    Ok((changes && repeatable(suspect, interview)?).then(|| suspect.clone()))
}

/// Reading nine numbers a board shifts the later ones, which looks like a leak and is not.
fn reads_too_much(interview: &mut Interview) -> Result<bool, NoUsableReply> {
    let (first, filling) = (oracle::fillings()[0], oracle::fillings()[1]);
    let mut shifted = filling.with(7, 0);
    shifted.0.rotate_right(1);
    let replies = interview.ask(&[first, shifted, Board::EMPTY])?;
    Ok(replies[1].reply.answer == Some(Answer::One(filling)))
}
