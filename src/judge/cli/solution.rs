//! `judge solution`

use super::args::{Args, Flag, Spec};
use crate::error::Result;
use crate::problems;
use crate::report::{note, say};
use std::process::ExitCode;

const LANG: Flag = Flag::with_value("--lang", "LANGUAGE", "rust (the default), c or cpp");

pub const SPEC: Spec = Spec {
    name: "solution",
    summary: "Print our solution, ready to paste into an online judge",
    usage: "PROBLEM [--lang rust|c|cpp]",
    details: "PROBLEM is {problems}. HDU and lanqiao.cn take no Rust, so use --lang c\n\
        there. The C text is valid C++ too, and is what --lang cpp gives.",
    flags: &[&[LANG]],
    takes_command: false,
    examples: &[
        "judge solution hdu2514 --lang c | xclip -selection clipboard",
        "judge solution lanqiao",
    ],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let [problem] = args.exactly(["PROBLEM"])?;
    let row = problems::named(problem)?;
    let text = match args.word(LANG).as_deref() {
        None | Some("rust") => row.rust_solution,
        Some("c" | "cpp" | "c++") => row.c_solution,
        Some(other) => {
            return args.misuse(&format!("--lang takes rust or c (or cpp), not '{other}'"));
        }
    };
    say(text.trim_end())?;
    if !args.has(LANG) {
        note("this is Rust; HDU and lanqiao.cn need --lang c");
    }
    Ok(ExitCode::SUCCESS)
}
