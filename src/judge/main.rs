//! `judge`: finds the subcommand, runs it, and turns its result into an exit code.

mod args;
mod commands;
mod error;
mod puzzles;
mod report;
mod runner;

use args::Args;
use commands::SUBCOMMANDS;
use error::{Error, Result, fail};
use std::ffi::OsString;
use std::process::ExitCode;

fn overview() -> String {
    let mut text = "Judges attempts at HDU 2514, the Lanqiao Cup 2016 10-cell count, \
        or any folder of cases.\n\nUsage: judge SUBCOMMAND ...\n\n"
        .to_string();
    for (spec, _) in SUBCOMMANDS {
        text += &format!("  {:<11}{}\n", spec.name, spec.summary);
    }
    text + "\n`judge SUBCOMMAND --help` gives options and examples; `judge --version`, the version.\n\
        Exit code: 0 for AC, 1 for any other verdict, 2 for a usage error or the judge's failure."
}

fn show(text: &str) -> Result<ExitCode> {
    report::say(text).map(|()| ExitCode::SUCCESS)
}

fn dispatch(words: &[OsString]) -> Result<ExitCode> {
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
        let guess = args::suggestion(&name, known);
        return fail(format!("unknown subcommand '{name}'{guess} (see judge --help)"));
    };
    if rest.iter().take_while(|word| *word != "--").any(|word| word == "-h" || word == "--help") {
        return show(&spec.help());
    }
    run(&Args::parse(spec, rest)?)
}

fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    dispatch(&words).unwrap_or_else(|error| {
        if let Error::Message(message) = error {
            report::note(message);
        }
        ExitCode::from(2)
    })
}
