//! What a process group is using while it runs, so that a runaway can be ended.

use super::sys::{Pid, platform};
use std::time::Duration;

#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    /// The resident size of the largest process.
    pub largest: u64,
    /// The resident size of all together, with shared pages counted once; 0 for one process.
    pub together: u64,
}

#[cfg(target_os = "linux")]
pub fn sample(group: Pid) -> Usage {
    // Fields of /proc/PID/stat, counted from the one after the name.
    const CPU_TICKS: std::ops::Range<usize> = 11..15;
    const RESIDENT_PAGES: usize = 21;
    const MILLISECONDS_PER_TICK: u64 = 10;

    let read = |pid: Pid, file: &str| {
        let bytes = std::fs::read(format!("/proc/{pid}/{file}")).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    };
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let members: Vec<Pid> = pids.filter(|&pid| platform::getpgid(pid) == group).collect();
    let mut usage = Usage::default();
    for &pid in &members {
        let stat = read(pid, "stat");
        let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
        let fields: Vec<u64> = fields.map(|field| field.parse().unwrap_or(0)).collect();
        let Some(pages) = fields.get(RESIDENT_PAGES) else { continue };
        let ticks: u64 = fields[CPU_TICKS].iter().sum();
        usage.cpu += Duration::from_millis(ticks * MILLISECONDS_PER_TICK);
        usage.largest = usage.largest.max(pages * platform::page_bytes());
        if members.len() > 1 {
            let rollup = read(pid, "smaps_rollup");
            let share = rollup.split_whitespace().skip_while(|&word| word != "Pss:").nth(1);
            usage.together += 1024 * share.and_then(|kib| kib.parse().ok()).unwrap_or(0);
        }
    }
    usage
}

/// Here the wall limit ends a runaway, and CPU time is known only afterwards.
#[cfg(target_os = "macos")]
pub fn sample(group: Pid) -> Usage {
    let largest = platform::members(group).map(platform::resident_bytes).max().unwrap_or(0);
    Usage { largest, ..Usage::default() }
}
