//! Shrinks, saves and reports the input on which a search has ended.

use super::input::{Found, Input};
use super::input_source::{InputSource, Review};
use super::options::Saving;
use super::report::FailureReport;
use super::save::ToSave;
use super::shrinker::{Best, Shrinker};
use crate::error::{Error, Result};
use crate::judging::explain::{self, faults, hints};
use crate::judging::problem::Problem;
use crate::judging::run::reference::{Answer, Distrust, Missing};
use crate::judging::run::sanitized::{Fault, FaultIdentity, RUN_TIME, Search};
use crate::judging::run::{Programs, Reference};
use crate::judging::values::{Case, Caveat, Conclusion, Failure, Hint, Origin, Verdict};
use crate::judging::{print, snippet};
use crate::runner::run::Runner;
use crate::terminal::escape;
use crate::terminal::progress::status;
use std::time::Duration;

const STOPPED_EARLY: &str = "\nStopped early: this is the smallest failing input so far.";
const ONLY_LARGE: &str = "The generator printed only large inputs. For a small one, make its sizes small, such as n from 1 to 10.";
const OUT_OF_TIME: &str = "The time for this ran out, so a smaller one may exist.";
const BORDERLINE: &str = "It only just exceeds the limit, so it may not fail every time.";
const NO_ANSWER: &str = "it has no answer that can be trusted";

pub struct Reporter<'a, S> {
    pub programs: &'a Programs,
    pub problem: &'a Problem,
    pub source: &'a S,
    pub saving: &'a Saving,
    pub review: Review,
    pub others_passed: bool,
    pub reference_time: Option<Duration>,
}

impl<'a, S: InputSource> Reporter<'a, S> {
    pub fn new(
        programs: &'a Programs,
        problem: &'a Problem,
        source: &'a S,
        saving: &'a Saving,
    ) -> Self {
        Reporter {
            programs,
            problem,
            source,
            saving,
            review: Review::default(),
            others_passed: true,
            reference_time: None,
        }
    }

    /// A `fault` is given if that is all that is wrong.
    pub fn failure(
        &self,
        found: Found<S::Form>,
        fault: Option<FaultIdentity>,
    ) -> Result<Conclusion> {
        let (report, first) = (FailureReport::shown_on_interrupt(self.saving), found.clone());
        let prepare = |best: &Best<S::Form>, mut lines: Vec<String>| -> Result<Conclusion> {
            let Found { input, outcome, .. } = &best.smallest;
            let failure = self.as_failure(&best.smallest);
            lines.extend(print::failure::lines(
                &failure,
                &explain::details(&self.programs.attempt, self.problem, &failure)?,
            ));
            let conclusion =
                Conclusion::new(outcome.verdict, format!("on {}", self.source.describe(input)))
                    .with(self.review.caveats.clone())
                    .with(best.certain.is_none().then_some(Caveat::Leaned));
            report.set(lines, self.to_save(best, &first), Some(conclusion.clone()));
            Ok(conclusion)
        };
        status("Making the failing input smaller; Ctrl-C keeps the best so far");
        // No program can be run after an interrupt, so a report is kept ready.
        let on_smaller = |best: &Best<S::Form>| drop(prepare(best, vec![STOPPED_EARLY.into()]));
        let mut shrinker =
            Shrinker::new(self.programs, found, fault, self.reference_time, &on_smaller)?;
        self.source.shrink(&mut shrinker);
        let mut remarks = self.how_shrinking_went(&first.input, &shrinker);
        let mut best = shrinker.best;
        remarks.extend(self.verify_answers(&mut best)?);
        let conclusion = prepare(&best, remarks)?;
        report.show_failure()?;
        let hints = hints::of_failure(
            &self.programs.attempt,
            self.problem,
            &self.as_failure(&best.smallest),
        )?;
        print::hints(&hints)?;
        report.show_where_saved()?;
        Ok(conclusion.with_first_of(&hints))
    }

