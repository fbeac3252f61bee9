//! Every `unsafe` line of the project: the few system calls that std lacks, made safe.

use std::ffi::{c_int, c_long, c_short, c_uint, c_ulong, c_void};
use std::io::{self, ErrorKind};
use std::os::fd::{IntoRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

pub type Pid = c_int;

const MACOS: bool = cfg!(target_os = "macos");
const SIGHUP: c_int = 1;
const SIGKILL: c_int = 9;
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
    // Thirteen more fields, and room for musl's reserve.
    rest: [c_long; 32],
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
    safe fn raise(signal: c_int) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
    fn write(fd: RawFd, bytes: *const c_void, count: usize) -> isize;
    fn poll(fds: *mut PollFd, count: PollCount, milliseconds: c_int) -> c_int;
    fn waitid(kind: c_int, id: c_uint, info: *mut c_void, options: c_int) -> c_int;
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

/// Sets a soft limit, as near to `wanted` as the hard limit allows.
fn limit(resource: c_int, wanted: c_ulong) {
    let mut soft_and_hard: [c_ulong; 2] = [0; 2];
    // SAFETY: `struct rlimit` is these two numbers, and they outlive both calls.
    unsafe {
        if getrlimit(resource, &mut soft_and_hard) == 0 {
            setrlimit(resource, &[wanted.min(soft_and_hard[1]), soft_and_hard[1]]);
        }
    }
}

/// Which of `fds` can be read without blocking. A negative one is skipped.
pub fn readable<const N: usize>(fds: [RawFd; N], patience: Duration) -> io::Result<[bool; N]> {
    const POLLIN: c_short = 1;
    let mut polled = fds.map(|fd| PollFd { fd, events: POLLIN, ready: 0 });
    // SAFETY: the pointer is to N live entries.
    retrying(|| unsafe {
        poll(polled.as_mut_ptr(), N as PollCount, patience.as_millis() as c_int)
    })?;
    Ok(polled.map(|entry| entry.ready != 0))
}

/// Blocks until the child ends, but leaves it unreaped, so that its id cannot be reused yet.
pub fn await_exit(child: Pid) {
    const P_PID: c_int = 1;
    const WEXITED: c_int = 4;
    const WNOWAIT: c_int = if MACOS { 0x20 } else { 0x0100_0000 };
    let mut info = [0u64; 16];
    // SAFETY: `info` is as large and as aligned as `siginfo_t`.
    let call =
        || unsafe { waitid(P_PID, child as c_uint, info.as_mut_ptr().cast(), WEXITED | WNOWAIT) };
    // It can fail only if the child is gone already.
    let _ = retrying(call);
}

pub fn kill_group(leader: Pid) {
    kill(-leader, SIGKILL);
    kill(leader, SIGKILL); // In case it has left the group.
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

/// Makes our children, and on Linux their orphans, ours to reap, and sets what they inherit.
///
/// Setting limits in each child would take a real fork, which is slow beside a small case.
pub fn prepare_for_children(stack_bytes: u32) {
    limit(RLIMIT_STACK, stack_bytes.into());
    limit(RLIMIT_CORE, 0);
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
            if signal(number, forward as *const () as usize) == SIG_IGN && number == SIGHUP {
                signal(number, SIG_IGN); // The user ran us under nohup.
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
        pub safe fn getpgid(pid: Pid) -> Pid;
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

    /// Ends a spinning child even if the judge is suspended, or gets SIGKILL.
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
