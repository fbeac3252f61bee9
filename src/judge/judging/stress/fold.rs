//! Takes the results of the trials in the plan's order, and decides what they mean. It starts no program.

use super::budget::{Budget, ENOUGH_INPUTS, Progress};
use super::input::{Found, Input};
use super::input_source::Dropped;
use super::plan::{Kind, Round, Turn};
use super::reach::Reach;
use super::tally::Tally;
use super::trial::{Effort, Finding, Reply, Trial};
use crate::error::Error;
use crate::judging::run::reference::{Distrust, Missing};
use crate::judging::run::sanitized::{Fault, FaultIdentity, Reason, Search};
use crate::judging::values::{Caveat, Outcome, Shortage, Verdict};
use crate::text::variety::Variety;
use crate::toolchain::FaultKind;
use std::collections::BTreeSet;
use std::time::Duration;

/// While no input has been compared, a helper may exceed its limits so often before the search gives up.
const MOST_OVERRUNS: u64 = 3;
/// While the outputs have agreed on fewer inputs than this, as many disputes end the search.
const MOST_DISPUTES: u64 = 30;
/// A sanitized run that finds a fault is slow. After so many, only the largest inputs get one.
const MOST_LUCKY_RUNS: u64 = 4;

pub enum Tried<Form> {
    /// The fold has no use for the turn, or has had its input before.
    Skipped,
    Dropped(Dropped),
    Trial(Box<Trial<Form>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    Turn,
    Round,
    End,
}

/// This is what a search has to report. The later kinds win over the earlier ones.
pub enum Ending<Form> {
    /// The attempt passed this input with a fault.
    Lucky(Found<Form>, FaultIdentity),
    /// The outputs differ on this input, and the reference's cannot be trusted.
    Disputed(Found<Form>, Distrust),
    /// A fault is given if that is all that is wrong, on an input whose output was not compared.
    Failed(Found<Form>, Option<FaultIdentity>),
    /// The reference gave this input no answer. The attempt's outcome is given too.
    Unanswered(Found<Form>, Missing),
    CheckerFailed(Input<Form>, Error),
}

pub struct Fold<Form> {
    budget: Budget,
    progress: Progress,
    round: Option<Round>,
    next: Next,
    pub tally: Tally<Form>,
    pub reach: Reach,
    pub ending: Option<Ending<Form>>,
    /// This is the first input that the reference missed, and the first error of the generator's.
    pub first_miss: Option<Ending<Form>>,
    pub first_drop: Option<Error>,
    overruns: u64,
    disputes: u64,
    lucky_runs: u64,
    answers: Variety,
    /// These faults came on inputs on which the output was right.
    harmless_faults: BTreeSet<FaultIdentity>,
    /// This is the gravest reason why the sanitized build did not get through an input.
    pub sanitizer_gap: Option<Reason>,
    /// So many of the largest inputs have been judged, and so many of their first round were not begun.
    largest_judged: usize,
    pub largest_left: usize,
    is_largest_too_large: bool,
}

impl<Form: Clone> Fold<Form> {
    pub fn new(budget: Budget) -> Self {
        Fold {
            budget,
            progress: Progress::default(),
            round: None,
            next: Next::Round,
            tally: Tally::new(),
            reach: Reach::default(),
            ending: None,
            first_miss: None,
            first_drop: None,
            overruns: 0,
            disputes: 0,
            lucky_runs: 0,
            answers: Variety::default(),
            harmless_faults: BTreeSet::new(),
            sanitizer_gap: None,
            largest_judged: 0,
            largest_left: 0,
            is_largest_too_large: false,
        }
    }

    /// Says whether the round is to be played.
    pub fn begin(&mut self, round: Round) -> bool {
        let is_over = if self.has_leaned_failure() {
            !round.is_first
        } else {
            self.budget.ends_search(round, self.progress)
        };
        if self.next == Next::End || is_over {
            return false;
        }
        if round.is_first {
            self.tally.expect_news();
        }
        if round.is_first && round.kind == Kind::Largest {
            self.largest_left = round.turns;
        }
        (self.round, self.next, self.progress.round_time) =
            (Some(round), Next::Turn, Duration::ZERO);
        true
    }

    /// A trial may ask this and `effort_for` before the earlier results are in. It is then only told to do
    /// more than it would be later, and `add` ignores that part. So the timing changes nothing.
    pub fn wants(&self, turn: &Turn) -> bool {
        self.next == Next::Turn && (turn.has_plain_values || !self.has_leaned_failure())
    }

