//! Text for the terminal.

mod colour;
mod escape;
pub mod progress;

use crate::error::{Context, Error, Result};
pub use colour::{Colour, paint, use_escapes};
pub use escape::{as_typed, clip, columns, escape, escape_path, prose};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Prints a line on stdout. Unlike `println!`, it does not panic when that fails.
pub fn say(line: impl Display) -> Result<()> {
    write(format!("{line}\n").as_bytes())
}

/// Prints text as it is, for a file that the user is to copy.
pub fn write(text: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Error::ClosedPipe),
        written => written.at("cannot write to stdout"),
    }
}

/// Prints a message on stderr. Messages quote users' paths and words, so it is escaped.
pub fn note(message: impl Display) {
    progress::status("");
    let lines: Vec<String> =
        message.to_string().replace('\t', "    ").lines().map(escape).collect();
    let _ = writeln!(io::stderr(), "judge: {}", lines.join("\n"));
}

pub fn say_all(lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
    lines.into_iter().try_for_each(say)
}

pub fn indented(lines: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    lines.into_iter().map(|line| format!("  {line}")).collect()
}

/// Gives the first items, and then "..." if there are more.
pub fn first_few(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    const MOST: usize = 5;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST).map(|item| item.to_string()).collect();
    shown.extend(items.next().map(|_| "...".into()));
    shown
}

pub fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Writes 1234567 as "1,234,567".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
