//! Signals by name. Linux and macOS number some of them differently.

/// Name, number on Linux, number on macOS, and what it usually means in an attempt.
const SIGNALS: [(&str, i32, i32, &str); 20] = [
    ("SIGHUP", 1, 1, ""),
    ("SIGINT", 2, 2, ""),
    ("SIGQUIT", 3, 3, ""),
    ("SIGILL", 4, 4, " (illegal instruction; is a return missing?)"),
    ("SIGTRAP", 5, 5, ""),
    ("SIGABRT", 6, 6, " (a failed assertion, uncaught exception or damaged heap)"),
    ("SIGBUS", 7, 10, " (invalid memory access)"),
    ("SIGFPE", 8, 8, " (integer division by zero)"),
    ("SIGKILL", 9, 9, ""),
    ("SIGUSR1", 10, 30, ""),
    ("SIGSEGV", 11, 11, " (invalid memory access)"),
    ("SIGUSR2", 12, 31, ""),
    ("SIGPIPE", 13, 13, ""),
    ("SIGALRM", 14, 14, ""),
    ("SIGTERM", 15, 15, ""),
    ("SIGXCPU", 24, 24, ""),
    ("SIGXFSZ", 25, 25, ""),
    ("SIGVTALRM", 26, 26, ""),
    ("SIGPROF", 27, 27, ""),
    ("SIGSYS", 31, 12, ""),
];

const TERMINATING: [&str; 11] = [
    "SIGHUP",
    "SIGINT",
    "SIGQUIT",
    "SIGUSR1",
    "SIGUSR2",
    "SIGALRM",
    "SIGTERM",
    "SIGXCPU",
    "SIGXFSZ",
    "SIGVTALRM",
    "SIGPROF",
];

fn known() -> impl Iterator<Item = (i32, &'static str, &'static str)> {
    SIGNALS.into_iter().map(|(name, linux, macos, meaning)| {
        (if cfg!(target_os = "macos") { macos } else { linux }, name, meaning)
    })
}

/// The signals from outside that would end the judge, and that it can catch.
pub fn terminating() -> impl Iterator<Item = i32> {
    known().filter(|signal| TERMINATING.contains(&signal.1)).map(|signal| signal.0)
}

pub fn describe(number: i32) -> String {
    match known().find(|signal| signal.0 == number) {
        Some((_, name, meaning)) => format!("{name}{meaning}"),
        None => format!("signal {number}"),
    }
}
