//! Runs one command under limits, and measures it.

use super::sys::{self, JobObject};
use super::{exceptions, jobs};
use crate::runner::host::watch::{Sink, Sinks, Usage, Watch};
use crate::runner::limits::{Limits, Measured};
use std::io::{self, Read};
use std::os::windows::io::AsHandle;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

/// A running job is measured this often, if the system's timer is that fine.
const TICK: Duration = Duration::from_millis(2);

pub fn run(mut command: Command, limits: Limits, sinks: Sinks) -> io::Result<Measured> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    jobs::with_job(&mut command, |child, job| {
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        let refused = AtomicBool::new(false);
        // Pipes cannot be polled here, so each has a thread, which ends when the job has.
        thread::scope(|scope| {
            let readers = [
                thread::Builder::new()
                    .spawn_scoped(scope, || pass_on(stdout, sinks.stdout, &refused)),
                thread::Builder::new()
                    .spawn_scoped(scope, || pass_on(stderr, sinks.stderr, &refused)),
            ];
            let must_end = || refused.load(Relaxed) || (sinks.are_files_too_large)();
            let measured = follow(child, job, limits, must_end);
            for reader in readers {
                reader?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            measured
        })
    })
}

fn pass_on(pipe: Option<impl Read>, sink: Sink, refused: &AtomicBool) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let mut buffer = vec![0; 1 << 16];
    loop {
        let count = pipe.read(&mut buffer)?;
        let wants_more = sink(&buffer[..count]);
        if !matches!(wants_more, Ok(true)) {
            refused.store(true, Relaxed);
            return wants_more.map(drop);
        } else if count == 0 {
            return Ok(());
        }
    }
}

fn follow(
    child: &mut Child,
    job: &JobObject,
    limits: Limits,
    must_end: impl Fn() -> bool,
) -> io::Result<Measured> {
    let mut watch = Watch::new(limits);
    let mut last_tick = Instant::now();
    while !sys::ends_within(child, TICK) && !must_end() {
        let elapsed = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
        if watch.is_over_limit(elapsed, sample(child, job)) {
            break;
        }
    }
    let since_tick = last_tick.elapsed();
    let totals = sample(child, job);
    jobs::end(job);
    let ending = exceptions::ending(child.wait()?.code().unwrap_or_default())?;
    Ok(watch.finish(since_tick, totals, ending))
}

/// Working sets are not added up, since each counts the pages that all share.
fn sample(child: &Child, job: &JobObject) -> Usage {
    let others =
        job.process_ids().into_iter().filter(|&id| id != child.id()).filter_map(sys::open_process);
    let peaks = others.map(|process| sys::peak_working_set(process.as_handle()));
    let largest = peaks.fold(sys::peak_working_set(child.as_handle()), u64::max);
    Usage { cpu: job.cpu_time(), largest, ..Usage::default() }
}
