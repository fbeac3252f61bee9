//! `judge statement`

use super::args::{Args, Flag, Spec};
use crate::error::Result;
use crate::problems;
use crate::terminal::say;
use std::process::ExitCode;

const LANG: Flag = Flag::with_value("--lang", "LANGUAGE", "en (the default) or zh");

pub const SPEC: Spec = Spec {
    name: "statement",
    summary: "Print a problem's statement",
    usage: "PROBLEM [--lang en|zh]",
    details: "PROBLEM is {problems}.",
    flags: &[&[LANG]],
    takes_command: false,
    examples: &["judge statement hdu2514", "judge statement lanqiao --lang zh"],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let [problem] = args.exactly(["PROBLEM"])?;
    let row = problems::named(problem)?;
    let text = match args.word(LANG).as_deref() {
        None | Some("en") => row.english_statement,
        Some("zh" | "zh-cn") => row.chinese_statement,
        Some(other) => return args.misuse(&format!("--lang takes en or zh, not '{other}'")),
    };
    say(text.trim_end())?;
    Ok(ExitCode::SUCCESS)
}
