//! Tests the attempt on one random input after another, and counts the different ones that pass.

use super::HelperFailure;
use super::search::{Search, Step, Stop, Turns, run_search};
use super::{Found, InputSource, Plan};
use crate::error::Result;
use crate::judging::attempt::Attempt;
use crate::judging::check::Check;
use crate::judging::tester::Tester;
use crate::parallel::lock;
use crate::report::{plural, say};
use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// The judge must stay small. Past so many different inputs, only repeats of these are noticed.
const MOST_REMEMBERED: usize = 200_000;

struct RandomTurns<'a, S> {
    source: &'a S,
    passed: Mutex<Passed>,
}

#[derive(Default)]
struct Passed {
    digests: HashSet<u64>,
    count: u64,
    total_size: u64,
}

pub fn at_random<S: InputSource>(
    attempt: &Attempt,
    source: &S,
    plan: &Plan,
) -> Result<Search<S::Form>> {
    say(format!("seed {}", plan.seed))?;
    let turns = RandomTurns { source, passed: Mutex::default() };
    run_search(attempt, &turns, source.workers(), plan.time.or(Some(DEFAULT_TIME)), || {
        Ok(turns.so_far())
    })
}

impl<S> RandomTurns<'_, S> {
    fn passed(&self) -> MutexGuard<'_, Passed> {
        lock(&self.passed)
    }
}

impl<S: InputSource> Turns for RandomTurns<'_, S> {
    type Form = S::Form;

    fn take(&self, turn: u64, tester: &mut Tester, _: &AtomicBool) -> Result<Step<S::Form>> {
        let mut input = self.source.draw(turn, &mut tester.runner)?;
        if let Err(error) = self.source.answer(&mut tester.runner, &mut input.case) {
            return Ok(Step::Stopped(Stop::HelperFailed(
                HelperFailure { case: input.case, error }.into(),
            )));
        }
        let outcome = match tester.test(&input.case) {
            Err(error) if matches!(*tester.attempt.check, Check::Checker(_)) => {
                return Ok(Step::Stopped(Stop::HelperFailed(
                    HelperFailure { case: input.case, error }.into(),
                )));
            }
            outcome => outcome?,
        };
        if !outcome.passed() {
            return Ok(Step::Stopped(Stop::Failed(Found { input, outcome }.into())));
        }
        let digest = input.case.input.digest()?;
        let mut passed = self.passed();
        if !passed.digests.contains(&digest) {
            passed.count += 1;
            passed.total_size += input.size[0];
            if passed.digests.len() < MOST_REMEMBERED {
                passed.digests.insert(digest);
            }
        }
        Ok(Step::Passed)
    }

    fn so_far(&self) -> String {
        let passed = self.passed();
        format!(
            "{} passed{}",
            plural(passed.count, "random input"),
            self.source.tally(passed.total_size)
        )
    }
}
