//! What a run may use, and what it did use.

use std::fmt;
use std::time::Duration;

pub const MIB: u64 = 1 << 20;
pub const GENEROUS_MEMORY: u64 = 2048 * MIB;

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: Duration,
    /// Time running, sleeping or blocked. Waiting for a CPU does not count.
    pub wall: Duration,
    /// Resident bytes.
    pub memory: u64,
    pub stack: u64,
    /// Bytes printed, or written to files in a job that works through files.
    pub output: u64,
}

impl Limits {
    /// The wall limit is there for programs that use no CPU.
    pub const fn new(cpu: Duration, memory: u64) -> Limits {
        let wall = cpu.saturating_mul(2).saturating_add(Duration::from_millis(500));
        Limits { cpu, wall, memory, stack: 256 * MIB, output: 64 * MIB }
    }

    /// For a program that is not being judged, and only must not run away.
    pub const fn generous(time: Duration) -> Limits {
        Limits { wall: time, ..Limits::new(time, GENEROUS_MEMORY) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    #[default]
    Success,
    ExitCode(i32),
    /// A signal or an exception, in words.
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

#[derive(Default)]
pub struct Measured {
    pub cpu: Duration,
    pub wall: Duration,
    /// Time seen sleeping or blocked.
    pub idle: Duration,
    /// Time that it may have slept while the judge was suspended.
    pub unwatched: Duration,
    pub memory: u64,
    /// The main thread's stack, on a system that tells; otherwise 0.
    pub stack: u64,
    /// It was still running at the wall limit.
    pub waited_out: bool,
    pub ending: Ending,
}

impl Measured {
    /// Wall time, less the waits for a CPU.
    pub fn own_time(&self) -> Duration {
        self.wall.min(self.cpu + self.idle)
    }

    pub fn is_late(&self, limits: Limits) -> bool {
        self.waited_out || self.cpu > limits.cpu
    }
}
