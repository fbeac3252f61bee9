//! Looks for an answer that depends on the boards before it.

use super::cause::{Cause, NamedCause};
use super::prober::{Evidence, NoUsableReply, Prober};
use crate::problems::hdu2514::board::{Answer, Board};
use crate::problems::hdu2514::oracle;

const MOST_SUSPECTS: usize = 16;
/// This board leaves little state behind, because its search ends at once.
const HOPELESS: Board = Board([1; 8]);

pub fn find(
    evidence: &[Evidence],
    prober: &mut Prober,
) -> Result<Option<NamedCause>, NoUsableReply> {
    let suspects = evidence.iter().filter(|seen| {
        !seen.before.is_empty() && seen.reply.answer != Some(oracle::answer(seen.board))
    });
    for suspect in suspects.take(MOST_SUSPECTS) {
        let alone = prober.ask_after(&[], suspect.board)?.reply.answer;
        if alone == suspect.reply.answer {
            continue;
        }
        if let Some(example) = example(suspect, alone, prober)? {
            return Ok(
                (!reads_too_much(prober)?).then_some(NamedCause { cause: Cause::Leak, example })
            );
        }
    }
    Ok(None)
}

/// A mistake that is tied to the case number, or to chance, also differs from the reply alone.
/// So one earlier board must be enough, or other earlier boards must change the reply; and the
/// reply must be repeatable.
fn example(
    suspect: &Evidence,
    alone: Option<Answer>,
    prober: &mut Prober,
) -> Result<Option<Evidence>, NoUsableReply> {
    let repeatable = |seen: &Evidence, prober: &mut Prober| -> Result<bool, NoUsableReply> {
        Ok(prober.ask_after(&seen.before, seen.board)?.reply == seen.reply)
    };
    for &earlier in suspect.before.iter().rev() {
        let pair = prober.ask_after(&[earlier], suspect.board)?;
        if pair.reply.answer != alone {
            let is_only_in_second_place = prober.ask_after(&[HOPELESS], suspect.board)?.reply
                == pair.reply
                && prober.ask_after(&[earlier, earlier], suspect.board)?.reply.answer == alone;
            return Ok((!is_only_in_second_place && repeatable(&pair, prober)?).then_some(pair));
        }
    }
    let hopeless = vec![HOPELESS; suspect.before.len()];
    let changes = prober.ask_after(&hopeless, suspect.board)?.reply != suspect.reply;
    Ok((changes && repeatable(suspect, prober)?).then(|| suspect.clone()))
}

/// Reading nine numbers a board shifts the later ones, which looks like a leak and is not.
fn reads_too_much(prober: &mut Prober) -> Result<bool, NoUsableReply> {
    let (first, filling) = (oracle::fillings()[0], oracle::fillings()[1]);
    let mut shifted = filling.with(7, 0);
    shifted.0.rotate_right(1);
    let replies = prober.ask(&[first, shifted, Board::EMPTY])?;
    Ok(replies[1].reply.answer == Some(Answer::One(filling)))
}
