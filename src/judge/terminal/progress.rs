//! A status line on stderr, shown only on a terminal.

use super::colour::is_smart_terminal;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

const BAR_WIDTH: usize = 24;

/// Replaces the line; an empty text clears it.
pub fn status(text: &str) {
    static SHOWN_WIDTH: AtomicUsize = AtomicUsize::new(0);
    let old_width = SHOWN_WIDTH.swap(text.len(), Ordering::Relaxed);
    if old_width + text.len() > 0 && is_smart_terminal(io::stderr()) {
        let _ = io::stderr().write_all(format!("\r{text:<old_width$}\r").as_bytes());
    }
}

pub fn bar(done: u64, total: u64, elapsed: Duration) -> String {
    let share = done as f64 / total as f64;
    let filled = "#".repeat((share * BAR_WIDTH as f64) as usize);
    let left = match (elapsed.as_secs_f64() * (1.0 - share) / share).ceil() as u64 {
        seconds @ 0..120 => format!("{seconds} s"),
        seconds @ 120..7200 => format!("{} min", seconds / 60),
        seconds => format!("{} h", seconds / 3600),
    };
    format!("[{filled:-<BAR_WIDTH$}] {:5.1}%, {left} left", 100.0 * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_shows_share_and_time_left() {
        assert_eq!(
            bar(1, 4, Duration::from_secs(5)),
            "[######------------------]  25.0%, 15 s left"
        );
        assert!(bar(1, 100, Duration::from_secs(10)).ends_with(", 16 min left"));
    }
}
