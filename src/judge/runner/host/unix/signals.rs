//! Signals by name. Linux and macOS number some of them differently.

const MACOS: bool = cfg!(target_os = "macos");

struct Signal {
    name: &'static str,
    number: i32,
    /// The signal comes from outside and would end the judge, which can catch it.
    is_terminating: bool,
    /// This says what the signal usually means in an attempt.
    meaning: &'static str,
}

const fn outside(name: &'static str, number: i32) -> Signal {
    Signal { name, number, is_terminating: true, meaning: "" }
}

const fn other(name: &'static str, number: i32, meaning: &'static str) -> Signal {
    Signal { name, number, is_terminating: false, meaning }
}

const SIGNALS: &[Signal] = &[
    outside("SIGHUP", 1),
    outside("SIGINT", 2),
    outside("SIGQUIT", 3),
    other("SIGILL", 4, " (illegal instruction; is a return missing?)"),
    other("SIGTRAP", 5, " (on ARM, integer division by zero or a missing return)"),
    other("SIGABRT", 6, " (a failed assertion, uncaught exception or damaged heap)"),
    other("SIGBUS", if MACOS { 10 } else { 7 }, " (invalid memory access)"),
    other("SIGFPE", 8, " (integer division by zero)"),
    other("SIGKILL", 9, ""),
    outside("SIGUSR1", if MACOS { 30 } else { 10 }),
    other("SIGSEGV", 11, " (invalid memory access)"),
    outside("SIGUSR2", if MACOS { 31 } else { 12 }),
    other("SIGPIPE", 13, ""),
    outside("SIGALRM", 14),
    outside("SIGTERM", 15),
    outside("SIGXCPU", 24),
    outside("SIGVTALRM", 26),
    outside("SIGPROF", 27),
    other("SIGSYS", if MACOS { 12 } else { 31 }, ""),
];

pub fn terminating() -> impl Iterator<Item = i32> {
    SIGNALS.iter().filter(|signal| signal.is_terminating).map(|signal| signal.number)
}

pub fn describe(number: i32) -> String {
    match SIGNALS.iter().find(|signal| signal.number == number) {
        Some(Signal { name, meaning, .. }) => format!("{name}{meaning}"),
        None => format!("signal {number}"),
    }
}
