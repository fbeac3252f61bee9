//! Finds the simplest models that explain every reply.

use super::model::{Givens, Model, Situation};
use super::{Cause, Evidence, probes};
use crate::puzzles::board::{Answer, Pair};

/// A typo leaves an edge or two half checked. More than that is some other mistake.
const MOST_HALF_CHECKED_EDGES: usize = 2;

pub fn simplest(evidence: &[Evidence]) -> Vec<Model> {
    let explains = |model: &Model, seen: &Evidence| {
        seen.reply.answer.is_some_and(|answer| model.permits(seen.board, answer))
    };
    let mut models = candidates(evidence);
    models.retain(|model| evidence.iter().all(|seen| explains(model, seen)));
    let least = models.iter().map(complexity).min();
    models.retain(|model| Some(complexity(model)) == least);
    models
}

/// Fewer mistakes are simpler, and then an edge that is missing is simpler than half of one.
fn complexity(model: &Model) -> (usize, usize) {
    let mistakes = model.mistakes();
    let halves =
        mistakes.iter().filter(|m| matches!(m.0, Cause::MissingEdge { always: false, .. }));
    (mistakes.len(), halves.count())
}

/// Missing edges are read off the edge probes; the other mistakes are few enough to try all.
fn candidates(evidence: &[Evidence]) -> Vec<Model> {
    let mut accepted = [probes::for_edges(), probes::for_hidden_edges()].concat();
    accepted.retain(|probe| {
        evidence.iter().any(|seen| seen.board == probe.2 && seen.reply.answer != Some(Answer::None))
    });
    let mut models = Vec::new();
    for givens in [Givens::Checked, Givens::NotAgainstEachOther, Givens::SteppedOver] {
        let unchecked = accepted.iter().map(|probe| (probe.0, probe.1));
        let as_seen: Vec<(Pair, Situation)> =
            unchecked.filter(|gap| givens.checks(gap.1)).collect();
        // An extra edge can hide some situations of a missing one, so also try it in all.
        let whole: Vec<(Pair, Situation)> = Pair::edges()
            .filter(|&edge| as_seen.iter().any(|gap| gap.0 == edge))
            .flat_map(|edge| Situation::all().map(move |situation| (edge, situation)))
            .filter(|gap| givens.checks(gap.1))
            .collect();
        let is_half_checked =
            |&edge: &Pair| whole.iter().any(|g| g.0 == edge && !as_seen.contains(g));
        let half_checked = Pair::edges().filter(is_half_checked).count();
        let as_seen = (1..=MOST_HALF_CHECKED_EDGES).contains(&half_checked).then_some(as_seen);
        for missing in as_seen.into_iter().chain([whole]) {
            for extra in Pair::all().filter(|pair| !pair.is_edge()).map(Some).chain([None]) {
                for (misses_repeats, stops_at_first) in
                    [(false, false), (false, true), (true, false), (true, true)]
                {
                    let missing = missing.clone();
                    models.push(Model { missing, extra, givens, misses_repeats, stops_at_first });
                }
            }
        }
    }
    models
}
