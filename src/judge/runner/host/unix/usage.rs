//! What a process group is using while it runs, so that a runaway can be ended.

use crate::runner::limits::Limits;

#[cfg(target_os = "linux")]
pub use linux::{own_peak, sample};

/// Here a child is not known to inherit the figure.
#[cfg(target_os = "macos")]
pub fn own_peak() -> u64 {
    0
}

/// Here the wall limit ends a runaway, and CPU time is known only afterwards.
#[cfg(target_os = "macos")]
pub fn sample(group: super::sys::Pid, _: Limits) -> crate::runner::host::watch::Usage {
    use super::sys::platform::{members, resident_bytes};
    let largest = members(group).map(resident_bytes).max().unwrap_or(0);
    crate::runner::host::watch::Usage { largest, ..Default::default() }
}

#[cfg(target_os = "linux")]
mod linux {
    use super::super::sys::{self, Pid};
    use crate::runner::host::watch::Usage;
    use crate::runner::limits::{GENEROUS_MEMORY, MIB};
    use std::fs;
    use std::time::Duration;

    struct Stat {
        is_runnable: bool,
        cpu: Duration,
        resident: u64,
    }

    pub fn sample(group: Pid, limits: super::Limits) -> Usage {
        let members: Vec<Pid> =
            ids_in("/proc").filter(|&pid| sys::group_of(pid) == Some(group)).collect();
        let mut usage = Usage::default();
        let mut is_runnable = false;
        let mut live_threads: Vec<String> = Vec::new();
        for &pid in &members {
            let Some(process) = stat(&pid.to_string()) else { continue };
            usage.cpu += process.cpu;
            // Each thread has its own state, and a main thread that has ended shows no memory.
            let mut live_thread: Option<String> = None;
            for id in ids_in(&format!("/proc/{pid}/task")) {
                let folder = format!("{pid}/task/{id}");
                let Some(thread) =
                    stat(&folder).filter(|thread| thread.resident > 0 || thread.is_runnable)
                else {
                    continue;
                };
                usage.largest = usage.largest.max(thread.resident);
                live_thread = Some(folder);
                if thread.is_runnable {
                    is_runnable = true;
                    break;
                }
            }
            let Some(thread) = live_thread else { continue };
            usage.stack = usage.stack.max(size(&thread, "status", "VmStk:"));
            live_threads.push(thread);
        }
        // This counts a shared page once. It is slow, and holds up a compiler that is far from its limit.
        let most_together = usage.largest * live_threads.len() as u64;
        if members.len() > 1 && (limits.memory < GENEROUS_MEMORY || most_together > limits.memory) {
            usage.together =
                live_threads.iter().map(|thread| size(thread, "smaps_rollup", "Pss:")).sum();
        }
        Usage { is_runnable: Some(is_runnable), ..usage }
    }

    /// The kernel's counts are not exact, so this is rounded up.
    pub fn own_peak() -> u64 {
        size("self", "status", "VmHWM:") + MIB / 2
    }

    fn ids_in(folder: &str) -> impl Iterator<Item = Pid> + use<> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
    }

    fn read(folder: &str, file: &str) -> String {
        let bytes = fs::read(format!("/proc/{folder}/{file}")).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn stat(folder: &str) -> Option<Stat> {
        // Fields are counted from the one after the name.
        const STATE: usize = 0;
        const CPU_TICKS: std::ops::Range<usize> = 11..15;
        const RESIDENT_PAGES: usize = 21;
        const MILLISECONDS_PER_TICK: u64 = 10;

        let text = read(folder, "stat");
        let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        let ticks: u64 = CPU_TICKS.filter_map(number).sum();
        Some(Stat {
            resident: number(RESIDENT_PAGES)? * sys::platform::page_bytes(),
            cpu: Duration::from_millis(ticks * MILLISECONDS_PER_TICK),
            is_runnable: fields[STATE] == "R",
        })
    }

    /// Reads the bytes from a line such as `Pss: 12 kB`.
    fn size(folder: &str, file: &str, label: &str) -> u64 {
        let text = read(folder, file);
        let kib = text.split_whitespace().skip_while(|&word| word != label).nth(1);
        1024 * kib.and_then(|kib| kib.parse().ok()).unwrap_or(0)
    }
}
