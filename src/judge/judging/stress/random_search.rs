//! Tests the attempt on one random input after another.

use super::input::{FailingInput, HelperFailure, Input};
use super::input_source::InputSource;
use super::plan::Plan;
use super::search::{Search, Step, Stop, Turns, run_search};
use super::tally::Tally;
use crate::error::{Error, Result, fail};
use crate::judging::check::Check;
use crate::judging::explain::faults;
use crate::judging::print;
use crate::judging::run::sanitized::{self, RUN_TIME, Reason};
use crate::judging::run::{Attempt, Tester};
use crate::judging::values::{Caveat, Conclusion, Outcome};
use crate::parallel::lock;
use crate::terminal::plural;
use crate::toolchain::FaultKind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// With no `--seconds`, a search goes on for up to this long to take its source's first turns.
const LONGEST_DEFAULT_TIME: Duration = Duration::from_secs(10);
/// After a failure on an input that is in doubt, one that is not is looked for this long.
const TIME_AFTER_DOUBT: Duration = Duration::from_secs(5);

/// A sanitized program starts slowly. So after this many turns, only one in `SANITIZED_SHARE` runs it.
const ALL_SANITIZED_TURNS: u64 = 120;
const SANITIZED_SHARE: u64 = 7;

struct RandomTurns<'a, S: InputSource> {
    source: &'a S,
    is_timed_by_user: bool,
    started: Instant,
    turns_begun: AtomicU64,
    tally: Mutex<Tally>,
    lucky: Mutex<Option<Lucky<S::Form>>>,
    doubted: Mutex<Option<Doubted<S::Form>>>,
}

/// The plain build passed this input, and the sanitized one found a fault.
struct Lucky<Form> {
    kind: FaultKind,
    found: Box<FailingInput<Form>>,
}

/// The attempt failed on an input that the problem may not allow.
struct Doubted<Form> {
    turn: u64,
    found_at: Duration,
    found: Box<FailingInput<Form>>,
}

pub fn at_random<S: InputSource>(
    attempt: &Attempt,
    source: &S,
    plan: &Plan,
) -> Result<Search<S::Form>> {
    print::lines(&[format!("seed {}", plan.seed)])?;
    let turns = RandomTurns {
        source,
        is_timed_by_user: plan.time.is_some(),
        started: Instant::now(),
        turns_begun: AtomicU64::new(0),
        tally: Mutex::default(),
        lucky: Mutex::default(),
        doubted: Mutex::default(),
    };
    let time = plan.time.or(Some(DEFAULT_TIME));
    match run_search(attempt, &turns, source.workers(), time, || Ok(turns.so_far()))? {
        Search::Passed(passed) => turns.without_sure_failure(attempt, passed),
        search => Ok(search),
    }
}

impl<S: InputSource> RandomTurns<'_, S> {
    fn without_sure_failure(
        &self,
        attempt: &Attempt,
        mut passed: Conclusion,
    ) -> Result<Search<S::Form>> {
        if let Some(Doubted { turn, found, .. }) = lock(&self.doubted).take() {
            return Ok(Search::Stopped { turn, stop: Stop::Failed(found) });
        }
        let mut tally = lock(&self.tally);
        if let Some(failure) = tally.too_slow_on_most() {
            return Ok(Search::Stopped { turn: 0, stop: Stop::HelperFailed(failure) });
        }
        if tally.count == 0 {
            return fail(
                "every input was too large for the reference, so nothing was compared.\nLet the generator print small inputs too, or give more --seconds.",
            );
        }
        if self.source.caveats(false).contains(&Caveat::NotCompared) {
            passed = Conclusion::new(
                None,
                format!("No crash on {}", plural(tally.count, "random input")),
            );
        }
        print::lines(&tally.what_was_tried())?;
        let trouble = attempt.observed.sanitizer_trouble.get().cloned();
        let hints = Vec::from_iter(
            trouble.map(|trouble| faults::incomplete(&Reason::Unavailable(trouble))),
        );
        print::hints(&hints)?;
        let passed = passed.with_first_of(&hints);
        let passed =
            passed.with((tally.left_out > 0).then_some(Caveat::SlowReference(tally.left_out)));
        Ok(match lock(&self.lucky).take() {
            Some(Lucky { found, .. }) => Search::Lucky { passed, found },
            None => Search::Passed(passed),
        })
    }

    /// Tests the attempt on the input, and drops an answer that turns out to be unsound.
    fn judge(&self, tester: &mut Tester, input: &mut Input<S::Form>) -> Result<Outcome> {
        if self.source.is_output_judged(input) {
            let outcome = tester.test(&input.case)?;
            if !outcome.has_wrong_output() || self.source.trusts_answer(input) {
                return Ok(outcome);
            }
            input.case.answer = None;
        }
        // An input that is too large for the reference may be too large for a checker too.
        Tester::new(&tester.attempt.with_any_output())?.test(&input.case)
    }

    /// Runs the sanitized build, and keeps the input if it shows the gravest fault, or is the smallest
    /// that does.
    fn look_for_luck(&self, tester: &mut Tester, input: Input<S::Form>, outcome: Outcome) {
        let Tester { attempt, runner } = tester;
        let sanitized::Search::Faults(faults) =
            attempt.search_for_faults(runner, &input.case, outcome.verdict, RUN_TIME)
        else {
            return;
        };
        let kind = faults[0].report.kind.rank();
        let mut lucky = lock(&self.lucky);
        let is_better =
            |old: &Lucky<S::Form>| (kind, input.size) < (old.kind, old.found.input.size);
        if lucky.as_ref().is_none_or(is_better) && self.source.doubt(&input).is_none() {
            *lucky = Some(Lucky { kind, found: FailingInput { input, outcome }.into() });
        }
    }
}

