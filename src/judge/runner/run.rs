//! Runs a program on an input, and gives its output and measurements.

use super::fork::Forks;
use super::host::{self, ForkServer, Sinks};
use super::limits::{Ending, Limits, MIB, Measured};
use crate::error::{Context, Result, fail};
use crate::text::readable;
use crate::text::scratch::{Scratch, nameless_file};
use crate::text::spool::{SCRATCH_TROUBLE, Spool};
use std::ffi::OsString;
use std::fs::{self, File, FileTimes, Metadata};
use std::io::{self, Seek};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

/// The start of a long stderr is kept for the first error, and its end for the last words.
const STDERR_START_BYTES: usize = 1 << 16;
const STDERR_END_BYTES: usize = 1 << 17;
const COLOUR_VARIABLES: [&str; 3] = ["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS"];
const MOST_TRIES: u32 = 3;

#[derive(Clone)]
pub struct Job<'a> {
    pub stdin: Spool,
    pub limits: Limits,
    pub args: &'a [OsString],
    pub environment: &'a [(&'a str, String)],
    /// These files are put into the program's folder. With `Some`, what it writes there counts as
    /// output.
    pub files: Option<&'a [(&'a str, &'a Spool)]>,
    /// The program is to write a file of this name in its folder.
    pub output_file: Option<&'a str>,
    /// A screening runner may fork the program, if that has a fork server.
    pub may_fork: bool,
}

impl Job<'_> {
    pub fn new(limits: Limits) -> Self {
        Job {
            stdin: Spool::default(),
            limits,
            args: &[],
            environment: &[],
            files: None,
            output_file: None,
            may_fork: false,
        }
    }
}

#[derive(Clone)]
pub struct Run {
    pub limits: Limits,
    pub measured: Measured,
    pub stdout: Spool,
    pub stderr: String,
    /// It wrote so many bytes to stderr, of which the middle may have been dropped.
    pub stderr_bytes: u64,
    /// These bytes count against the output limit.
    pub output_bytes: u64,
    /// The program left these files in its folder. They are sorted, and hidden ones are left out.
    pub new_files: Vec<OsString>,
    /// It read some of its stdin.
    pub read_stdin: bool,
    /// It read these of the job's files. Some file systems do not tell, and then none is listed.
    pub read_files: Vec<String>,
    /// The language's runtime refused it more memory.
    pub ran_out_of_heap: bool,
}

impl Run {
    pub fn new(limits: Limits) -> Run {
        Run {
            limits,
            measured: Measured::default(),
            stdout: Spool::default(),
            stderr: String::new(),
            stderr_bytes: 0,
            output_bytes: 0,
            new_files: Vec::new(),
            read_stdin: false,
            read_files: Vec::new(),
            ran_out_of_heap: false,
        }
    }

    pub fn succeeded(&self) -> bool {
        self.measured.ending == Ending::Success
    }

    pub fn is_late(&self) -> bool {
        self.measured.is_late(self.limits)
    }

    /// Names the limit that was exceeded, for a program that gets no verdict.
    pub fn overrun(&self) -> Option<String> {
        let limits = self.limits;
        if self.output_bytes > limits.output {
            Some(format!("was stopped after printing {} MiB", limits.output / MIB))
        } else if self.measured.memory > limits.memory {
            Some(format!("was stopped at {} MiB", limits.memory / MIB))
        } else if self.is_late() {
            Some(format!("was stopped after {} s", limits.cpu.as_secs_f64()))
        } else {
            None
        }
    }

    /// A sleep runs out even while its process is stopped, so such a run proves nothing.
    fn may_have_overslept(&self) -> bool {
        let unwatched = self.measured.unwatched;
        self.succeeded()
            && !unwatched.is_zero()
            && self.measured.own_time() + unwatched > self.limits.wall
    }
}

/// A runner holds the scratch space for one run after another.
pub struct Runner {
    folder: Scratch,
    is_folder_used: bool,
    /// The input is a real file, as on most judges.
    stdin: File,
    time_used: Duration,
    forks: Option<Forks>,
}

impl Runner {
    pub fn new() -> Result<Runner> {
        let folder = Scratch::new()?;
        let stdin = nameless_file().at(SCRATCH_TROUBLE)?;
        Ok(Runner { folder, is_folder_used: false, stdin, time_used: Duration::ZERO, forks: None })
    }

    /// Such a runner is for many small runs, of which only the failures are looked at closely.
    pub fn screening() -> Result<Runner> {
        Ok(Runner { forks: ForkServer::WORKS.then(Forks::default), ..Runner::new()? })
    }

    pub fn can_fork(&self) -> bool {
        self.forks.is_some()
    }

    /// `command` is given a fresh folder. The inner error says that it could not be started.
    pub fn run(
        &mut self,
        job: &Job,
        command: impl Fn(&Path) -> Command,
    ) -> Result<io::Result<Run>> {
        self.run_or_fork(job, command, |_| None)
    }

