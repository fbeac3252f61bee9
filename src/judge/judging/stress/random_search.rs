//! Tests the attempt on one random input after another, and counts the different ones that pass.

use super::input::{FailingInput, HelperFailure};
use super::input_source::InputSource;
use super::plan::Plan;
use super::search::{Search, Step, Stop, Turns, run_search};
use crate::error::{Error, Result};
use crate::judging::check::Check;
use crate::judging::print;
use crate::judging::print::rows::{in_mib, in_milliseconds};
use crate::judging::run::{Attempt, Tester};
use crate::judging::values::{Caveat, Conclusion};
use crate::parallel::lock;
use crate::terminal::plural;
use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// The judge must stay small. Past so many different inputs, only repeats of these are noticed.
const MOST_REMEMBERED: usize = 200_000;

/// The reference must be too slow on this many inputs before that ends a search early.
const FEW_TIMEOUTS: u64 = 3;

struct RandomTurns<'a, S> {
    source: &'a S,
    started: Instant,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    digests: HashSet<u64>,
    count: u64,
    total_size: u64,
    /// This counts repeated inputs too.
    runs: u64,
    most_cpu: Duration,
    most_memory: u64,
    /// The reference ran out of time on this many inputs.
    left_out: u64,
    first_left_out: Option<Box<HelperFailure>>,
    /// The search goes on for its whole time after this, so that waiting does not use it up.
    restarted_at: Duration,
}

pub fn at_random<S: InputSource>(
    attempt: &Attempt,
    source: &S,
    plan: &Plan,
) -> Result<Search<S::Form>> {
    print::lines(&[format!("seed {}", plan.seed)])?;
    let turns = RandomTurns { source, started: Instant::now(), tally: Mutex::default() };
    let time = plan.time.or(Some(DEFAULT_TIME));
    let search = run_search(attempt, &turns, source.workers(), time, || Ok(turns.so_far()))?;
    let Search::Passed(mut passed) = search else { return Ok(search) };
    let mut tally = turns.tally();
    if let Some(stop) = tally.too_slow_on_most() {
        return Ok(Search::Stopped { turn: 0, stop });
    }
    if source.caveats(false).contains(&Caveat::NotCompared) {
        passed =
            Conclusion::new(None, format!("No crash on {}", plural(tally.count, "random input")));
    }
    let (time, memory) = (in_milliseconds(tally.most_cpu), in_mib(tally.most_memory));
    print::lines(&[format!(
        "Your program took at most {time} ms and {memory:.1} MiB on one input."
    )])?;
    Ok(Search::Passed(
        passed.with((tally.left_out > 0).then_some(Caveat::SlowReference(tally.left_out))),
    ))
}

impl Tally {
    fn leave_out<Form>(&mut self, failure: Box<HelperFailure>, now: Duration) -> Step<Form> {
        self.left_out += 1;
        self.first_left_out.get_or_insert(failure);
        if self.left_out < FEW_TIMEOUTS {
            self.restarted_at = now;
            return Step::Continue;
        }
        self.too_slow_on_most().map_or(Step::Continue, Step::Stopped)
    }

    fn too_slow_on_most<Form>(&mut self) -> Option<Stop<Form>> {
        let HelperFailure { case, error } =
            *self.first_left_out.take_if(|_| self.left_out > self.runs)?;
        let error =
            error.with_line("It was too slow on most inputs. Make the generator's sizes smaller.");
        Some(Stop::HelperFailed(HelperFailure { case, error }.into()))
    }
}

impl<S> RandomTurns<'_, S> {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        lock(&self.tally)
    }
}

impl<S: InputSource> Turns for RandomTurns<'_, S> {
    type Form = S::Form;

    fn take(&self, turn: u64, tester: &mut Tester, _: &AtomicBool) -> Result<Step<S::Form>> {
        let mut input = self.source.draw(turn, &mut tester.runner)?;
        if let Err(error) = self.source.answer(&mut tester.runner, &mut input.case) {
            let is_timeout = matches!(error, Error::Timeout(_));
            let failure = HelperFailure { case: input.case, error }.into();
            return Ok(if is_timeout {
                self.tally().leave_out(failure, self.started.elapsed())
            } else {
                Step::Stopped(Stop::HelperFailed(failure))
            });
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
            return Ok(Step::Stopped(Stop::Failed(FailingInput { input, outcome }.into())));
        }
        let digest = input.case.input.digest()?;
        let mut tally = self.tally();
        tally.runs += 1;
        tally.most_cpu = tally.most_cpu.max(outcome.run.measured.cpu);
        tally.most_memory = tally.most_memory.max(outcome.run.measured.memory);
        if !tally.digests.contains(&digest) {
            tally.count += 1;
            tally.total_size += input.size[0];
            if tally.digests.len() < MOST_REMEMBERED {
                tally.digests.insert(digest);
            }
        }
        Ok(Step::Continue)
    }

    fn extra_time(&self) -> Duration {
        self.tally().restarted_at
    }

    fn so_far(&self) -> String {
        let tally = self.tally();
        format!(
            "{} passed{}",
            plural(tally.count, "random input"),
            self.source.tally(tally.total_size)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judging::values::Case;

    #[test]
    fn a_reference_that_is_too_slow_on_most_inputs_ends_the_search() {
        for (runs, ending_timeout) in [(0, 3), (5, 6)] {
            let mut tally = Tally { runs, ..Tally::default() };
            let ends = |_: &u64| {
                let (case, error) = (Case::new("", vec![], vec![]), Error::Timeout(String::new()));
                let step =
                    tally.leave_out::<()>(HelperFailure { case, error }.into(), Duration::ZERO);
                matches!(step, Step::Stopped(Stop::HelperFailed(_)))
            };
            assert_eq!((1..9).find(ends), Some(ending_timeout));
        }
    }
}
