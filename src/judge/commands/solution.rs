//! `judge solution`

use crate::args::{Args, Flag, Spec};
use crate::error::Result;
use crate::puzzles::Problem;
use crate::report::{note, say};
use std::process::ExitCode;

pub const SPEC: Spec = Spec {
    name: "solution",
    summary: "Print exactly the text to paste into an online judge",
    usage: "PROBLEM [--lang rust|c]",
    details: "PROBLEM is hdu2514 or lanqiao. HDU and lanqiao.cn take no Rust, so use --lang c\n\
        there. The C text is valid C++ too.",
    flags: &[Flag("--lang", "LANGUAGE", "rust (the default) or c")],
    examples: &[
        "judge solution hdu2514 --lang c | xclip -selection clipboard",
        "judge solution lanqiao",
    ],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let [problem] = args.exactly(["PROBLEM"])?;
    let (rust, c) = match Problem::named(problem)? {
        Problem::Hdu2514 => {
            (include_str!("../../solutions/hdu2514.rs"), include_str!("../../solutions/hdu2514.c"))
        }
        Problem::Lanqiao => {
            (include_str!("../../solutions/lanqiao.rs"), include_str!("../../solutions/lanqiao.c"))
        }
    };
    let language = args.value("--lang").map(|name| name.to_string_lossy().to_lowercase());
    let text = match language.as_deref() {
        None | Some("rust") => rust,
        Some("c") => c,
        Some(other) => return args.misuse(&format!("--lang takes rust or c, not '{other}'")),
    };
    say(text.trim_end())?;
    if language.is_none() {
        note("this is Rust; HDU and lanqiao.cn need --lang c");
    }
    Ok(ExitCode::SUCCESS)
}
