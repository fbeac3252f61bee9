//! Runs the trials of a plan side by side, and hands their results to the fold in order.

use super::budget::Budget;
use super::fold::{Fold, Next, Tried};
use super::input_source::{Drawn, InputSource};
use super::plan::{Round, Turn};
use super::trial::try_input;
use crate::error::Result;
use crate::judging::print;
use crate::judging::run::Programs;
use crate::parallel::{OrderedWork, in_order, lock};
use crate::runner::host::on_interrupt;
use crate::runner::run::Runner;
use crate::terminal::plural;
use crate::terminal::progress::status;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

struct Trials<'a, S: InputSource> {
    programs: &'a Programs,
    source: &'a S,
    round: Round,
    /// A trial only reads this, to leave out what is no longer needed.
    fold: &'a Mutex<Fold<S::Form>>,
}

pub fn search<S: InputSource>(
    programs: &Programs,
    source: &S,
    time: Option<Duration>,
) -> Result<Fold<S::Form>> {
    let started = Instant::now();
    let fold = Mutex::new(Fold::new(Budget { asked: time, workers: source.workers() as u32 }));
    let mut runners: Vec<Runner> =
        (0..source.workers()).map(|_| Runner::screening()).collect::<Result<_>>()?;
    say_if_interrupted(so_far(source, &lock(&fold)));
    for round in source.plan().rounds().take_while(|&round| lock(&fold).begin(round)) {
        let mut next: Result<Next> = Ok(Next::Turn);
        let trials = Trials { programs, source, round, fold: &fold };
        in_order(
            &trials,
            runners.iter_mut().take(round.turns).collect(),
            0..round.turns,
            |_, result| {
                let mut fold = lock(&fold);
                next = result
                    .map(|(turn, tried, took)| fold.add(&turn, tried, took, started.elapsed()));
                let so_far = so_far(source, &fold);
                status(&so_far);
                say_if_interrupted(so_far);
                if matches!(next, Ok(Next::Turn)) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        )?;
        next?;
    }
    status("");
    Ok(fold.into_inner().unwrap_or_else(PoisonError::into_inner))
}

impl<'a, S: InputSource> OrderedWork for Trials<'a, S> {
    type Worker = &'a mut Runner;
    type Output = Result<(Turn, Tried<S::Form>, Duration)>;

    fn run(&self, runner: &mut &mut Runner, index: usize) -> Self::Output {
        let (turn, before) = (self.source.plan().turn(self.round, index), runner.time_used());
        let tried = self.try_turn(&turn, runner)?;
        Ok((turn, tried, runner.time_used() - before))
    }

    /// A limit that was exceeded is tried again alone, when its input is shrunk.
    fn may_be_disturbed(&self, _: &Self::Output) -> bool {
        false
    }
}

impl<S: InputSource> Trials<'_, S> {
    fn try_turn(&self, turn: &Turn, runner: &mut Runner) -> Result<Tried<S::Form>> {
        if !lock(self.fold).wants(turn) {
            return Ok(Tried::Skipped);
        }
        let input = match self.source.draw(turn, runner)? {
            Drawn::Input(input) => *input,
            Drawn::Dropped(dropped) => return Ok(Tried::Dropped(dropped)),
        };
        let Some(effort) = lock(self.fold).effort_for(turn, &input) else {
            return Ok(Tried::Skipped);
        };
        Ok(Tried::Trial(try_input(self.programs, runner, input, effort)?.into()))
    }
}

pub fn so_far<S: InputSource>(source: &S, Fold { tally, .. }: &Fold<S::Form>) -> String {
    format!("{} passed{}", plural(tally.compared, "random input"), source.total(tally.total_size))
}

pub fn say_if_interrupted(so_far: String) {
    on_interrupt(move || drop(print::lines(&[format!("\nStopped early: {so_far}")])));
}
