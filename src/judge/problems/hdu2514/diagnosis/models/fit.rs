//! Finds the simplest models that explain every reply.

use super::cause::Cause;
use super::givens::{Givens, SkippedCheck};
use super::model::Model;
use super::prober::Evidence;
use super::probes::{self, Probe};
use crate::problems::hdu2514::board::{Answer, Pair};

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
        mistakes.iter().filter(|mistake| matches!(mistake.cause, Cause::HalfCheckedEdge { .. }));
    (mistakes.len(), halves.count())
}

/// Missing edges are read off the edge probes; the other mistakes are few enough to try all.
fn candidates(evidence: &[Evidence]) -> Vec<Model> {
    let was_completed = |probe: &Probe| {
        evidence
            .iter()
            .any(|seen| seen.board == probe.board && seen.reply.answer != Some(Answer::None))
    };
    let all_probes = probes::for_edges().into_iter().chain(probes::for_hidden_edges());
    let lapses: Vec<SkippedCheck> =
        all_probes.filter(was_completed).map(|probe| probe.skipped_check).collect();
    let mut models = Vec::new();
    for givens in [Givens::Checked, Givens::NotAgainstEachOther, Givens::SteppedOver] {
        for missing in readings(&lapses, givens) {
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

/// Lists the sets of missing checks that would account for these lapses, beyond what `givens` does.
fn readings(lapses: &[SkippedCheck], givens: Givens) -> Vec<Vec<SkippedCheck>> {
    let is_unexplained = |skipped_check: &SkippedCheck| givens.checks(skipped_check.situation);
    let as_seen: Vec<SkippedCheck> = lapses.iter().copied().filter(is_unexplained).collect();
    // An extra edge can hide some situations of a missing one, so also try it in all.
    let whole: Vec<SkippedCheck> = Pair::edges()
        .filter(|&edge| as_seen.iter().any(|skipped_check| skipped_check.edge == edge))
        .flat_map(SkippedCheck::in_every_situation)
        .filter(is_unexplained)
        .collect();
    let is_half_checked = |&edge: &Pair| {
        whole
            .iter()
            .any(|skipped_check| skipped_check.edge == edge && !as_seen.contains(skipped_check))
    };
    match Pair::edges().filter(is_half_checked).count() {
        1..=MOST_HALF_CHECKED_EDGES => vec![as_seen, whole],
        _ => vec![whole],
    }
}
