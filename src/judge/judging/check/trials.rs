//! Decides how far a checker can be trusted, by what it made of right outputs and of wrong ones.

use super::wording::Wording;
use super::wrong_outputs::WrongOutput;
use crate::judging::values::Caveat;
use std::collections::{BTreeMap, BTreeSet};

/// A small case may really accept any output, so the checker is tried on up to this many.
const MOST_TRIED_CASES: usize = 3;
/// A checker may word each output in its own way, and the judge must stay small.
const MOST_WORDINGS: usize = 20;

/// This is what the checker did with an output that we made wrong on purpose.
pub enum Reply {
    /// It exited with 0, whatever it printed.
    Accepts(Wording),
    Rejects,
    Fails,
}

pub enum Trust {
    Full,
    Partial(Caveat),
    NeverRejects,
    /// It exited with 0 on this case, but printed what it prints for a wrong output.
    PrintsItsVerdict {
        case: String,
        message: String,
    },
}

#[derive(Default)]
pub struct Trials {
    cases: usize,
    accepts_any: bool,
    accepts_nonsense: bool,
    rejects_empty_output: bool,
    /// It rejected an output that has the answer's shape. That may only have been out of range.
    rejects_wrong_words: bool,
    /// It printed these when it exited with 0 on the expected answers, and on the wrong outputs.
    of_answers: BTreeSet<Wording>,
    of_wrong_outputs: Vec<Wording>,
    /// It printed these for the attempt's outputs, and something else for their answers. Each has the name
    /// of its first case, and the whole message.
    unlike_answers: BTreeMap<Wording, (String, String)>,
}

impl Trials {
    pub fn are_too_few(&self) -> bool {
        !self.rejects_wrong_words && self.cases < MOST_TRIED_CASES
    }

    /// Takes what it printed for an output of the attempt's that it accepted, and for that case's answer.
    /// Says whether that may be a verdict, which only further wrong outputs would show.
    pub fn add_accepted(
        &mut self,
        case: &str,
        of_answer: Option<Wording>,
        wording: Wording,
        message: &str,
    ) -> bool {
        let Some(of_answer) = of_answer else { return false };
        let has_new_words = self.unlike_answers.keys().all(|old| old.words != wording.words);
        let is_kept =
            of_answer != wording && (has_new_words || self.unlike_answers.len() < MOST_WORDINGS);
        if is_kept {
            self.unlike_answers.entry(wording).or_insert((case.into(), message.into()));
        }
        if self.of_answers.len() < MOST_WORDINGS {
            self.of_answers.insert(of_answer);
        }
        is_kept && has_new_words && self.cases < MOST_WORDINGS
    }

    pub fn add_reply(&mut self, kind: WrongOutput, reply: Reply) {
        match reply {
            Reply::Fails => {}
            Reply::Rejects if kind == WrongOutput::Nothing => self.rejects_empty_output = true,
            Reply::Rejects => self.rejects_wrong_words = true,
            Reply::Accepts(wording) => {
                self.accepts_any |= kind != WrongOutput::NearMiss;
                self.accepts_nonsense |= kind == WrongOutput::Nonsense;
                self.of_wrong_outputs.push(wording);
            }
        }
    }

    pub fn end_case(&mut self) {
        self.cases += 1;
    }

    pub fn trust(&self) -> Trust {
        let has_other_words =
            |wording: &Wording| self.of_answers.iter().all(|right| right.words != wording.words);
        let is_verdict = |wording: &Wording| {
            let wrong = self.of_wrong_outputs.iter();
            // A number that two different outputs get does not describe either.
            let is_score = !self.of_answers.contains(wording)
                && wrong.clone().filter(|wrong| *wrong == wording).count() > 1;
            is_score
                || (has_other_words(wording)
                    && wrong.clone().any(|wrong| wrong.words == wording.words))
        };
        let first_that = |is_wanted: &dyn Fn(&Wording) -> bool| {
            self.unlike_answers
                .iter()
                .find(|(wording, _)| is_wanted(wording))
                .map(|(_, said)| said.clone())
        };
        match (first_that(&is_verdict), self.trust_in_exit_codes(), first_that(&has_other_words)) {
            (Some((case, message)), ..) => Trust::PrintsItsVerdict { case, message },
            (None, Trust::Full, Some((_, message))) => {
                Trust::Partial(Caveat::CheckerSaidOtherwise(message))
            }
            (None, trust, _) => trust,
        }
    }

    fn trust_in_exit_codes(&self) -> Trust {
        match *self {
            Trials { cases: 0, .. }
            | Trials { rejects_wrong_words: true, .. }
            | Trials { rejects_empty_output: true, accepts_nonsense: false, .. } => Trust::Full,
            Trials { rejects_empty_output: true, .. } => {
                Trust::Partial(Caveat::CheckerAcceptsNonsense)
            }
            Trials { accepts_any: false, .. } => Trust::Partial(Caveat::CheckerOnlyCrashes),
            Trials { accepts_any: true, .. } => Trust::NeverRejects,
        }
    }
}
