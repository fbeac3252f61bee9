//! `judge test -`: an input that the user types or pastes, and may keep as a case.

use crate::error::Result;
use crate::judging::cases::{save, single};
use crate::judging::print::saved_as;
use crate::judging::values::Case;
use crate::terminal::{note, say};
use std::io::{self, IsTerminal};
use std::path::Path;

pub fn read(save_in: Option<&Path>) -> Result<Case> {
    ask_for("the input", "");
    let case =
        Case { name: "stdin".into(), input: single::read_stdin()?, answer: None, path: None };
    let Some(folder) = save_in else { return Ok(case) };
    // The input is saved at once, so that an interrupt at the next question does not lose it.
    let (mut case, mut is_new) = save::in_folder(folder, "sample", &case)?;
    if case.answer.is_none() && io::stdin().is_terminal() {
        ask_for("the expected output", ". If you do not have it, type nothing");
        case.answer = Some(single::read_stdin()?).filter(|answer| !answer.is_blank());
        is_new |= save::in_folder(folder, "sample", &case)?.1;
    }
    say(saved_as(&case, is_new))?;
    Ok(case)
}

fn ask_for(what: &str, remark: &str) {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format!("type or paste {what}, and then press {end} on a new line{remark}"));
    }
}
