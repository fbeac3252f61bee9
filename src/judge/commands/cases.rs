//! `judge cases`

use crate::args::{Args, Flag, Spec};
use crate::error::{Context, Result, fail};
use crate::puzzles::{Problem, cases};
use crate::report::{escape, plural, say};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub const SPEC: Spec = Spec {
    name: "cases",
    summary: "Write a problem's cases into a folder",
    usage: "PROBLEM DIR [--force]",
    details: "PROBLEM is hdu2514 or lanqiao. Each case is a pair, NN-purpose.in and .out.\n\
        If a file of such a name holds something else, nothing is written.",
    flags: &[Flag("--force", "", "overwrite files that differ")],
    examples: &["judge cases hdu2514 my-cases"],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let [problem, folder] = args.exactly(["PROBLEM", "DIR"])?;
    let (cases, folder) = (cases::built_in(Problem::named(problem)?), Path::new(folder));
    let mut to_write: Vec<(PathBuf, &str)> = Vec::new();
    for case in &cases {
        for (extension, text) in [("in", &case.input), ("out", &case.answer)] {
            let path = folder.join(&case.name).with_extension(extension);
            match holds(&path, text) {
                Ok(true) => {}
                Ok(false) if !args.has("--force") => {
                    let path = path.display();
                    return fail(format!("{path} differs; nothing written (--force overwrites)"));
                }
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(error).at(path.display());
                }
                _ => to_write.push((path, text)),
            }
        }
    }
    fs::create_dir_all(folder).at(folder.display())?;
    for (path, text) in &to_write {
        fs::write(path, text).at(path.display())?;
    }
    let (cases, files) =
        (plural(cases.len() as u64, "case"), plural(to_write.len() as u64, "file"));
    say(format!("{cases} in {}, {files} written", escape(folder.display().to_string())))?;
    Ok(ExitCode::SUCCESS)
}

fn holds(path: &Path, text: &str) -> std::io::Result<bool> {
    Ok(fs::metadata(path)?.len() == text.len() as u64 && fs::read(path)? == text.as_bytes())
}
