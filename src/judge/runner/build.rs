//! Compiles a source file in a scratch folder.

use super::language::Language;
use super::limits::{Limits, MIB, Measured, STACK_BYTES};
use super::text::Clean;
use super::{Program, host, scratch};
use crate::error::{Context, Result, fail};
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const COMPILE_TIME: Duration = Duration::from_secs(20);
const COMPILE_LIMITS: Limits = Limits { cpu: COMPILE_TIME, wall: COMPILE_TIME, memory: 2048 * MIB };
const MOST_SOURCE_BYTES: u64 = MIB;
const MOST_MESSAGE_BYTES: usize = 1 << 14;

pub enum Built {
    /// With the compiler and its time, for the report.
    Ready(Program, String),
    /// With the compiler's message.
    Rejected(String),
}

struct Compiled {
    measured: Measured,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

pub fn build(file: &Path) -> Result<Built> {
    let mut source = Vec::new();
    let opened = Clean::open(file).at(file.display())?;
    let language = Language::of(file)?;
    opened.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut source).at(file.display())?;
    if source.len() as u64 > MOST_SOURCE_BYTES {
        return fail(format!("{}: a source file may be at most 1 MiB", file.display()));
    }
    if language.needs_utf8 && !declares_encoding(language, &source) {
        // Chinese editions of Windows save comments as GBK.
        source = String::from_utf8_lossy(&source).into_owned().into_bytes();
    }
    let folder = scratch()?;
    let (compiler, Compiled { measured, stdout, stderr }) =
        compile(language, &source, folder.path())?;
    let rejected = |message: String| Ok(Built::Rejected(message));
    if measured.is_late(COMPILE_LIMITS) {
        return rejected(format!("{compiler} was stopped after {} s", COMPILE_TIME.as_secs()));
    }
    if measured.memory > COMPILE_LIMITS.memory {
        return rejected(format!("{compiler} was stopped at {} MiB", COMPILE_LIMITS.memory / MIB));
    }
    if measured.failure.is_some() {
        check_working(language, folder.path())?;
        return rejected(in_users_terms(&String::from_utf8_lossy(&stderr), language, file));
    }
    if !folder.path().join(language.product.0).exists() {
        return rejected(language.product.1.into());
    }
    let how = format!("{compiler}{}, {:.1} s", language.options, measured.wall.as_secs_f64());
    let printed = String::from_utf8_lossy(&stdout).trim_end().to_string();
    Ok(Built::Ready(Program::Built { language, folder, printed }, how))
}

/// The compiler saw our copy of the source, under another name.
fn in_users_terms(message: &str, language: &Language, file: &Path) -> String {
    let (ours, theirs) = (language.source, file.file_name().unwrap_or_default().to_string_lossy());
    let misnamed_class = message.contains("is public, should be declared in a file named");
    let rule = if misnamed_class { format!("{}\n", language.product.1) } else { String::new() };
    rule + &message
        .replace(&format!("{ours}:"), &format!("{theirs}:"))
        .replace(&format!("File \"{ours}\""), &format!("File \"{theirs}\""))
}

/// Python lets a file name its encoding in a comment on one of its first two lines.
fn declares_encoding(language: &Language, source: &[u8]) -> bool {
    let text = String::from_utf8_lossy(source);
    let declares = |line: &str| line.starts_with('#') && line.contains("coding");
    let not_utf8 = |line: &str| !line.to_lowercase().contains("utf");
    language.name == "Python" && text.lines().take(2).any(|line| declares(line) && not_utf8(line))
}

fn compile(language: &Language, source: &[u8], folder: &Path) -> Result<(&'static str, Compiled)> {
    let copy = folder.join(language.source);
    fs::write(&copy, source).at(copy.display())?;
    let mut args: Vec<String> = language.compile.iter().map(|&arg| arg.into()).collect();
    if let Some(prefix) = language.linker_prefix.filter(|_| cfg!(target_os = "macos")) {
        // macOS caps the stack's rlimit at 64 MiB, so the program must ask for its own.
        args.push(format!("{prefix}-Wl,-stack_size,{STACK_BYTES:#x}"));
    }
    for &compiler in language.compilers {
        match run_tool(compiler, &args, folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            compiled => return Ok((compiler, compiled.at(format!("cannot run {compiler}"))?)),
        }
    }
    let (name, compiler) = (language.name, language.compilers[0]);
    fail(format!("{name} needs {compiler}, which is not on PATH: install it, or use -- COMMAND"))
}

/// A toolchain that rejects even the smallest program is at fault itself, so that is not CE.
fn check_working(language: &Language, folder: &Path) -> Result<()> {
    let (compiler, compiled) = compile(language, language.smallest.as_bytes(), folder)?;
    if compiled.measured.failure.is_some() {
        let message = String::from_utf8_lossy(&compiled.stderr);
        return fail(format!("{compiler} does not work; repair or install it: {}", message.trim()));
    }
    Ok(())
}

fn run_tool(tool: &str, args: &[String], folder: &Path) -> io::Result<Compiled> {
    let mut command = Command::new(tool);
    // With TMPDIR here, a compiler that is killed leaves nothing behind.
    command.args(args).current_dir(folder).env("TMPDIR", folder).stdin(Stdio::null());
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let keep_start = |kept: &mut Vec<u8>, piece: &[u8]| {
        kept.extend(piece.iter().take(MOST_MESSAGE_BYTES - kept.len()));
        Ok(true)
    };
    let measured = host::run(
        command,
        COMPILE_LIMITS,
        [&mut |piece| keep_start(&mut stdout, piece), &mut |piece| keep_start(&mut stderr, piece)],
    )?;
    Ok(Compiled { measured, stdout, stderr })
}
