//! Names an HDU 2514 attempt's mistakes from its behaviour alone.
//!
//! A wrong diagnosis is worse than none. So a cause is named only if one model explains every
//! reply, including those to further boards that were chosen to refute it.

mod cause;
mod fit;
mod givens;
mod leak;
mod model;
mod prober;
mod probes;
#[cfg(test)]
mod tests;

use crate::problems::hdu2514::board::{Answer, Board, MOST_BOARDS};
use crate::problems::hdu2514::oracle;
use crate::problems::hdu2514::show::fault;
use crate::problems::hdu2514::show::reply::same_words;
pub use cause::{Cause, NamedCause};
use model::{Mistake, Model};
pub use prober::Evidence;
use prober::{NoUsableReply, Prober, RunAttempt};

const MOST_ROUNDS: usize = 4;

/// `failing` is an input on which the attempt got WA. Gives nothing if no model fits.
pub fn diagnose(failing: &[Board], run: RunAttempt) -> Vec<NamedCause> {
    investigate(failing, &mut Prober { run }).unwrap_or_default()
}

fn investigate(failing: &[Board], prober: &mut Prober) -> Result<Vec<NamedCause>, NoUsableReply> {
    let mut evidence = prober.ask(failing)?;
    let is_wrong = |seen: &&Evidence| {
        !same_words(&seen.reply.line, &oracle::answer(seen.board).line(seen.before.len() + 1))
    };
    // The report shows this one. If it does not come again, nothing can be said of it.
    let shown = evidence.iter().find(is_wrong).ok_or(NoUsableReply)?.clone();
    evidence.extend(prober.ask_in_batches(&probes::opening(), MOST_BOARDS)?);
    let in_the_text = text_causes(&evidence);
    let leak = leak::find(&evidence, prober)?;
    // Under a leak, only a board on its own shows the other mistakes.
    let batch_size = if leak.is_some() { 1 } else { MOST_BOARDS };
    if leak.is_some() {
        evidence = prober.ask_in_batches(&[failing, &probes::opening()].concat(), batch_size)?;
    }
    let gives_up = |seen: &Evidence| seen.reply.answer == Some(Answer::None);
    if evidence.iter().any(|seen| gives_up(seen) && oracle::answer(seen.board) != Answer::None) {
        let hidden: Vec<Board> =
            probes::for_hidden_edges().iter().map(|probe| probe.board).collect();
        evidence.extend(prober.ask_in_batches(&hidden, batch_size)?);
    }
    // Some extra edges leave no filling, but so do many other mistakes.
    if evidence.iter().all(gives_up) {
        return Ok(Vec::new());
    }
    for _ in 0..MOST_ROUNDS {
        let models = fit::simplest(&evidence);
        let Some(model) = models.first() else { break };
        let mistakes = model.mistakes();
        let mut fresh: Vec<Board> =
            mistakes.iter().flat_map(|mistake| probes::challenges(model, mistake)).collect();
        fresh.retain(|&board| evidence.iter().all(|seen| seen.board != board));
        if fresh.is_empty() {
            let mut causes = logic_causes(&models, &evidence);
            causes.extend(leak.into_iter().chain(in_the_text));
            return Ok(with_the_shown_first(causes, model, &shown));
        }
        evidence.extend(prober.ask_in_batches(&fresh, batch_size)?);
    }
    Ok(Vec::new())
}

/// The first cause must explain the line that the report shows. If none does, none is named.
fn with_the_shown_first(
    mut causes: Vec<NamedCause>,
    model: &Model,
    shown: &Evidence,
) -> Vec<NamedCause> {
    let Some(answer) = shown.reply.answer else { return Vec::new() };
    let is_wrong = answer != oracle::answer(shown.board);
    let is_modelled = model.permits(shown.board, answer);
    let in_the_logic =
        if is_wrong && is_modelled { model.causes_of(shown.board, answer) } else { Vec::new() };
    let explains = |named: &NamedCause| match &named.cause {
        // The model is of a board on its own.
        Cause::Leak => is_wrong && !is_modelled,
        Cause::CaseNumbers => is_misnumbered(shown),
        Cause::Wording => is_misworded(shown),
        cause => in_the_logic.iter().any(|other| {
            other == cause || (cause.edge().is_some() && other.edge() == cause.edge())
        }),
    };
    causes.sort_by_key(|named| !explains(named));
    if causes.first().is_some_and(explains) { causes } else { Vec::new() }
}

fn is_misnumbered(seen: &Evidence) -> bool {
    seen.reply.case.is_some_and(|number| number != seen.before.len() + 1)
}

fn is_misworded(seen: &Evidence) -> bool {
    seen.reply.answer.is_some() && !seen.reply.is_well_worded()
}

/// Finds the mistakes that all the models share, each with its plainest example.
fn logic_causes(models: &[Model], evidence: &[Evidence]) -> Vec<NamedCause> {
    let is_shared = |cause: &Cause| {
        models.iter().all(|model| model.mistakes().iter().any(|mistake| mistake.cause == *cause))
    };
    let complexity = |seen: &&Evidence| match seen.reply.answer {
        Some(Answer::One(filling)) => {
            (fault::in_filling(seen.board, filling).len(), seen.board.given_count())
        }
        _ => (usize::MAX, seen.board.given_count()),
    };
    let with_example = |Mistake { cause, without }: Mistake| {
        let shows =
            |seen: &&Evidence| seen.reply.answer.is_some_and(|a| !without.permits(seen.board, a));
        Some(NamedCause {
            example: evidence.iter().filter(shows).min_by_key(complexity)?.clone(),
            cause,
        })
    };
    let mistakes = models.iter().take(1).flat_map(Model::mistakes);
    mistakes.filter(|mistake| is_shared(&mistake.cause)).filter_map(with_example).collect()
}

fn text_causes(evidence: &[Evidence]) -> Vec<NamedCause> {
    let first = |cause: Cause, shows: fn(&Evidence) -> bool| {
        Some(NamedCause { cause, example: evidence.iter().find(|seen| shows(seen))?.clone() })
    };
    first(Cause::CaseNumbers, is_misnumbered)
        .into_iter()
        .chain(first(Cause::Wording, is_misworded))
        .collect()
}
