//! Every `unsafe` line for Linux and macOS: the few system calls that std lacks, made safe.

use std::ffi::{c_int, c_long, c_short, c_uint, c_ulong, c_void};
use std::io::{self, ErrorKind};
use std::os::fd::{AsRawFd, IntoRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

pub type Pid = c_int;

const MACOS: bool = cfg!(target_os = "macos");
const SIGHUP: c_int = 1;
pub const SIGKILL: c_int = 9;
pub const SIGSTOP: c_int = if MACOS { 17 } else { 19 };
pub const SIGTSTP: c_int = if MACOS { 18 } else { 20 };
pub const SIGCONT: c_int = if MACOS { 19 } else { 18 };
pub const SIGXFSZ: c_int = 25;
const SIGCHLD: c_int = if MACOS { 20 } else { 17 };
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;

#[repr(C)]
#[derive(Default)]
struct Timeval {
    seconds: c_long,
    #[cfg(target_os = "macos")]
    microseconds: c_int,
    #[cfg(not(target_os = "macos"))]
    microseconds: c_long,
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    user: Timeval,
    system: Timeval,
    max_resident: c_long,
    // This covers thirteen more fields, and musl's reserve.
    rest: [c_long; 32],
}

/// The start of `siginfo_t`, and room for the rest.
#[repr(C)]
#[derive(Default)]
struct ChildInfo {
    signal_and_error: [c_int; 2],
    code: c_int,
    #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
    padding: c_int,
    pid: Pid,
    rest: [u64; 16],
}

#[repr(C)]
struct PollFd {
    fd: RawFd,
    events: c_short,
    ready: c_short,
}

#[cfg(target_os = "macos")]
type PollCount = c_uint;
#[cfg(not(target_os = "macos"))]
type PollCount = c_ulong;

// SAFETY: the signatures match the C library's, and those marked `safe` take no pointer.
unsafe extern "C" {
    safe fn kill(pid: Pid, signal: c_int) -> c_int;
    safe fn getpgid(pid: Pid) -> Pid;
    safe fn raise(signal: c_int) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
    fn write(fd: RawFd, bytes: *const c_void, count: usize) -> isize;
    fn fcntl(fd: RawFd, command: c_int, ...) -> c_int;
    fn poll(fds: *mut PollFd, count: PollCount, milliseconds: c_int) -> c_int;
    fn waitid(kind: c_int, id: c_uint, info: *mut ChildInfo, options: c_int) -> c_int;
    fn wait4(pid: Pid, status: *mut c_int, options: c_int, usage: *mut Rusage) -> Pid;
    fn getrlimit(resource: c_int, limits: *mut [c_ulong; 2]) -> c_int;
    fn setrlimit(resource: c_int, limits: *const [c_ulong; 2]) -> c_int;
}

fn retrying(mut call: impl FnMut() -> c_int) -> io::Result<c_int> {
    loop {
        match (call(), io::Error::last_os_error()) {
            (-1, error) if error.kind() == ErrorKind::Interrupted => {}
            (-1, error) => return Err(error),
            (result, _) => return Ok(result),
        }
    }
}

fn hard_limit(resource: c_int) -> Option<c_ulong> {
    let mut soft_and_hard: [c_ulong; 2] = [0; 2];
    // SAFETY: `struct rlimit` is these two numbers, and they outlive the call.
    (unsafe { getrlimit(resource, &mut soft_and_hard) } == 0).then_some(soft_and_hard[1])
}

/// Sets a soft limit, as near to `wanted` as the hard limit allows.
fn limit(resource: c_int, wanted: c_ulong) {
    if let Some(hard) = hard_limit(resource) {
        // SAFETY: `struct rlimit` is these two numbers, and they outlive the call.
        unsafe { setrlimit(resource, &[wanted.min(hard), hard]) };
    }
}

/// Gives the most stack that the system allows a program. On macOS a program brings its own.
pub fn most_stack() -> Option<u64> {
    hard_limit(RLIMIT_STACK).filter(|_| !MACOS).map(|bytes| bytes as usize as u64)
}

/// Says which of `fds` can be read without blocking. A negative one is skipped.
pub fn readable<const N: usize>(fds: [RawFd; N], patience: Duration) -> io::Result<[bool; N]> {
    const POLLIN: c_short = 1;
    let mut polled = fds.map(|fd| PollFd { fd, events: POLLIN, ready: 0 });
    // SAFETY: the pointer is to N live entries.
    retrying(|| unsafe {
        poll(polled.as_mut_ptr(), N as PollCount, patience.as_millis() as c_int)
    })?;
    Ok(polled.map(|entry| entry.ready != 0))
}

/// Learns of a child that has ended, but leaves it unreaped, so that its id cannot be reused yet.
fn peek_at_child(kind: c_int, id: Pid, options: c_int) -> io::Result<ChildInfo> {
    const WEXITED: c_int = 4;
    const WNOWAIT: c_int = if MACOS { 0x20 } else { 0x0100_0000 };
    let mut info = ChildInfo::default();
    // SAFETY: `info` is at least as large and as aligned as `siginfo_t`.
    retrying(|| unsafe { waitid(kind, id as c_uint, &mut info, options | WEXITED | WNOWAIT) })?;
    Ok(info)
}

impl ChildInfo {
    /// macOS also reports a child that is only stopped.
    fn has_ended(&self) -> bool {
        const EXITED_KILLED_OR_DUMPED: std::ops::RangeInclusive<c_int> = 1..=3;
        EXITED_KILLED_OR_DUMPED.contains(&self.code)
    }
}

pub fn await_exit(child: Pid) {
    const P_PID: c_int = 1;
    // It can fail only if the child is gone already.
    while peek_at_child(P_PID, child, 0).is_ok_and(|info| !info.has_ended()) {
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn any_ended_child() -> Option<Pid> {
    const P_ALL: c_int = 0;
    const WNOHANG: c_int = 1;
    peek_at_child(P_ALL, 0, WNOHANG).ok().filter(ChildInfo::has_ended).map(|info| info.pid)
}

pub fn group_of(pid: Pid) -> Option<Pid> {
    Some(getpgid(pid)).filter(|&group| group > 0)
}

pub fn signal_group(leader: Pid, number: c_int) {
    kill(-leader, number);
    kill(leader, number); // In case it has left the group.
}

pub struct Reaped {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_bytes: u64,
}

/// Waits for that child, or for a negative id any child in that group, and takes its figures.
pub fn reap(pid: Pid) -> io::Result<Reaped> {
    let (mut status, mut usage) = (0, Rusage::default());
    // SAFETY: both pointers are to live values, and `Rusage` is no smaller than `struct rusage`.
    retrying(|| unsafe { wait4(pid, &mut status, 0, &mut usage) })?;
    let span = |time: &Timeval| Duration::new(time.seconds as u64, time.microseconds as u32 * 1000);
    Ok(Reaped {
        status: ExitStatus::from_raw(status),
        cpu: span(&usage.user) + span(&usage.system),
        peak_bytes: usage.max_resident as u64 * if MACOS { 1 } else { 1024 },
    })
}

/// Keeps the descriptor open in that command's process, and in no other.
pub fn hand_down(fd: OwnedFd, command: &mut Command) {
    const F_SETFD: c_int = 2;
    // SAFETY: this command of `fcntl` takes one integer, and may be called between fork and exec.
    unsafe { command.pre_exec(move || retrying(|| fcntl(fd.as_raw_fd(), F_SETFD, 0)).map(drop)) };
}

/// Children inherit this limit. Setting it in each child would take a real fork, which is slow.
pub fn limit_stack(bytes: u64) {
    limit(RLIMIT_STACK, bytes as c_ulong);
}

/// Makes our children, and on Linux their orphans, ours to reap, and spares them core dumps.
pub fn prepare_for_children() {
    // Linux ignores a limit of 0 when dumps are piped to a program, but skips those at exactly 1.
    limit(RLIMIT_CORE, if MACOS { 0 } else { 1 });
    // SAFETY: this installs no handler. An inherited SIG_IGN would discard children's figures.
    unsafe { signal(SIGCHLD, SIG_DFL) };
    platform::adopt_orphans();
}

static SIGNAL_PIPE: AtomicI32 = AtomicI32::new(-1);

extern "C" fn forward(number: c_int) {
    let byte = number as u8;
    // SAFETY: `write` may be called in a handler, and the byte outlives the call.
    unsafe { write(SIGNAL_PIPE.load(Ordering::Relaxed), (&raw const byte).cast(), 1) };
}

/// From now on each of these signals only sends its number, as a byte, to the returned stream.
pub fn catch(signals: impl Iterator<Item = c_int>) -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    SIGNAL_PIPE.store(writer.into_raw_fd(), Ordering::Relaxed);
    for number in signals {
        // SAFETY: `forward` is safe to run at any moment.
        unsafe {
            let was_ignored = signal(number, forward as *const () as usize) == SIG_IGN;
            if was_ignored && matches!(number, SIGHUP | SIGTSTP) {
                signal(number, SIG_IGN); // As under nohup, or with no job control.
            }
        }
    }
    Ok(reader)
}

/// Lets the signal end this process again.
pub fn release(number: c_int) {
    // SAFETY: this installs no handler.
    unsafe { signal(number, SIG_DFL) };
}

/// Stops this process as an uncaught Ctrl-Z would.
pub fn stop_until_continued() {
    release(SIGTSTP);
    raise(SIGTSTP);
    // SAFETY: `forward` is safe to run at any moment.
    unsafe { signal(SIGTSTP, forward as *const () as usize) };
}

/// Ends this process by a released signal, so that a shell sees what stopped it.
pub fn die_by(number: c_int) -> ! {
    raise(number); // Unlike `kill`, this cannot go to another thread and lose a race with `exit`.
    std::process::exit(128 + number)
}

#[cfg(target_os = "linux")]
pub mod platform {
    use super::*;

    // SAFETY: the signatures match the C library's, and those marked `safe` take no pointer.
    unsafe extern "C" {
        safe fn sysconf(name: c_int) -> c_long;
        fn prctl(option: c_int, ...) -> c_int;
        fn prlimit(pid: Pid, kind: c_int, new: *const [c_ulong; 2], old: *mut c_void) -> c_int;
        fn syscall(number: c_long, ...) -> c_long;
    }

    /// Becomes readable when the child ends. Kernels before 5.3, and WSL 1, refuse.
    pub fn exit_alarm(child: Pid) -> io::Result<OwnedFd> {
        const SYS_PIDFD_OPEN: c_long = 434;
        // SAFETY: this call takes two integers.
        let fd =
            retrying(|| unsafe { syscall(SYS_PIDFD_OPEN, child as c_long, 0 as c_long) as c_int })?;
        // SAFETY: the descriptor is open, and nothing else owns it.
        Ok(unsafe { std::os::fd::FromRawFd::from_raw_fd(fd) })
    }

    pub fn page_bytes() -> u64 {
        const SC_PAGESIZE: c_int = 30;
        sysconf(SC_PAGESIZE) as u64
    }

    /// Ends a spinning child even if the judge gets SIGSTOP or SIGKILL.
    pub fn cap_cpu(child: Pid, seconds: u32) {
        const RLIMIT_CPU: c_int = 0;
        // SAFETY: `struct rlimit` is these two numbers, and the old limit is not asked for.
        unsafe { prlimit(child, RLIMIT_CPU, &[seconds.into(); 2], std::ptr::null_mut()) };
    }

    pub(super) fn adopt_orphans() {
        const PR_SET_CHILD_SUBREAPER: c_int = 36;
        // SAFETY: this option takes one integer.
        unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong) };
    }
}

