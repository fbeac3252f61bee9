//! Adds up the samples of a running program, and says when it has exceeded a limit.

use crate::runner::limits::{Ending, Limits, Measured};
use std::io;
use std::time::Duration;

/// A longer gap between samples means that the judge was suspended, which is not the attempt's time.
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// Where the system does not say who waits for a CPU, a program that used one this recently is
/// taken to wait.
const LONGEST_TURN: Duration = Duration::from_millis(250);

/// Takes a piece of output, and says whether the run may go on.
pub type Sink<'a> = &'a mut (dyn FnMut(&[u8]) -> io::Result<bool> + Send);

pub struct Sinks<'a> {
    pub stdout: Sink<'a>,
    pub stderr: Sink<'a>,
    /// This is asked at each sample, and true ends the run.
    pub are_files_too_large: &'a (dyn Fn() -> bool + Sync),
}

/// A program and its children are using this much.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// This is the resident size of the largest process.
    pub largest: u64,
    /// This is the resident size of all processes together, or 0 if there is only one.
    pub together: u64,
    pub stack: u64,
    /// This says whether a thread has a CPU or waits for one, if the system tells.
    pub is_runnable: Option<bool>,
}

pub struct Watch {
    limits: Limits,
    measured: Measured,
    last_together: u64,
    was_runnable: bool,
    /// The CPU time last rose at this wall time.
    last_progress: Option<Duration>,
}

impl Watch {
    pub fn new(limits: Limits) -> Watch {
        let measured = Measured::default();
        Watch { limits, measured, last_together: 0, was_runnable: false, last_progress: None }
    }

    /// Takes a sample, `elapsed` after the one before. Says whether the program must be ended.
    pub fn is_over_limit(&mut self, elapsed: Duration, usage: Usage) -> bool {
        let watched = self.advance(elapsed);
        let measured = &mut self.measured;
        if usage.cpu > measured.cpu {
            measured.cpu = usage.cpu;
            self.last_progress = Some(measured.wall);
        }
        let ran_lately = self.last_progress.is_some_and(|then| measured.wall - then < LONGEST_TURN);
        self.was_runnable = usage.is_runnable.unwrap_or(ran_lately);
        if !self.was_runnable {
            measured.idle += watched;
        }
        // A sum counts once it is seen twice: during vfork two processes show the same pages.
        let together = usage.together.min(self.last_together);
        self.last_together = usage.together;
        measured.memory = measured.memory.max(usage.largest).max(together);
        measured.stack = measured.stack.max(usage.stack);
        measured.waited_out = measured.own_time() > self.limits.wall;
        measured.is_late(self.limits) || measured.memory > self.limits.memory
    }

    /// `usage` has the totals that the system kept.
    pub fn finish(mut self, elapsed: Duration, usage: Usage, ending: Ending) -> Measured {
        self.advance(elapsed);
        Measured {
            cpu: self.measured.cpu.max(usage.cpu),
            memory: self.measured.memory.max(usage.largest),
            ending,
            ..self.measured
        }
    }

    /// Gives the part of `elapsed` that counts.
    fn advance(&mut self, elapsed: Duration) -> Duration {
        let watched = elapsed.min(LONGEST_TICK);
        self.measured.wall += watched;
        if !self.was_runnable {
            self.measured.unwatched += elapsed - watched;
        }
        watched
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Duration = Duration::from_millis(10);

    fn watch() -> Watch {
        Watch::new(Limits::new(Duration::from_secs(1), 1))
    }

    /// Finds the tick, out of 1000, at which a program with this usage at each tick is ended.
    fn ended_at(usage: impl Fn(u32) -> Usage) -> Option<u32> {
        let mut watch = watch();
        (1..=1000).find(|&tick| watch.is_over_limit(TICK, usage(tick)))
    }

    #[test]
    fn waiting_for_a_cpu_is_not_charged_and_sleeping_is() {
        for is_runnable in [Some(true), None] {
            let starved =
                |tick| Usage { cpu: TICK * (1 + tick / 12), is_runnable, ..Usage::default() };
            assert_eq!(ended_at(starved), None);
        }
        for is_runnable in [Some(false), None] {
            assert_eq!(ended_at(|_| Usage { is_runnable, ..Usage::default() }), Some(251));
        }
        assert_eq!(ended_at(|tick| Usage { cpu: TICK * tick, ..Usage::default() }), Some(101));
    }

    #[test]
    fn a_suspension_is_not_charged_but_is_remembered() {
        let mut watch = watch();
        assert!(!watch.is_over_limit(Duration::from_secs(60), Usage::default()));
        let measured = watch.finish(TICK, Usage::default(), Ending::Success);
        assert_eq!(measured.unwatched + measured.idle, Duration::from_secs(60));
    }
}
