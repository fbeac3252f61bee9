//! What a run may use, and what it did use.

use std::io;
use std::time::Duration;

pub const MIB: u64 = 1 << 20;
pub const STACK_BYTES: u32 = 256 << 20;

/// Takes a piece of stdout or stderr, and says whether the run may go on.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> io::Result<bool>;

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident bytes.
    pub memory: u64,
}

impl Limits {
    /// The wall limit leaves room for a busy machine; it is there for programs that use no CPU.
    pub fn new(cpu: Duration, memory: u64) -> Limits {
        Limits { cpu, wall: 2 * cpu + Duration::from_millis(500), memory }
    }
}

#[derive(Default)]
pub struct Measured {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    /// It was still running at the wall limit.
    pub waited_out: bool,
    /// The signal or exit code, unless it exited with 0.
    pub failure: Option<String>,
}

impl Measured {
    pub fn is_late(&self, limits: Limits) -> bool {
        self.waited_out || self.cpu > limits.cpu
    }
}
