//! Process groups that stop, resume and end with the judge.

use super::signals;
use super::sys::{self, Pid, Reaped};
use crate::parallel::lock;
use crate::runner::host::last_words;
use crate::text::scratch;
use std::fs;
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockWriteGuard};
use std::thread;
use std::time::{Duration, Instant};

/// Groups are started and ended under a read lock, so the write lock holds their list still. An
/// interrupt takes it for good, so no thread can give a verdict on an attempt that was killed.
static GATE: RwLock<()> = RwLock::new(());
static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
static TIME_SUSPENDED: Mutex<Duration> = Mutex::new(Duration::ZERO);

fn close_gate() -> RwLockWriteGuard<'static, ()> {
    GATE.write().unwrap_or_else(PoisonError::into_inner)
}

fn leaders() -> MutexGuard<'static, Vec<Pid>> {
    lock(&LEADERS)
}

/// Call once, before anything is started or written.
pub fn prepare() -> io::Result<()> {
    sys::prepare_for_children();
    // With SIGXFSZ caught, a write past `ulimit -f` is an error that can be reported.
    let mut caught = sys::catch(signals::terminating().chain([sys::SIGTSTP, sys::SIGXFSZ]))?;
    thread::Builder::new().spawn(move || {
        let mut signal = [0];
        while caught.read_exact(&mut signal).is_ok() {
            match signal[0].into() {
                sys::SIGXFSZ => {}
                sys::SIGTSTP => suspend(),
                terminating => shut_down(terminating),
            }
        }
    })?;
    Ok(())
}

fn suspend() {
    let _gate = close_gate();
    let begun = Instant::now();
    leaders().iter().for_each(|&leader| sys::signal_group(leader, sys::SIGSTOP));
    sys::stop_until_continued();
    leaders().iter().for_each(|&leader| sys::signal_group(leader, sys::SIGCONT));
    *lock(&TIME_SUSPENDED) += begun.elapsed();
}

/// Adds up the time for which Ctrl-Z has stopped the judge so far.
pub fn time_suspended() -> Duration {
    *lock(&TIME_SUSPENDED)
}

fn shut_down(signal: i32) -> ! {
    let _gate = close_gate();
    for &leader in leaders().iter() {
        let _ = end_group(leader);
    }
    scratch::remove_all_for_good();
    signals::terminating().for_each(sys::release);
    last_words::say();
    sys::die_by(signal)
}

/// Kills before it reaps: an unreaped leader keeps the group's id from being reused.
fn end_group(leader: Pid) -> io::Result<Reaped> {
    sys::signal_group(leader, sys::SIGKILL);
    let mut total = sys::reap(leader)?;
    while let Ok(orphan) = sys::reap(-leader) {
        total.cpu += orphan.cpu;
        total.peak_bytes = total.peak_bytes.max(orphan.peak_bytes);
    }
    Ok(total)
}

/// A process that left its group becomes our child when its parent ends, and nobody else reaps it.
fn reap_strays() {
    let is_stray = |child: &Pid| {
        let leaders = leaders();
        !leaders.contains(child) && sys::group_of(*child).is_some_and(|id| !leaders.contains(&id))
    };
    if sys::any_ended_child().filter(is_stray).is_none() {
        return;
    }
    // What looked like a stray may have been a leader that was not yet listed.
    let _gate = close_gate();
    while let Some(stray) = sys::any_ended_child().filter(is_stray) {
        if sys::reap(stray).is_err() {
            break;
        }
    }
}

/// No child is started while a program is copied. The child would hold the copy open for writing
/// until its own `exec`, and Linux refuses to run such a file with "Text file busy".
pub fn copy_file(from: &Path, to: &Path) -> io::Result<u64> {
    let is_program = from.metadata()?.permissions().mode() & 0o111 != 0;
    let _gate = is_program.then(close_gate);
    fs::copy(from, to)
}

/// A child inherits the limit of the whole judge, so no thread may change it while another spawns.
fn spawn_with_stack(command: &mut Command, stack: u64) -> io::Result<Child> {
    static STACK: RwLock<u64> = RwLock::new(0);
    let current = STACK.read().unwrap_or_else(PoisonError::into_inner);
    if *current == stack {
        return command.spawn();
    }
    drop(current);
    let mut current = STACK.write().unwrap_or_else(PoisonError::into_inner);
    sys::limit_stack(stack);
    *current = stack;
    command.spawn()
}

/// Starts a command in a new process group.
pub fn spawn(command: &mut Command, stack: u64) -> io::Result<(Pid, Child)> {
    begin(|| {
        spawn_with_stack(command.process_group(0), stack).map(|child| (child.id() as Pid, child))
    })
}

/// `start` makes a group, and gives its leader. The caller must `end` that group.
pub fn begin<T>(start: impl FnOnce() -> io::Result<(Pid, T)>) -> io::Result<(Pid, T)> {
    let _gate = GATE.read();
    start().inspect(|&(leader, _)| leaders().push(leader))
}

pub fn end(leader: Pid) -> io::Result<Reaped> {
    let gate = GATE.read();
    let reaped = end_group(leader);
    leaders().retain(|&other| other != leader);
    drop(gate);
    reap_strays();
    reaped
}