    pub fn effort_for(&self, turn: &Turn, input: &Input<Form>) -> Option<Effort> {
        let is_sanitized = self.sanitizes(turn);
        (self.wants(turn) && !self.tally.has_passed(input.digest, is_sanitized)).then(|| Effort {
            asks_reference: self.reach.includes(input.extent),
            reference_time: self.reach.time(),
            is_sanitized,
        })
    }

    fn sanitizes(&self, turn: &Turn) -> bool {
        turn.is_sanitized && (turn.is_largest || self.lucky_runs < MOST_LUCKY_RUNS)
    }

    /// The programs ran for `took` in this turn, and the search has lasted for `elapsed`.
    pub fn add(
        &mut self,
        turn: &Turn,
        tried: Tried<Form>,
        took: Duration,
        elapsed: Duration,
    ) -> Next {
        let Some(round) = self.round.filter(|_| self.wants(turn)) else { return self.next };
        self.tally.turns += 1;
        self.largest_left -= usize::from(round.is_first && round.kind == Kind::Largest);
        match tried {
            Tried::Skipped => {}
            Tried::Dropped(dropped) => self.add_dropped(turn, dropped),
            Tried::Trial(trial) if self.effort_for(turn, &trial.input).is_none() => {}
            Tried::Trial(trial) => self.add_trial(turn, *trial),
        }
        self.progress = Progress {
            elapsed,
            turns: self.tally.turns,
            own_time: self.progress.own_time + took,
            round_time: self.progress.round_time + took,
            has_judged_any: self.tally.compared > 0,
            has_variety: self.tally.compared > 1
                && (self.answers.is_varied || self.answers.first_digest.is_none()),
            has_enough: self.tally.compared >= ENOUGH_INPUTS || self.tally.is_stale(),
        };
        self.next = self.decide(round);
        self.next
    }

    fn decide(&self, round: Round) -> Next {
        let is_decided = match &self.ending {
            Some(Ending::Failed(found, _)) => found.input.is_certain,
            Some(
                Ending::Unanswered(..)
                | Ending::CheckerFailed(..)
                | Ending::Disputed(_, Distrust::Unsteady),
            ) => true,
            _ => false,
        };
        let is_hopeless = (self.tally.compared == 0 && self.overruns >= MOST_OVERRUNS)
            || (self.tally.compared < MOST_DISPUTES && self.disputes >= MOST_DISPUTES);
        // After a failure on leaned values, the first rounds go on for a certain one, however short the time.
        let (is_over, budget) = match self.has_leaned_failure() {
            true => (!round.is_first, Budget { asked: None, ..self.budget }),
            false => (self.budget.ends_search(round, self.progress), self.budget),
        };
        let progress = Progress {
            has_enough: self.progress.has_enough || self.has_leaned_failure(),
            ..self.progress
        };
        if is_decided || is_hopeless || is_over {
            Next::End
        } else if budget.ends_round(round, progress) {
            Next::Round
        } else {
            Next::Turn
        }
    }

    fn has_leaned_failure(&self) -> bool {
        matches!(&self.ending, Some(Ending::Failed(found, _)) if !found.input.is_certain)
    }

    fn add_dropped(&mut self, turn: &Turn, dropped: Dropped) {
        let error = match dropped {
            Dropped::Cut => return,
            Dropped::TooLarge(error) if turn.has_plain_values => {
                self.is_largest_too_large = true;
                self.overruns += 1;
                error
            }
            Dropped::TooLarge(error) | Dropped::Failed(error) => {
                self.tally.failed_runs += 1;
                error
            }
        };
        self.first_drop.get_or_insert(error);
    }

    fn add_trial(&mut self, turn: &Turn, Trial { mut input, reply, finding }: Trial<Form>) {
        self.tally.first.get_or_insert_with(|| input.clone());
        self.largest_judged += usize::from(turn.is_largest);
        let (reply, finding) = match reply {
            Reply::Answered(_) | Reply::Missing(_) if !self.reach.includes(input.extent) => {
                input.case.answer = None;
                (Reply::NotAsked, without_comparing(finding))
            }
            reply => (reply, finding),
        };
        let is_compared = matches!(reply, Reply::NotNeeded | Reply::Answered(_));
        let counts = is_compared || matches!(reply, Reply::NoReference);
        match (reply, finding.outcome()) {
            (Reply::Answered(time), _) => {
                self.reach.add_quick(input.extent, time);
                input.case.answer.iter().for_each(|answer| drop(self.answers.add(answer)));
            }
            (Reply::Missing(missing), Some(outcome)) => {
                let found =
                    Found { input: input.clone(), outcome: outcome.clone(), is_verified: false };
                if !self.add_miss(found, missing) {
                    return;
                }
            }
            _ => {}
        }
        match finding {
            Finding::Passed(outcome, search) => {
                let is_sanitized = self.sanitizes(turn);
                self.tally.add_passed(&input, &outcome.run.measured, counts, is_sanitized);
                match search.filter(|_| is_sanitized) {
                    Some(Search::Faults(faults)) => self.add_faults(
                        Found { input, outcome, is_verified: false },
                        &faults,
                        is_compared,
                    ),
                    Some(Search::Incomplete(reason)) => {
                        self.sanitizer_gap =
                            self.sanitizer_gap.take().into_iter().chain([reason]).min();
                    }
                    Some(Search::Clean(_)) | None => {}
                }
            }
            Finding::Failed { outcome, is_verified } => {
                self.offer(Ending::Failed(Found { input, outcome, is_verified }, None))
            }
            Finding::Disputed(outcome, distrust) => {
                self.disputes += 1;
                self.offer(Ending::Disputed(
                    Found { input, outcome, is_verified: false },
                    distrust,
                ));
            }
            Finding::CheckerFailed(error) => self.offer(Ending::CheckerFailed(input, error)),
        }
    }

