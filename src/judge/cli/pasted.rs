//! `judge test -`: an input that the user types or pastes, and may keep as a case.

use crate::error::{Context, Result, fail};
use crate::judging::cases::save;
use crate::judging::print::saved_as;
use crate::judging::values::Case;
use crate::runner::host::TERMINAL_LINE_BYTES;
use crate::terminal::{grouped, note, say};
use crate::text::plain::PlainText;
use crate::text::spool::Spool;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

pub fn read(save_in: Option<&Path>) -> Result<Case> {
    let case = Case { name: "stdin".into(), input: read_input()?, ..Case::default() };
    let Some(folder) = save_in else { return Ok(case) };
    // The input is saved at once, so that an interrupt at the next question does not lose it.
    let (mut case, mut is_new) = save::in_folder(folder, "sample", &case)?;
    if case.answer.is_none() && io::stdin().is_terminal() {
        let advice = format!(
            "Save it as {} yourself",
            case.path.clone().unwrap_or_default().with_extension("out").display()
        );
        case.answer =
            Some(ask_for("the expected output", ". If you do not have it, type nothing", &advice)?)
                .filter(|answer| !answer.is_blank());
        is_new |= save::in_folder(folder, "sample", &case)?.1;
    }
    say(saved_as(&case, is_new))?;
    Ok(case)
}

fn read_input() -> Result<Spool> {
    let mut input = if io::stdin().is_terminal() {
        ask_for(
            "the input",
            "",
            "Save it in a file, and give that file's name in place of the dash",
        )?
    } else {
        Spool::read(io::stdin(), "stdin")?.as_loaded()?
    };
    input.end_last_line()?;
    Ok(input)
}

/// Reads from the terminal up to the next Ctrl-D. `advice` is for a line that is too long for it.
fn ask_for(what: &str, remark: &str, advice: &str) -> Result<Spool> {
    let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
    note(format!("type or paste {what}, and then press {end} on a new line{remark}"));
    if cfg!(target_os = "macos") {
        note(format!(
            "this terminal hangs on a line of over 1,000 characters. Then press Ctrl-C. {advice}"
        ));
    }
    let mut text: Vec<u8> = Vec::new();
    PlainText::new(io::stdin()).read_to_end(&mut text).at("stdin")?;
    let lines = || text.split_inclusive(|&byte| byte == b'\n');
    if let Some(most) = TERMINAL_LINE_BYTES {
        if let Some(index) = lines().position(|line| line.len() > most) {
            let (number, most) = (index + 1, grouped(most as u64));
            return fail(format!(
                "the terminal cut line {number} of {what} at {most} bytes. {advice}"
            ));
        }
    }
    // An Enter that was pressed after the last question is no part of this answer.
    let kept = lines().skip_while(|line| line.trim_ascii().is_empty());
    Spool::from(kept.flatten().copied().collect::<Vec<u8>>()).as_loaded()
}
