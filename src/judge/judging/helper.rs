//! A user's checker, generator or reference. Its failure is an error, never a verdict.

use super::print::excerpt;
use crate::error::{Error, Result, fail};
use crate::report::progress::status;
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Run, Runner};
use crate::text::spool::Spool;
use crate::toolchain::build::{Build, Order, Role};
use crate::toolchain::program::Program;
use crate::toolchain::source::{Source, is_source};
use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

/// The least time that a helper gets for one run.
pub const HELPER_TIME: Duration = Duration::from_secs(10);
const COMPILER_LINES: usize = 20;

#[derive(Clone)]
pub struct Helper {
    /// Such as "the checker check.py".
    pub(super) title: String,
    pub program: Program,
    pub limits: Limits,
}

impl Helper {
    /// `path` is a source file, or else an executable.
    pub fn new(role: &str, path: &Path) -> Result<Helper> {
        let title = format!("the {role} {}", path.display());
        let program = if is_source(path) {
            status(&format!("Compiling the {role}"));
            let compiled = compile(
                &title,
                path,
                if role == "generator" { Role::RecordedHelper } else { Role::Helper },
            );
            status("");
            compiled?
        } else if path.is_dir() {
            return fail(format!("{title} is a folder, not a program"));
        } else {
            // A bare name means the file here, if there is one.
            let program = if path.exists() { Path::new(".").join(path) } else { path.into() };
            Program::Command { program: program.into(), args: Vec::new() }
        };
        Ok(Helper { title, program, limits: Limits::generous(HELPER_TIME) })
    }

    /// The run, unless it could not start or passed a limit. `occasion` is for the error.
    pub fn run(
        &self,
        runner: &mut Runner,
        input: &Spool,
        args: &[&OsStr],
        occasion: &str,
    ) -> Result<Run> {
        let args: Vec<_> = args.iter().map(|&arg| arg.into()).collect();
        let job = Job { stdin: input.clone(), args: &args, ..Job::new(self.limits) };
        let run = self.program.run(runner, &job).map_err(|error| match error {
            Error::Message(cause) => Error::Message(format!("{}, {occasion}: {cause}", self.title)),
            other => other,
        })?;
        match run.overrun() {
            Some(overrun) => self.blame(&overrun, occasion, &run),
            None => Ok(run),
        }
    }

    /// The run, if it ended well.
    pub fn succeed(
        &self,
        runner: &mut Runner,
        input: &Spool,
        args: &[&OsStr],
        occasion: &str,
    ) -> Result<Run> {
        let run = self.run(runner, input, args, occasion)?;
        if !run.succeeded() {
            return self.blame(&format!("ended with {}", run.measured.ending), occasion, &run);
        }
        Ok(run)
    }

    pub fn blame<T>(&self, what_it_did: &str, occasion: &str, run: &Run) -> Result<T> {
        let mut message = format!("{} {what_it_did} {occasion}", self.title);
        for line in excerpt::of_stderr(&self.program.stderr_of(run)).lines {
            message += &format!("\n  {line}");
        }
        fail(message)
    }
}

fn compile(title: &str, path: &Path, role: Role) -> Result<Program> {
    let rejection = match (Order {
        source: Source::read(path)?,
        role,
        flags: Vec::new(),
        includes: Vec::new(),
    })
    .build()?
    {
        Build::Ready(built) => return Ok(Program::Built(built)),
        Build::Rejected(rejection) => rejection,
    };
    let lines: Vec<&str> = rejection.message.lines().take(COMPILER_LINES).collect();
    fail(format!("{title} did not compile:\n{}", lines.join("\n")))
}
