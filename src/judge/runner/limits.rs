//! What a run may use, and what it did use.

use std::fmt;
use std::time::Duration;

pub const MIB: u64 = 1 << 20;
pub const GENEROUS_MEMORY: u64 = 2048 * MIB;

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: Duration,
    /// This limits the time spent running, sleeping or blocked. Waiting for a CPU does not count.
    pub wall: Duration,
    /// This limits the resident bytes.
    pub memory: u64,
    pub stack: u64,
    /// This limits the bytes printed, and those written to files in a job that works through files.
    pub output: u64,
}

impl Limits {
    /// The wall limit is there for programs that use no CPU.
    pub const fn new(cpu: Duration, memory: u64) -> Limits {
        let wall = cpu.saturating_mul(2).saturating_add(Duration::from_millis(500));
        Limits { cpu, wall, memory, stack: 256 * MIB, output: 64 * MIB }
    }

    /// These limits suit a program that is not being judged, and only must not run away.
    pub const fn generous(time: Duration) -> Limits {
        Limits { wall: time, ..Limits::new(time, GENEROUS_MEMORY) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    #[default]
    Success,
    ExitCode(i32),
    /// The text names the signal or the exception.
    Crash(String),
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Ending::Success => out.write_str("exit code 0"),
            Ending::ExitCode(code) => write!(out, "exit code {code}"),
            Ending::Crash(words) => out.write_str(words),
        }
    }
}

#[derive(Clone, Default)]
pub struct Measured {
    pub cpu: Duration,
    pub wall: Duration,
    /// The program was seen sleeping or blocked for this long.
    pub idle: Duration,
    /// The program may have slept for this long while the judge was suspended.
    pub unwatched: Duration,
    pub memory: u64,
    /// This is the size of the main thread's stack, or 0 where the system does not tell.
    pub stack: u64,
    /// It was still running at the wall limit.
    pub waited_out: bool,
    pub ending: Ending,
    /// The figures lack the interpreter's start, and must not be shown.
    pub was_forked: bool,
}

impl Measured {
    /// Gives the wall time, less the waits for a CPU.
    pub fn own_time(&self) -> Duration {
        self.wall.min(self.cpu + self.idle)
    }

    pub fn is_late(&self, limits: Limits) -> bool {
        self.waited_out || self.cpu > limits.cpu
    }
}