    /// Shows a fault that left the verdict alone, on the smallest input that has it.
    pub fn luck(
        &self,
        passed: Conclusion,
        found: Found<S::Form>,
        fault: FaultIdentity,
    ) -> Result<Conclusion> {
        let (attempt, first) = (&self.programs.attempt, found.clone());
        status("Looking for a smaller input with that fault");
        let mut shrinker =
            Shrinker::new(self.programs, found, Some(fault), self.reference_time, &|_| {})?;
        self.source.shrink(&mut shrinker);
        let mut best = shrinker.best;
        let remarks = self.verify_answers(&mut best)?;
        // The luck may have run out on the way to a smaller input.
        for found in best
            .certain
            .iter()
            .chain([&best.smallest])
            .filter(|found| found.input.case.answer.is_some())
        {
            let outcome = attempt.test(&mut Runner::new()?, attempt.limits, &found.input.case)?;
            if !outcome.passed() {
                return self.failure(Found { outcome, ..found.clone() }, None);
            }
        }
        let shown = &best.smallest.input.case;
        let hint = |fault: &Fault| Some(faults::hint(attempt.program.built()?, fault, false));
        let hints: Vec<Hint> =
            faults::ranked(self.faults_on(shown)?).iter().filter_map(hint).collect();
        let passed =
            passed.with_first_of(&hints).with(best.certain.is_none().then_some(Caveat::Leaned));
        print::hints(&hints)?;
        self.show(
            [print::failure::input(shown), remarks].concat(),
            self.to_save(&best, &first),
            Some(passed.clone()),
        )?;
        Ok(passed)
    }

    /// The outputs differ, and nobody can be blamed but the reference.
    pub fn dispute(
        &self,
        reference: &Reference,
        found: Found<S::Form>,
        distrust: &Distrust,
    ) -> Result<Conclusion> {
        let (case, outcome) = (&found.input.case, &found.outcome);
        self.check_input_is_readable(&found, distrust)?;
        let mut lines = snippet::whole_or_start("Your output:", &outcome.output);
        lines.extend(snippet::whole_or_start(
            "The reference's output:",
            &case.answer.clone().unwrap_or_default(),
        ));
        self.helper_failure(
            Case { answer: None, ..case.clone() },
            lines,
            reference.complaint(distrust, case),
        )
    }

    pub fn unanswered(&self, found: Found<S::Form>, missing: Missing) -> Result<Conclusion> {
        let error = match missing {
            Missing::TooLarge(error) => error
                .with_line("No input was small enough for it. Make the generator's sizes smaller."),
            Missing::Crashed(error) => {
                self.blame_generator_if_attempt_is_stuck(&found, &error)?;
                error
            }
        };
        self.helper_failure(Case { answer: None, ..found.input.case }, Vec::new(), error)
    }

    pub fn checker_failure(&self, mut input: Input<S::Form>, error: Error) -> Result<Conclusion> {
        if let Some(reference) = &self.programs.reference {
            let answer = reference.verify(&mut Runner::new()?, &input.case);
            input.case.answer.take_if(|_| !matches!(answer, Ok(Answer::Verified(_))));
        }
        self.helper_failure(input.case, Vec::new(), error)
    }

    /// The user needs the input to find out why the helper failed on it.
    fn helper_failure(
        &self,
        case: Case,
        more_lines: Vec<String>,
        error: Error,
    ) -> Result<Conclusion> {
        let lines = [vec![String::new()], print::failure::input(&case), more_lines].concat();
        let _ = self.show(
            lines,
            ToSave { shown: case, certain: None, first: None, unfit: Some(NO_ANSWER) },
            None,
        );
        Err(error)
    }

    fn show(
        &self,
        lines: Vec<String>,
        to_save: ToSave,
        conclusion: Option<Conclusion>,
    ) -> Result<()> {
        let report = FailureReport::shown_on_interrupt(self.saving);
        report.set(lines, to_save, conclusion);
        report.show_failure()?;
        report.show_where_saved()
    }