    /// Says whether the attempt's run on that input still counts.
    fn add_miss(&mut self, found: Found<Form>, missing: Missing) -> bool {
        let is_too_large = matches!(missing, Missing::TooLarge(_));
        if is_too_large {
            self.overruns += 1;
            self.reach.add_too_large(found.input.extent);
        }
        // On a leaned input, the reference may count on a promise of the statement that has been broken.
        if is_too_large || !found.input.is_certain {
            self.first_miss.get_or_insert(Ending::Unanswered(found, missing));
        } else {
            self.offer(Ending::Unanswered(found, missing));
        }
        is_too_large
    }

    /// Undefined behaviour is a failure unless the output was seen to be right. An overflow that has left
    /// other outputs right is taken to be meant, as in a hash.
    fn add_faults(&mut self, mut found: Found<Form>, faults: &[Fault], is_compared: bool) {
        let mut identities = faults.iter().map(Fault::identity);
        if is_compared {
            self.harmless_faults.extend(identities.clone());
        }
        let is_failure = |fault: &FaultIdentity| {
            let is_meant =
                fault.kind == FaultKind::SignedOverflow && self.harmless_faults.contains(fault);
            !is_compared && fault.kind.is_undefined() && !is_meant
        };
        match identities.find(is_failure) {
            Some(fault) => {
                found.outcome.verdict = Verdict::RuntimeError;
                self.offer(Ending::Failed(found, Some(fault)));
            }
            None => {
                self.lucky_runs += 1;
                self.offer(Ending::Lucky(found, faults[0].identity()));
            }
        }
    }

    /// Keeps the ending that matters more. Of two alike, a certain input wins, and then a smaller one.
    fn offer(&mut self, ending: Ending<Form>) {
        let key = |ending: &Ending<Form>| {
            let (rank, fault, input) = match ending {
                Ending::Lucky(found, fault) => (2, Some(fault.kind), &found.input),
                Ending::Disputed(found, _) => (1, None, &found.input),
                Ending::Failed(found, _) | Ending::Unanswered(found, _) => (0, None, &found.input),
                Ending::CheckerFailed(input, _) => (0, None, input),
            };
            (rank, fault, !input.is_certain, input.size)
        };
        if self.ending.as_ref().is_none_or(|old| key(&ending) < key(old)) {
            self.ending = Some(ending);
        }
    }

    /// Says what a search with no failure has left out.
    pub fn caveats(&self, has_largest: bool) -> Vec<Caveat> {
        let has_had_every_kind = !has_largest || self.round.is_some_and(|round| !round.is_first);
        let shortage = match self.tally.is_stale() && has_had_every_kind {
            _ if self.tally.compared >= ENOUGH_INPUTS => None,
            true => (self.tally.uncompared > 0).then_some(Shortage::SlowReference),
            false if self.tally.uncompared > self.tally.compared => Some(Shortage::SlowReference),
            false => Some(Shortage::Time),
        };
        let largest = match self.is_largest_too_large {
            true => Some(Caveat::LargestTooLarge),
            false => (has_largest && self.largest_judged == 0 && !has_had_every_kind)
                .then_some(Caveat::NoTimeForLargest),
        };
        shortage.map(Caveat::FewInputs).into_iter().chain(largest).collect()
    }
}

/// Gives what the trial would have found with no answer.
fn without_comparing(finding: Finding) -> Finding {
    let passed = |outcome: Outcome| Finding::Passed(outcome.taken_as_passed(), None);
    match finding {
        Finding::Failed { outcome, .. } if outcome.has_wrong_output() => passed(outcome),
        Finding::Disputed(outcome, _) => passed(outcome),
        other => other,
    }
}

#[cfg(test)]
mod tests;