impl<S: InputSource> Turns for RandomTurns<'_, S> {
    type Form = S::Form;

    fn take(
        &self,
        turn: u64,
        tester: &mut Tester,
        is_decided: &AtomicBool,
    ) -> Result<Step<S::Form>> {
        self.turns_begun.fetch_add(1, Relaxed);
        let Some(mut input) = self.source.draw(turn, &mut tester.runner)? else {
            return Ok(Step::Continue);
        };
        let has_doubted = lock(&self.doubted).is_some();
        if has_doubted && self.source.doubt(&input).is_some() {
            return Ok(Step::Continue);
        }
        if let Err(error) = self.source.answer(&mut tester.runner, &mut input) {
            let is_timeout = matches!(error, Error::Timeout(_));
            let failure = HelperFailure { case: input.case, error }.into();
            let failure = if is_timeout {
                lock(&self.tally).leave_out(failure, self.started.elapsed())
            } else {
                Some(failure)
            };
            return Ok(failure
                .map_or(Step::Continue, |failure| Step::Stopped(Stop::HelperFailed(failure))));
        }
        let outcome = match self.judge(tester, &mut input) {
            Err(error) if matches!(*tester.attempt.check, Check::Checker(_)) => {
                return Ok(Step::Stopped(Stop::HelperFailed(
                    HelperFailure { case: input.case, error }.into(),
                )));
            }
            outcome => outcome?,
        };
        if !outcome.passed() {
            let is_doubted = self.source.doubt(&input).is_some();
            let found = FailingInput { input, outcome }.into();
            if !is_doubted {
                return Ok(Step::Stopped(Stop::Failed(found)));
            }
            lock(&self.doubted).get_or_insert(Doubted {
                turn,
                found_at: self.started.elapsed(),
                found,
            });
            return Ok(Step::Continue);
        }
        let is_compared = self.source.is_output_judged(&input);
        let (digest, describe) = (input.case.input.digest()?, || self.source.describe(&input));
        lock(&self.tally).add(&input, digest, &outcome.run.measured, is_compared, describe);
        if (turn < ALL_SANITIZED_TURNS || turn % SANITIZED_SHARE == 0) && !is_decided.load(Relaxed)
        {
            self.look_for_luck(tester, input, outcome);
        }
        Ok(Step::Continue)
    }

    fn time_limit(&self, asked: Duration) -> Duration {
        let turns_begun = self.turns_begun.load(Relaxed);
        // The first input may be too large to compare, and the second is the smallest.
        if turns_begun < self.source.least_turns().min(2) {
            return Duration::MAX;
        }
        let needs_more_turns = !self.is_timed_by_user && turns_begun < self.source.least_turns();
        let time = if needs_more_turns { LONGEST_DEFAULT_TIME } else { asked }
            + lock(&self.tally).restarted_at;
        lock(&self.doubted).as_ref().map_or(time, |doubted| {
            time.min(LONGEST_DEFAULT_TIME.max(doubted.found_at + TIME_AFTER_DOUBT))
        })
    }

    fn so_far(&self) -> String {
        let tally = lock(&self.tally);
        format!(
            "{} passed{}",
            plural(tally.count, "random input"),
            self.source.tally(tally.total_size)
        )
    }
}
