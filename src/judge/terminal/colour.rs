//! Colour, where the terminal takes it.

use std::env;
use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
}

pub fn paint(colour: Colour, text: &str) -> String {
    static WANTED: LazyLock<bool> = LazyLock::new(|| {
        let refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        is_smart_terminal(io::stdout()) && !refused
    });
    if *WANTED { format!("\x1b[1;{}m{text}\x1b[0m", colour as u8) } else { text.to_string() }
}

static ESCAPES_WORK: AtomicBool = AtomicBool::new(false);

/// Allows colour and progress on a terminal.
pub fn use_escapes() {
    ESCAPES_WORK.store(env::var_os("TERM").is_none_or(|kind| kind != "dumb"), Ordering::Relaxed);
}

pub fn is_smart_terminal(stream: impl IsTerminal) -> bool {
    ESCAPES_WORK.load(Ordering::Relaxed) && stream.is_terminal()
}
