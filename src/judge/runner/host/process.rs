//! Runs one command under limits, and measures it.

use super::sys::{self, Pid};
use super::{cleanup, signals, usage};
use crate::runner::limits::{Limits, Measured, Sink};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// How often a running group is measured. Its end is noticed at once, not at the next tick.
const TICK: Duration = Duration::from_millis(10);
const READ_BYTES: usize = 1 << 16;
/// Enough reads to empty the largest pipe, yet an end if a stray process keeps writing.
const LAST_READS: usize = 32;

pub fn run(mut command: Command, limits: Limits, sinks: [Sink; 2]) -> io::Result<Measured> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let (watched, reaped) = cleanup::with_group(&mut command, |child| watch(child, limits, sinks))?;
    let mut measured = watched?;
    measured.cpu = measured.cpu.max(reaped.cpu);
    measured.memory = measured.memory.max(reaped.peak_bytes);
    measured.failure = match (reaped.status.code(), reaped.status.signal()) {
        (Some(0), _) => None,
        (Some(code), _) => Some(format!("exit code {code}")),
        (None, signal) => Some(signals::describe(signal.unwrap_or_default())),
    };
    Ok(measured)
}

struct Output<'a> {
    /// `None` once it has ended.
    pipe: Option<BufReader<File>>,
    sink: Sink<'a>,
    refused: bool,
}

/// Waits for output or for `alarm`, and passes the output on. Says which of the three were ready.
fn pump(outputs: &mut [Output; 2], alarm: &OwnedFd, patience: Duration) -> io::Result<[bool; 3]> {
    let [stdout, stderr] =
        outputs.each_ref().map(|o| o.pipe.as_ref().map_or(-1, |p| p.get_ref().as_raw_fd()));
    let ready = sys::readable([stdout, stderr, alarm.as_raw_fd()], patience)?;
    for (output, _) in outputs.iter_mut().zip(ready).filter(|&(_, ready)| ready) {
        let Some(pipe) = &mut output.pipe else { continue };
        match pipe.fill_buf()? {
            [] => output.pipe = None,
            piece => {
                let count = piece.len();
                output.refused |= !(output.sink)(piece)?;
                pipe.consume(count);
            }
        }
    }
    Ok(ready)
}

fn watch(child: Child, limits: Limits, [stdout, stderr]: [Sink; 2]) -> io::Result<Measured> {
    let leader = child.id() as Pid;
    sys::platform::cap_cpu(leader, limits.cpu.as_secs() as u32 + 2);
    let buffered = |pipe: OwnedFd| BufReader::with_capacity(READ_BYTES, File::from(pipe));
    let pipes =
        [(child.stdout.map(OwnedFd::from), stdout), (child.stderr.map(OwnedFd::from), stderr)];
    let mut outputs =
        pipes.map(|(pipe, sink)| Output { pipe: pipe.map(buffered), sink, refused: false });
    // The pipes cannot tell us of the end: it may close them early, or leave them to a child.
    let exited = sys::platform::exit_alarm(leader).or_else(|_| exit_alarm_by_thread(leader))?;
    let measured = follow(leader, limits, &mut outputs, &exited)?;
    sys::kill_group(leader);
    for _ in 0..LAST_READS {
        if pump(&mut outputs, &exited, Duration::ZERO)?[..2] == [false, false] {
            break;
        }
    }
    Ok(measured)
}

/// Becomes readable when the child ends. Slower than a pidfd, but it works everywhere.
fn exit_alarm_by_thread(child: Pid) -> io::Result<OwnedFd> {
    let (exited, alive) = UnixStream::pair()?;
    thread::Builder::new().spawn(move || {
        sys::await_exit(child);
        drop(alive);
    })?;
    Ok(exited.into())
}

/// Returns when the leader has ended or a limit is passed.
fn follow(
    leader: Pid,
    limits: Limits,
    outputs: &mut [Output; 2],
    exited: &OwnedFd,
) -> io::Result<Measured> {
    let mut measured = Measured::default();
    let (mut last_tick, mut together) = (Instant::now(), 0);
    loop {
        let [_, _, ended] = pump(outputs, exited, TICK)?;
        let since_tick = last_tick.elapsed();
        if ended || outputs.iter().any(|output| output.refused) {
            measured.wall += since_tick;
            return Ok(measured);
        }
        if since_tick >= TICK {
            last_tick = Instant::now();
            // A long gap means that the judge itself was suspended, which is not the attempt's time.
            measured.wall += since_tick.min(25 * TICK);
            let now = usage::sample(leader);
            measured.cpu = measured.cpu.max(now.cpu);
            // A sum counts once it is seen twice: during vfork two processes show the same pages.
            measured.memory = measured.memory.max(now.largest).max(now.together.min(together));
            together = now.together;
            measured.waited_out = measured.wall > limits.wall;
            if measured.is_late(limits) || measured.memory > limits.memory {
                return Ok(measured);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fallback_alarm_rings_at_the_end_and_leaves_the_child_unreaped() {
        let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let alarm = exit_alarm_by_thread(child.id() as Pid).unwrap();
        assert_eq!(sys::readable([alarm.as_raw_fd()], TICK).unwrap(), [false]);
        drop(child.stdin.take());
        assert_eq!(sys::readable([alarm.as_raw_fd()], 6000 * TICK).unwrap(), [true]);
        assert!(child.wait().unwrap().success());
    }
}
