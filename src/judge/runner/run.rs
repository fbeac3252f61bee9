//! Runs a program on an input, and gives its output and measurements.

use super::host::{self, Sinks};
use super::limits::{Ending, Limits, MIB, Measured};
use crate::error::{Context, Result, fail};
use crate::text::scratch::{Scratch, nameless_file};
use crate::text::spool::{SCRATCH_TROUBLE, Spool};
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::process::Command;

/// Of a long stderr, the start has the first error and the end has the last words.
const STDERR_START_BYTES: usize = 1 << 14;
const STDERR_END_BYTES: usize = 1 << 17;
const MOST_TRIES: u32 = 3;

#[derive(Default)]
pub struct Run {
    pub measured: Measured,
    pub stdout: Spool,
    pub stderr: String,
    /// The language's runtime refused it more memory.
    pub ran_out_of_heap: bool,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.measured.ending == Ending::Success
    }

    pub fn printed_nothing(&self) -> bool {
        self.stdout.start().trim_ascii().is_empty()
    }

    /// The limit that it passed, for a program that gets no verdict.
    pub fn overrun(&self, job: &Job) -> Option<String> {
        if self.stdout.bytes() > job.most_output {
            Some(format!("was stopped after printing {} MiB", job.most_output / MIB))
        } else if self.measured.memory > job.limits.memory {
            Some(format!("was stopped at {} MiB", job.limits.memory / MIB))
        } else if self.measured.is_late(job.limits) {
            Some(format!("was stopped after {} s", job.limits.cpu.as_secs_f64()))
        } else {
            None
        }
    }
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub input: &'a Spool,
    pub limits: Limits,
    /// It is stopped once it has printed more.
    pub most_output: u64,
}

/// The scratch space for one run after another.
pub struct Runner {
    folder: Scratch,
    /// A real file, as on most judges.
    stdin: File,
}

impl Runner {
    pub fn new() -> Result<Runner> {
        Ok(Runner { folder: Scratch::new()?, stdin: nameless_file().at(SCRATCH_TROUBLE)? })
    }

    /// `command` is given an empty folder. The inner error says that it could not be started.
    pub fn run(
        &mut self,
        job: &Job,
        command: impl Fn(&Path) -> Command,
    ) -> Result<io::Result<Run>> {
        for _ in 0..MOST_TRIES {
            if !self.folder.is_empty() {
                self.folder = Scratch::new()?;
            }
            let mut command = command(self.folder.path());
            command.stdin(self.fill_stdin(job.input).at(SCRATCH_TROUBLE)?);
            set_environment(&mut command);
            match capture(command, job) {
                Ok(run) if may_have_overslept(&run, job.limits) => {}
                run => return Ok(run),
            }
        }
        fail("the judge was suspended too often to time this run")
    }

    /// Where the last run of a built program left its files.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes over the old contents, which is much quicker than emptying the file first.
    fn fill_stdin(&mut self, input: &Spool) -> io::Result<File> {
        self.stdin.rewind()?;
        input.copy_to(&mut self.stdin)?;
        self.stdin.set_len(input.bytes())?;
        self.stdin.rewind()?;
        self.stdin.try_clone()
    }
}

fn set_environment(command: &mut Command) {
    // The user's locale must not change what a program prints.
    command.env("LC_ALL", host::LOCALE).env_remove("LANGUAGE");
    command.env("PYTHONUTF8", "1").env_remove("PYTHONIOENCODING");
    // Printing a backtrace takes some 40 MB, which would turn a panic into MLE.
    if command.get_envs().all(|(name, _)| name != "RUST_BACKTRACE") {
        command.env_remove("RUST_BACKTRACE");
    }
}

/// A sleep runs out even while its process is stopped, so such a run proves nothing.
fn may_have_overslept(run: &Run, limits: Limits) -> bool {
    let Measured { unwatched, .. } = run.measured;
    run.succeeded() && !unwatched.is_zero() && run.measured.own_time() + unwatched > limits.wall
}

fn capture(command: Command, job: &Job) -> io::Result<Run> {
    let mut stdout = Spool::default();
    let mut stderr: Vec<u8> = Vec::new();
    let sinks = Sinks {
        stdout: &mut |piece| {
            let stored = stdout.append(piece);
            stored.map_err(|cause| io::Error::other(format!("{SCRATCH_TROUBLE}: {cause}")))?;
            Ok(stdout.bytes() <= job.most_output)
        },
        stderr: &mut |piece| {
            stderr.extend_from_slice(piece);
            if stderr.len() > STDERR_START_BYTES + STDERR_END_BYTES {
                stderr.drain(STDERR_START_BYTES..stderr.len() - STDERR_END_BYTES);
            }
            Ok(true)
        },
    };
    let measured = host::run(command, job.limits, sinks)?;
    let stderr = String::from_utf8_lossy(&stderr).into_owned();
    Ok(Run { measured, stdout, stderr, ran_out_of_heap: false })
}
