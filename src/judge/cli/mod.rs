//! The command line. `args` splits the words by a subcommand's `Spec`, `source_options` adds those of
//! the source, and `options` gives them types. Each subcommand's file then hands the work on.

mod args;
mod cases;
mod explain;
mod options;
mod pasted;
mod solution;
mod source_options;
mod statement;
mod stress;
mod test;

use crate::error::{Result, fail};
use crate::problems;
use crate::terminal::{as_typed, say};
use crate::toolchain::is_source;
use args::{Args, Spec};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

type Handler = fn(&Args) -> Result<ExitCode>;

const SUBCOMMANDS: &[(&Spec, Handler)] = &[
    (&test::SPEC, test::run),
    (&stress::SPEC, stress::run),
    (&explain::SPEC, explain::run),
    (&statement::SPEC, statement::run),
    (&solution::SPEC, solution::run),
    (&cases::SPEC, cases::run),
];

fn overview() -> String {
    let mut text = "Judges attempts at a built-in problem ({problems}), or at any other.\n\n\
        Usage: judge SUBCOMMAND ...\n\n"
        .to_string();
    for (spec, _) in SUBCOMMANDS {
        text += &format!("  {:<11}{}\n", spec.name, spec.summary);
    }
    text += "\n`judge SUBCOMMAND --help` gives options and examples; `judge --version`, the version.\n\
        Exit code: 0 for AC, 1 for any other verdict, 2 for a usage error or the judge's failure.";
    with_problems(&text)
}

/// Help takes the problems' names and limits from their table.
fn with_problems(help: &str) -> String {
    let with_limits = |row: &problems::BuiltIn| {
        let limits = row.problem.limits;
        format!("{} ({} s, {} MiB)", row.name, limits.cpu.as_secs_f64(), limits.memory >> 20)
    };
    let limits: Vec<String> = problems::BUILT_IN.iter().map(with_limits).collect();
    help.replace("{problems}", &problems::names(|_| true).join(" or "))
        .replace("{limits}", &limits.join(", "))
}

fn show(text: &str) -> Result<ExitCode> {
    say(text.trim_end()).map(|()| ExitCode::SUCCESS)
}

pub fn dispatch(words: &[OsString]) -> Result<ExitCode> {
    let Some((name, rest)) = words.split_first() else {
        return fail(format!("a subcommand is missing\n\n{}", overview()));
    };
    let name = name.to_string_lossy();
    match (&*name, rest) {
        ("-V" | "--version", _) => return show(concat!("judge ", env!("CARGO_PKG_VERSION"))),
        ("help", [topic, ..]) => return dispatch(&[topic.clone(), "--help".into()]),
        ("-h" | "--help" | "help", _) => return show(&overview()),
        _ => {}
    }
    let Some((spec, run)) = SUBCOMMANDS.iter().find(|(spec, _)| spec.name == name) else {
        let known = SUBCOMMANDS.iter().map(|(spec, _)| spec.name).chain(["--help", "--version"]);
        let guess = if is_source(Path::new(&*name)) {
            format!("; did you mean 'judge test {}'?", as_typed(&*name))
        } else {
            args::suggestion(&name, known)
        };
        return fail(format!("unknown subcommand '{name}'{guess} (see judge --help)"));
    };
    if rest.iter().take_while(|word| *word != "--").any(|word| word == "-h" || word == "--help") {
        return show(&with_problems(&spec.help()));
    }
    run(&Args::parse(spec, rest)?)
}
