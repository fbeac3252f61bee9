//! Names an HDU 2514 attempt's mistakes from its behaviour alone.
//!
//! A wrong diagnosis is worse than none. So a cause is named only if one model explains every
//! reply, including those to further boards that were chosen to refute it.

mod cause;
mod fit;
mod leak;
mod model;
mod probes;

pub use cause::Cause;

use super::board::{Answer, Board, MOST_BOARDS};
use super::reply::{self, Reply};
use super::{fault, oracle};
use crate::error::{Error, Result};
use model::Model;

const MOST_ROUNDS: usize = 4;

/// A board, the boards before it in its input, and what the attempt printed for it.
#[derive(Clone)]
pub struct Evidence {
    pub before: Vec<Board>,
    pub board: Board,
    pub reply: Reply,
}

pub struct Finding {
    pub cause: Cause,
    pub example: Evidence,
}

pub enum Diagnosis {
    Found(Vec<Finding>),
    /// It says "No answer" to everything, as many different mistakes make a program do.
    NeverSolves,
    Unknown,
}

/// Why the questioning ended early.
enum Stop {
    NoUsableReply,
    Failed(Error),
}

type Step<T> = std::result::Result<T, Stop>;

/// Runs the attempt on an input, and gives its output if the run was clean.
type Run<'a> = &'a mut dyn FnMut(&[Board]) -> Result<Option<Vec<u8>>>;

struct Ask<'a>(Run<'a>);

impl Ask<'_> {
    fn about(&mut self, boards: &[Board]) -> Step<Vec<Evidence>> {
        let output = (self.0)(boards).map_err(Stop::Failed)?.ok_or(Stop::NoUsableReply)?;
        let replies: Vec<Reply> = reply::lines(&output).map(Reply::read).collect();
        if replies.len() != boards.len() {
            return Err(Stop::NoUsableReply);
        }
        let evidence = |(index, reply): (usize, Reply)| Evidence {
            before: boards[..index].to_vec(),
            board: boards[index],
            reply,
        };
        Ok(replies.into_iter().enumerate().map(evidence).collect())
    }

    fn last(&mut self, before: &[Board], board: Board) -> Step<Evidence> {
        self.about(&[before, &[board]].concat())?.pop().ok_or(Stop::NoUsableReply)
    }

    fn in_batches(&mut self, boards: &[Board], size: usize) -> Step<Vec<Evidence>> {
        let batches: Step<Vec<_>> = boards.chunks(size).map(|batch| self.about(batch)).collect();
        Ok(batches?.concat())
    }
}

/// `failing` is an input on which the attempt got WA.
pub fn diagnose(failing: &[Board], run: Run) -> Result<Diagnosis> {
    match investigate(failing, &mut Ask(run)) {
        Ok(diagnosis) => Ok(diagnosis),
        Err(Stop::NoUsableReply) => Ok(Diagnosis::Unknown),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn investigate(failing: &[Board], ask: &mut Ask) -> Step<Diagnosis> {
    let mut evidence = ask.about(failing)?;
    evidence.extend(ask.in_batches(&probes::opening(), MOST_BOARDS)?);
    let in_the_text = text_findings(&evidence);
    let leak = leak::find(&evidence, ask)?;
    // Under a leak, only a board on its own shows the other mistakes.
    let batch_size = if leak.is_some() { 1 } else { MOST_BOARDS };
    if leak.is_some() {
        evidence = ask.in_batches(&[failing, &probes::opening()].concat(), batch_size)?;
    }
    let gives_up = |seen: &Evidence| seen.reply.answer == Some(Answer::None);
    if evidence.iter().any(|seen| gives_up(seen) && oracle::answer(seen.board) != Answer::None) {
        let hidden: Vec<Board> = probes::for_hidden_edges().iter().map(|probe| probe.2).collect();
        evidence.extend(ask.in_batches(&hidden, batch_size)?);
    }
    if evidence.iter().all(gives_up) {
        return Ok(Diagnosis::NeverSolves);
    }
    for _ in 0..MOST_ROUNDS {
        let models = fit::simplest(&evidence);
        let Some(model) = models.first() else { break };
        let mistakes = model.mistakes();
        let challenges =
            |(cause, without): &(Cause, Model)| probes::challenges(model, cause, without);
        let mut fresh: Vec<Board> = mistakes.iter().flat_map(challenges).collect();
        fresh.retain(|&board| evidence.iter().all(|seen| seen.board != board));
        if fresh.is_empty() {
            let mut findings = logic_findings(&models, &evidence);
            findings.extend(leak.into_iter().chain(in_the_text));
            return Ok(if findings.is_empty() {
                Diagnosis::Unknown
            } else {
                Diagnosis::Found(findings)
            });
        }
        evidence.extend(ask.in_batches(&fresh, batch_size)?);
    }
    Ok(Diagnosis::Unknown)
}

/// The mistakes that all the models share, each with its plainest example.
fn logic_findings(models: &[Model], evidence: &[Evidence]) -> Vec<Finding> {
    let is_shared = |cause: &Cause| {
        models.iter().all(|model| model.mistakes().iter().any(|mistake| mistake.0 == *cause))
    };
    let clutter = |seen: &&Evidence| match seen.reply.answer {
        Some(Answer::One(filling)) => {
            (fault::in_filling(seen.board, filling).len(), seen.board.given_count())
        }
        _ => (usize::MAX, seen.board.given_count()),
    };
    let finding = |(cause, without): (Cause, Model)| {
        let shows =
            |seen: &&Evidence| seen.reply.answer.is_some_and(|a| !without.permits(seen.board, a));
        Some(Finding { example: evidence.iter().filter(shows).min_by_key(clutter)?.clone(), cause })
    };
    let mistakes = models.iter().take(1).flat_map(Model::mistakes);
    mistakes.filter(|mistake| is_shared(&mistake.0)).filter_map(finding).collect()
}

fn text_findings(evidence: &[Evidence]) -> Vec<Finding> {
    let first = |cause: Cause, shows: fn(&Evidence) -> bool| {
        Some(Finding { cause, example: evidence.iter().find(|seen| shows(seen))?.clone() })
    };
    let misnumbered = |seen: &Evidence| seen.reply.case.is_some_and(|k| k != seen.before.len() + 1);
    let misworded = |seen: &Evidence| seen.reply.answer.is_some() && !seen.reply.is_well_worded();
    first(Cause::CaseNumbers, misnumbered)
        .into_iter()
        .chain(first(Cause::Wording, misworded))
        .collect()
}