    fn as_failure<'b>(&self, found: &'b Found<S::Form>) -> Failure<'b> {
        let origin = Origin::Stress { others_passed: self.others_passed };
        Failure { case: &found.input.case, outcome: &found.outcome, origin }
    }

    fn how_shrinking_went(
        &self,
        first: &Input<S::Form>,
        shrinker: &Shrinker<S::Form>,
    ) -> Vec<String> {
        let smallest = &shrinker.best.smallest.input;
        let (first, size) = (self.source.describe(first), self.source.describe(smallest));
        let mut remarks = vec![if size != first && smallest.is_shrunk {
            format!("Your program failed on {first}, which was shrunk to {size}.")
        } else if size == first && shrinker.is_size_fixed {
            format!("Your program fails on {size}. That size did not fall with shrinking.")
        } else {
            format!(
                "Your program fails on {size}. It is the smallest of the failing inputs that were tried."
            )
        }];
        remarks.extend(shrinker.is_size_fixed.then(|| ONLY_LARGE.into()));
        remarks.extend(shrinker.reruns.is_spent().then(|| OUT_OF_TIME.into()));
        remarks.extend(shrinker.is_borderline.then(|| BORDERLINE.into()));
        remarks.extend(self.review.remarks.iter().cloned());
        remarks
    }

    fn to_save(&self, best: &Best<S::Form>, first: &Found<S::Form>) -> ToSave {
        let case_of = |found: &Found<S::Form>| {
            let is_trusted = found.is_verified || self.programs.reference.is_none();
            Case {
                answer: found.input.case.answer.clone().filter(|_| is_trusted),
                ..found.input.case.clone()
            }
        };
        // Without its answer, a wrong output would pass the next test.
        let lacks_answer = |found: &Found<S::Form>| {
            found.outcome.has_wrong_output()
                && found.input.case.answer.is_some()
                && case_of(found).answer.is_none()
        };
        ToSave {
            shown: case_of(&best.smallest),
            certain: best
                .certain
                .as_ref()
                .map(|found| (case_of(found), self.source.describe(&found.input))),
            first: Some(case_of(first)),
            unfit: best.certain.as_ref().is_some_and(lacks_answer).then_some(NO_ANSWER),
        }
    }

    /// Gives each input that is to be saved a verified answer, or else none. Says why the first has none.
    fn verify_answers(&self, best: &mut Best<S::Form>) -> Result<Vec<String>> {
        let Some(reference) = &self.programs.reference else { return Ok(Vec::new()) };
        let (runner, mut reasons) = (&mut Runner::new()?, Vec::new());
        for found in
            best.certain.iter_mut().chain([&mut best.smallest]).filter(|found| !found.is_verified)
        {
            let answer = reference.answer(runner, &found.input.case, self.reference_time)?;
            match &answer {
                Answer::Verified(_) => {}
                Answer::Unverified(distrust) => {
                    self.check_input_is_readable(found, distrust)?;
                    reasons.push(escape(
                        reference
                            .complaint(distrust, &found.input.case)
                            .message()
                            .lines()
                            .next()
                            .unwrap_or_default(),
                    ));
                }
                Answer::Missing(Missing::Crashed(_)) => {
                    reasons.push("the reference fails on this input".into())
                }
                Answer::Missing(Missing::TooLarge(_)) => {
                    reasons.push("this input is too large for the reference".into())
                }
            }
            if let Answer::Verified(answer) = answer {
                (found.input.case.answer, found.is_verified) = (Some(answer), true);
            } else if !found.outcome.has_wrong_output() {
                found.input.case.answer = None;
            }
        }
        Ok(Vec::from_iter(
            reasons.first().map(|reason| format!("No answer is saved, since {reason}.")),
        ))
    }

    fn faults_on(&self, case: &Case) -> Result<Vec<Fault>> {
        Ok(
            match self.programs.attempt.search_for_faults(
                &mut Runner::new()?,
                case,
                Verdict::Accepted,
                RUN_TIME,
            ) {
                Search::Faults(faults) => faults,
                Search::Clean(_) | Search::Incomplete(_) => Vec::new(),
            },
        )
    }

    fn check_input_is_readable(&self, found: &Found<S::Form>, distrust: &Distrust) -> Result<()> {
        match (&self.programs.reference, distrust) {
            (Some(reference), Distrust::Fault(fault)) if fault.is_failed_read() => self
                .blame_generator_if_attempt_is_stuck(
                    found,
                    &reference.complaint(distrust, &found.input.case),
                ),
            _ => Ok(()),
        }
    }

    /// The reference did not get through the input, as `complaint` says. If the attempt does not either,
    /// the input itself is the likely cause, and is not worth keeping.
    fn blame_generator_if_attempt_is_stuck(
        &self,
        found: &Found<S::Form>,
        complaint: &Error,
    ) -> Result<()> {
        let case = &found.input.case;
        let is_stuck = !found.outcome.run.succeeded()
            || self.faults_on(case)?.iter().any(Fault::is_failed_read);
        let Some(generator) = self.programs.generator.as_ref().filter(|_| is_stuck) else {
            return Ok(());
        };
        print::lines(&[vec![String::new()], print::failure::input(case)].concat())?;
        Err(Error::Message(format!(
            "neither your program nor the reference gets through this input from {}.\n\
             Check that the generator prints what the statement describes.\nHere, {}",
            generator.title,
            complaint.message()
        )))
    }
}
