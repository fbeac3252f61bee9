//! Runs one command under limits, and measures it.

use super::sys::{self, Pid};
use super::{groups, signals, usage};
use crate::runner::host::watch::{Sink, Sinks, Usage, Watch};
use crate::runner::limits::{Ending, Limits, Measured};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// A running group is measured this often. Its end is noticed at once, not at the next tick.
const TICK: Duration = Duration::from_millis(10);
const PIPE_BYTES: usize = 1 << 16;
/// This many reads empty the largest pipe, yet they end if a stray process keeps writing.
const LAST_READS: usize = 32;

/// These are the reading ends of a process's stdout and stderr.
pub type Pipes = [Option<File>; 2];

pub fn run(mut command: Command, limits: Limits, sinks: Sinks) -> io::Result<Measured> {
    let (leader, pipes) = spawn(&mut command, limits.stack)?;
    measure(leader, &pipes, limits, sinks)
}

pub fn spawn(command: &mut Command, stack: u64) -> io::Result<(Pid, Pipes)> {
    let (leader, child) =
        groups::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()), stack)?;
    let pipes = [child.stdout.map(OwnedFd::from), child.stderr.map(OwnedFd::from)];
    Ok((leader, pipes.map(|pipe| pipe.map(File::from))))
}

/// Follows a group that has just begun, and ends it.
pub fn measure(leader: Pid, pipes: &Pipes, limits: Limits, sinks: Sinks) -> io::Result<Measured> {
    let mut watch = Watch::new(limits);
    let suspended_before = groups::time_suspended();
    let since_tick = follow(leader, pipes, limits, &mut watch, sinks);
    let reaped = groups::end(leader)?;
    let suspended = groups::time_suspended() - suspended_before;
    // A child starts with the judge's own peak on record. A figure that may be the judge's is only an
    // upper bound, and must not give MLE.
    let may_be_ours = reaped.peak_bytes > limits.memory && reaped.peak_bytes <= usage::own_peak();
    let largest = if may_be_ours { limits.memory } else { reaped.peak_bytes };
    let totals = Usage { cpu: reaped.cpu, largest, ..Usage::default() };
    let measured = watch.finish(since_tick?, totals, ending(reaped.status)?);
    // The samples miss a sleep that begins just before Ctrl-Z, so all of that time is in doubt.
    Ok(Measured { unwatched: measured.unwatched.max(suspended), ..measured })
}

fn ending(status: ExitStatus) -> io::Result<Ending> {
    match (status.code(), status.signal().unwrap_or_default()) {
        (Some(0), _) => Ok(Ending::Success),
        (Some(code), _) => Ok(Ending::ExitCode(code)),
        // The judge sets no such limit, and online judges' are far higher.
        (None, sys::SIGXFSZ) => Err(io::Error::other("it exceeded this machine's ulimit -f")),
        (None, signal) => Ok(Ending::Crash(signals::describe(signal))),
    }
}

struct Output<'a> {
    /// The pipe is `None` once it has ended.
    pipe: Option<BufReader<&'a File>>,
    sink: Sink<'a>,
    refused: bool,
    /// The pipe was full, so the program may have been waiting for the judge.
    was_full: bool,
}

impl<'a> Output<'a> {
    fn new(pipe: &'a Option<File>, sink: Sink<'a>) -> Output<'a> {
        let pipe = pipe.as_ref().map(|pipe| BufReader::with_capacity(PIPE_BYTES, pipe));
        Output { pipe, sink, refused: false, was_full: false }
    }

    fn descriptor(&self) -> RawFd {
        self.pipe.as_ref().map_or(-1, |pipe| pipe.get_ref().as_raw_fd())
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let piece = pipe.fill_buf()?;
        let count = piece.len();
        self.refused |= !(self.sink)(piece)?;
        self.was_full |= count == PIPE_BYTES;
        pipe.consume(count);
        if count == 0 {
            self.pipe = None;
        }
        Ok(())
    }
}

struct Ready {
    output: bool,
    alarm: bool,
}

/// Waits for output or for `alarm`, and hands the output on.
fn pump(outputs: &mut [Output; 2], alarm: &OwnedFd, patience: Duration) -> io::Result<Ready> {
    let [stdout, stderr] = outputs;
    let watched = [stdout.descriptor(), stderr.descriptor(), alarm.as_raw_fd()];
    let [on_stdout, on_stderr, alarm] = sys::readable(watched, patience)?;
    if on_stdout {
        stdout.pass_on()?;
    }
    if on_stderr {
        stderr.pass_on()?;
    }
    Ok(Ready { output: on_stdout || on_stderr, alarm })
}

/// Returns when the leader has ended or a limit is exceeded, with the time since the last sample.
fn follow(
    leader: Pid,
    [stdout, stderr]: &Pipes,
    limits: Limits,
    watch: &mut Watch,
    sinks: Sinks,
) -> io::Result<Duration> {
    sys::platform::cap_cpu(leader, limits.cpu.as_secs() as u32 + 2);
    let mut outputs = [Output::new(stdout, sinks.stdout), Output::new(stderr, sinks.stderr)];
    // The pipes cannot tell us of the end: it may close them early, or leave them to a child.
    let exited = sys::platform::exit_alarm(leader).or_else(|_| exit_alarm_by_thread(leader))?;
    let mut last_tick = Instant::now();
    while !pump(&mut outputs, &exited, TICK)?.alarm && !outputs.iter().any(|output| output.refused)
    {
        if last_tick.elapsed() < TICK {
            continue;
        }
        let mut usage = usage::sample(leader, limits);
        if std::mem::take(&mut outputs[0].was_full) {
            usage.is_runnable = Some(true);
        }
        let elapsed = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
        if watch.is_over_limit(elapsed, usage) || (sinks.are_files_too_large)() {
            break;
        }
    }
    let since_tick = last_tick.elapsed();
    sys::signal_group(leader, sys::SIGKILL);
    for _ in 0..LAST_READS {
        if !pump(&mut outputs, &exited, Duration::ZERO)?.output {
            break;
        }
    }
    Ok(since_tick)
}

/// Becomes readable when the child ends. Slower than a pidfd, but it works everywhere.
fn exit_alarm_by_thread(child: Pid) -> io::Result<OwnedFd> {
    let (exited, alive) = UnixStream::pair()?;
    thread::Builder::new().spawn(move || {
        sys::await_exit(child);
        // On macOS a child that is started meanwhile may inherit a copy, which closing would leave open.
        let _ = alive.shutdown(Shutdown::Both);
    })?;
    Ok(exited.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fallback_alarm_rings_at_the_end_and_leaves_the_child_unreaped() {
        let mut cat = Command::new("cat");
        let stack = Limits::generous(TICK).stack;
        let (leader, child) = groups::spawn(cat.stdin(Stdio::piped()), stack).unwrap();
        let alarm = exit_alarm_by_thread(leader).unwrap();
        assert_eq!(sys::readable([alarm.as_raw_fd()], TICK).unwrap(), [false]);
        drop(child.stdin);
        assert_eq!(sys::readable([alarm.as_raw_fd()], 6000 * TICK).unwrap(), [true]);
        assert!(groups::end(leader).unwrap().status.success());
    }
}
