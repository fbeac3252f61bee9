//! `make golden`: replays every golden file through the Rust solutions and their C twins.
//!
//! It stands apart from the other tests, for which cargo would first build the whole judge.

#[allow(dead_code, reason = "only the reader is needed here")]
#[path = "../../src/judge/text/plain.rs"]
mod plain;

use plain::PlainText;
use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
const TWIN_COMPILERS: [&[&str]; 2] = [&["gcc", "-std=c89"], &["g++", "-std=c++98", "-xc++"]];

fn main() -> io::Result<ExitCode> {
    // Cargo puts this program in `examples`, and the solutions beside that folder.
    let examples: PathBuf = env::current_exe()?.with_file_name("");
    let mut failed: usize = 0;
    for problem in ["hdu2514", "lanqiao"] {
        let solution = examples.with_file_name(format!("{problem}{EXE_SUFFIX}"));
        failed += replay(&format!("{problem}.rs"), &solution, problem)?;
        for compiler in TWIN_COMPILERS {
            let twin = examples.join(format!("twin{EXE_SUFFIX}"));
            if build_twin(problem, compiler, &twin)? {
                failed += replay(&format!("{problem}.c {}", compiler[1]), &twin, problem)?;
            }
        }
    }
    Ok(ExitCode::from(u8::from(failed > 0)))
}

/// False if the compiler is not installed.
fn build_twin(problem: &str, compiler: &[&str], twin: &Path) -> io::Result<bool> {
    let built = Command::new(compiler[0])
        .args(&compiler[1..])
        .args(["-O2", "-Wall", "-Wextra", "-Werror", "-pedantic", "-o"])
        .arg(twin)
        .arg(format!("{REPOSITORY}/src/solutions/{problem}.c"))
        .status();
    let is_ci = env::var("CI").as_deref() == Ok("true");
    match built {
        Ok(status) if status.success() => Ok(true),
        Err(error) if error.kind() == ErrorKind::NotFound && !is_ci => {
            println!("SKIPPED: {problem}.c, which needs {}", compiler[0]);
            Ok(false)
        }
        _ => Err(io::Error::other(format!("{} did not build {problem}.c", compiler[0]))),
    }
}

/// Gives the number of pairs that failed.
fn replay(title: &str, solution: &Path, problem: &str) -> io::Result<usize> {
    let mut inputs: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(format!("{REPOSITORY}/judge-data/{problem}/cases"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "in") {
            inputs.push(path);
        }
    }
    if inputs.is_empty() {
        return Err(io::Error::other(format!("{problem} has no golden files")));
    }
    inputs.sort();
    let mut failed: usize = 0;
    for input in &inputs {
        if !passes(solution, input)? {
            println!("FAILED: {title} on {}", input.display());
            failed += 1;
        }
    }
    println!("{title}: {} of {} golden files passed", inputs.len() - failed, inputs.len());
    Ok(failed)
}

fn passes(solution: &Path, input: &Path) -> io::Result<bool> {
    let clean_input = env::current_exe()?.with_file_name("golden.in");
    fs::write(&clean_input, read(input)?)?;
    let run = Command::new(solution).stdin(File::open(clean_input)?).output()?;
    let printed = String::from_utf8_lossy(&run.stdout).replace("\r\n", "\n");
    // An editor may have dropped the final newline, but the solution must print it.
    let answer = read(&input.with_extension("out"))?.trim_end_matches('\n').to_string() + "\n";
    Ok(run.status.success() && printed == answer)
}

/// As the judge reads it, since a pair may have been saved on Windows.
fn read(path: &Path) -> io::Result<String> {
    let text = PlainText::open(path).and_then(io::read_to_string);
    text.map_err(|cause| io::Error::other(format!("{}: {cause}", path.display())))
}
