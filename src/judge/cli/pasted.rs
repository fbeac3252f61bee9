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
    let mut case =
        Case { name: "stdin".into(), input: single::read_stdin()?, answer: None, path: None };
    let Some(folder) = save_in else { return Ok(case) };
    // The input is saved at once, so that an interrupt at the next question does not lose it.
    let path = save::under_free_number(folder, "sample", &case)?;
    if io::stdin().is_terminal() {
        ask_for("the expected output", ". If you do not have it, type nothing");
        case.answer = Some(single::read_stdin()?).filter(|answer| !answer.is_blank());
    }
    if let Some(answer) = &case.answer {
        save::add_answer(&path, answer)?;
    }
    say(saved_as(&path, &case))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Case { name, path: Some(path), ..case })
}

fn ask_for(what: &str, remark: &str) {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format!("type or paste {what}, and then press {end} on a new line{remark}"));
    }
}
