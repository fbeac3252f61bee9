//! A process that waits for an order, and then forks. The parent does the run, and the child waits for the
//! next order. Linux gives us that child when the run ends, so each run is watched and reaped like any other.

use super::process::Pipes;
use super::sys::{self, Pid};
use super::{groups, process};
use crate::runner::host::watch::Sinks;
use crate::runner::limits::{Limits, Measured};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::time::Duration;

const REPLY_TIME: Duration = Duration::from_secs(10);

pub struct ForkServer {
    /// This process leads a group of its own.
    waiting: Pid,
    /// The answer to an order is the id of the process that waits next. No run can write here.
    control: UnixStream,
    /// All runs share one stdout and one stderr.
    pipes: Pipes,
}

impl ForkServer {
    /// On macOS an orphan goes to the system, and its figures with it.
    pub const WORKS: bool = cfg!(target_os = "linux");

    pub fn start(mut command: Command, stack: u64) -> io::Result<ForkServer> {
        let (control, theirs) = UnixStream::pair()?;
        control.set_read_timeout(Some(REPLY_TIME))?;
        command.env("JUDGE_CONTROL", theirs.as_raw_fd().to_string());
        sys::hand_down(theirs.into(), &mut command);
        let (leader, pipes) = process::spawn(&mut command, stack)?;
        Ok(ForkServer { waiting: leader, control, pipes })
    }

    pub fn run(&mut self, order: &[u8], limits: Limits, sinks: Sinks) -> io::Result<Measured> {
        let (successor, ()) = groups::begin(|| {
            let mut id = [0; size_of::<Pid>()];
            self.control.write_all(order)?;
            self.control.read_exact(&mut id)?;
            Ok((Pid::from_ne_bytes(id), ()))
        })?;
        let leader = std::mem::replace(&mut self.waiting, successor);
        process::measure(leader, &self.pipes, limits, sinks)
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        let _ = groups::end(self.waiting);
    }
}