#[cfg(target_os = "macos")]
pub mod platform {
    use super::*;

    // SAFETY: the signatures match libproc's.
    unsafe extern "C" {
        fn proc_listpgrppids(group: Pid, pids: *mut c_void, bytes: c_int) -> c_int;
        fn proc_pid_rusage(pid: Pid, flavour: c_int, usage: *mut c_void) -> c_int;
    }

    pub fn members(group: Pid) -> impl Iterator<Item = Pid> {
        let mut pids: [Pid; 256] = [0; 256];
        // SAFETY: the size passed is the buffer's.
        unsafe { proc_listpgrppids(group, pids.as_mut_ptr().cast(), size_of_val(&pids) as c_int) };
        pids.into_iter().filter(|&pid| pid > 0)
    }

    pub fn resident_bytes(pid: Pid) -> u64 {
        const RI_RESIDENT_SIZE: usize = 8;
        let mut usage = [0u64; 12];
        // SAFETY: flavour 0 fills a `rusage_info_v0`, which is these twelve words.
        unsafe { proc_pid_rusage(pid, 0, usage.as_mut_ptr().cast()) };
        usage[RI_RESIDENT_SIZE]
    }

    pub fn exit_alarm(_: Pid) -> io::Result<OwnedFd> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn cap_cpu(_: Pid, _: u32) {}

    pub(super) fn adopt_orphans() {}
}