    /// Works like `run`, for a program that may have a fork server.
    pub fn run_or_fork(
        &mut self,
        job: &Job,
        command: impl Fn(&Path) -> Command,
        fork_server: impl Fn(&Path) -> Option<Command>,
    ) -> Result<io::Result<Run>> {
        let mut may_fork = job.may_fork && self.can_fork();
        for _ in 0..MOST_TRIES {
            if std::mem::replace(&mut self.is_folder_used, true) {
                self.folder = Scratch::new()?;
            }
            self.write_files(job).at(SCRATCH_TROUBLE)?;
            let folder = self.folder.path();
            let mut ordinary = self.prepared(command(folder))?;
            ordinary.args(job.args).envs(job.environment.iter().cloned());
            let server = may_fork.then(|| fork_server(folder)).flatten();
            let server = server.map(|server| self.prepared(server)).transpose()?;
            may_fork = server.is_some();
            match self.capture(ordinary, server, job) {
                Err(_) if may_fork => may_fork = false,
                Ok(run) if run.may_have_overslept() => {}
                run => return Ok(run),
            }
        }
        fail("the judge was suspended too often to time this run")
    }

    /// Adds up the time of all runs so far. Waiting for a CPU does not count, so a busy machine
    /// changes nothing.
    pub fn time_used(&self) -> Duration {
        self.time_used
    }

    /// The last run had this folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Reads a regular file that the last run left in its folder.
    pub fn left_file(&self, name: impl AsRef<Path>) -> Result<Option<Spool>> {
        let path = self.folder.path().join(name);
        if !path.symlink_metadata().is_ok_and(|entry| entry.is_file()) {
            return Ok(None);
        }
        Spool::read(File::open(path).at(SCRATCH_TROUBLE)?, SCRATCH_TROUBLE).map(Some)
    }

    fn prepared(&self, mut command: Command) -> Result<Command> {
        command.stdin(self.stdin.try_clone().at(SCRATCH_TROUBLE)?);
        // The user's locale and taste in colours must not change what a program prints.
        command.env("LC_ALL", host::LOCALE).env_remove("LANGUAGE");
        for name in COLOUR_VARIABLES {
            command.env_remove(name);
        }
        Ok(command)
    }

    /// Writes the job's files and its stdin.
    fn write_files(&mut self, job: &Job) -> io::Result<()> {
        for (name, text) in job.files.unwrap_or_default() {
            let mut file = File::create(self.folder.path().join(name))?;
            text.copy_to(&mut file)?;
            mark_unread(&file);
        }
        // Writing over the old contents is much quicker than emptying the file first.
        self.stdin.rewind()?;
        job.stdin.copy_to(&mut self.stdin)?;
        self.stdin.set_len(job.stdin.len())?;
        self.stdin.rewind()?;
        mark_unread(&self.stdin);
        Ok(())
    }

    fn capture(&mut self, command: Command, server: Option<Command>, job: &Job) -> io::Result<Run> {
        let mut run = Run::new(job.limits);
        let mut stderr: Vec<u8> = Vec::new();
        let folder = self.folder.path();
        let sinks = Sinks {
            stdout: &mut |piece| {
                let stored = run.stdout.append(piece);
                stored.map_err(|cause| io::Error::other(format!("{SCRATCH_TROUBLE}: {cause}")))?;
                Ok(run.stdout.len() <= job.limits.output)
            },
            stderr: &mut |piece| {
                stderr.extend_from_slice(piece);
                run.stderr_bytes += piece.len() as u64;
                if stderr.len() > STDERR_START_BYTES + STDERR_END_BYTES {
                    stderr.drain(STDERR_START_BYTES..stderr.len() - STDERR_END_BYTES);
                }
                Ok(true)
            },
            are_files_too_large: &|| bytes_written(folder, job) > job.limits.output,
        };
        run.measured = match self.forks.as_mut().zip(server) {
            Some((forks, server)) => forks.run(server, &command, job.args, job.limits, sinks)?,
            None => host::run(command, job.limits, sinks)?,
        };
        self.time_used += run.measured.own_time();
        run.stderr = readable(&stderr);
        run.output_bytes = run.stdout.len().max(bytes_written(folder, job));
        // The program shares this file's position, unless it opens /dev/stdin or maps the file, as on Unix.
        run.read_stdin =
            self.stdin.stream_position()? > 0 || (cfg!(unix) && was_read(self.stdin.metadata()));
        let given = job.files.unwrap_or_default().iter().map(|&(name, _)| name);
        run.read_files =
            given.filter(|name| was_read(folder.join(name).metadata())).map(String::from).collect();
        let left = names_in(folder);
        self.is_folder_used = !left.as_ref().is_ok_and(Vec::is_empty);
        run.new_files = left.unwrap_or_default();
        run.new_files
            .retain(|name| is_new(name, job) && !name.as_encoded_bytes().starts_with(b"."));
        run.new_files.sort();
        Ok(run)
    }
}

/// Most file systems renew a time of access that lies this far back, as soon as the file is read.
fn long_ago() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

/// If this fails, the file will seem to have been read, and then nobody is accused of ignoring it.
fn mark_unread(file: &File) {
    let _ = file.set_times(FileTimes::new().set_accessed(long_ago()));
}

fn was_read(file: io::Result<Metadata>) -> bool {
    file.and_then(|file| file.accessed()).is_ok_and(|time| time > long_ago())
}

fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
}

fn is_new(name: &OsString, job: &Job) -> bool {
    job.files.unwrap_or_default().iter().all(|(given, _)| name != given)
}

/// Measures what has been added to the folder, for a job that works through files.
fn bytes_written(folder: &Path, job: &Job) -> u64 {
    let Some(given) = job.files else { return 0 };
    let size = |name: OsString| folder.join(name).symlink_metadata().map_or(0, |file| file.len());
    let total: u64 = names_in(folder).into_iter().flatten().map(size).sum();
    total.saturating_sub(given.iter().map(|(_, text)| text.len()).sum())
}
