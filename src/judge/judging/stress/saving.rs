//! Keeps a failing input where the user can find it again.

use crate::error::{Error, Result, fail};
use crate::judging::cases::save;
use crate::judging::print::saved_as;
use crate::judging::values::case::Case;
use crate::terminal::{note, say_all};
use std::path::Path;

#[derive(Default)]
pub struct Saved {
    lines: Vec<String>,
    /// This says why the folder of `--save` did not take the input.
    refusal: Option<String>,
}

/// Saves the case in `save_in`, or in the cache if that folder is not given or refuses it.
pub fn save_failing_input(case: &Case, save_in: Option<&Path>) -> Saved {
    let mut saved = Saved::default();
    match save_in.map(|folder| save::under_free_number(folder, "stress", case)) {
        Some(Ok(path)) => {
            saved.lines.push(format!("\n{}", saved_as(&path, case)));
            return saved;
        }
        Some(Err(Error::Message(refusal))) => saved.refusal = Some(refusal),
        _ => {}
    }
    match save::in_cache(case) {
        Ok(path) => saved.lines.push(format!("\n{}", saved_as(&path, case))),
        Err(Error::Message(trouble)) => note(trouble),
        Err(_) => {}
    }
    saved
}

impl Saved {
    /// Prints where the input is, and then fails if the user's own folder refused it.
    pub fn print(&self) -> Result<()> {
        say_all(&self.lines)?;
        self.refusal.as_ref().map_or(Ok(()), fail)
    }
}
