//! Text for the terminal.

mod escape;

pub use escape::escape;

use crate::error::{Context, Error, Result};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Prints a line on stdout. Unlike `println!`, it does not panic when that fails.
pub fn say(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Error::ClosedPipe),
        written => written.at("cannot write to stdout"),
    }
}

/// Prints a message on stderr. Messages quote users' paths and words, so it is escaped.
pub fn note(message: impl Display) {
    let lines: Vec<String> = message.to_string().split('\n').map(escape).collect();
    let _ = writeln!(io::stderr(), "judge: {}", lines.join("\n"));
}

pub fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// 1234567 as "1,234,567".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
