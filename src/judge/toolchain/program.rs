//! A program that is ready to run: an attempt, its sanitized build, or a helper.

use super::compile::artifact::Artifact;
use super::compile::keep_temporary_files_in;
use super::compile::spec::{CompileSpec, Role};
use super::languages::LANGUAGES;
use super::languages::language::{Language, ShallowRun, Words};
use super::languages::messages::Warning;
use super::languages::sanitizer::is_advice_on_backtraces;
use super::source::Source;
use crate::error::{Context, Result};
use crate::runner::host;
use crate::runner::limits::{Limits, MIB};
use crate::runner::run::{Job, Run, Runner};
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::process::Command;
use std::sync::{Arc, OnceLock};

/// Sanitizers slow a program down, and give it larger frames and guarded blocks.
const SANITIZED_TIME_FACTOR: u32 = 10;
const SANITIZED_SIZE_FACTOR: u64 = 4;

#[derive(Clone)]
pub enum Program {
    Executable(Executable),
    /// A command is run as the user typed it. Unless it works through files, it runs in the current
    /// folder.
    Command {
        program: OsString,
        args: Vec<OsString>,
    },
}

#[derive(Clone)]
pub struct Executable {
    pub artifact: Arc<Artifact>,
    command_line: Words,
    warnings: Vec<Warning>,
    pub runtime_works: Arc<OnceLock<()>>,
    pub(super) sanitized_build: Arc<OnceLock<SanitizedBuild>>,
}

#[derive(Clone)]
pub enum SanitizedBuild {
    Ready(Executable),
    /// The language has no such build, as its runtime finds such faults itself.
    NotNeeded,
    /// The text gives the reason.
    Unavailable(String),
}

impl Program {
    pub fn built(&self) -> Option<&Executable> {
        match self {
            Program::Executable(built) => Some(built),
            Program::Command { .. } => None,
        }
    }

    /// The language of a COMMAND is unknown, so it is assumed to start slowly.
    pub fn starts_slowly(&self) -> bool {
        host::STARTS_SLOWLY || self.built().is_none_or(|built| built.language().starts_slowly)
    }

    pub fn has_fork_server(&self) -> bool {
        self.built().is_some_and(|built| built.fork_server_words().is_some())
    }

    /// `job` has the problem's limits, and the run has those that this program was given.
    pub fn run(&self, runner: &mut Runner, job: &Job) -> Result<Run> {
        let command = |folder: &Path| match self {
            Program::Executable(built) => built.command(job.limits.memory, folder),
            Program::Command { program, args } => typed_command(program, args, job, folder),
        };
        let limits = self.built().map_or(job.limits, |built| built.stretch(job.limits));
        let fork_server = |folder: &Path| self.built()?.fork_server(folder);
        let mut run = runner
            .run_or_fork(&Job { limits, ..job.clone() }, command, fork_server)?
            .or_else(|error| {
                let program = command(Path::new("")).get_program().to_string_lossy().into_owned();
                Err(error).at(format!("cannot run {program}"))
            })?;
        run.ran_out_of_heap = self.built().is_some_and(|built| built.ran_out_of_heap(&run));
        Ok(run)
    }

    /// Gives what it wrote to stderr with the user's name for the source, and without the advice to
    /// set a variable that the judge would remove.
    pub fn in_users_terms(&self, stderr: &str) -> String {
        let kept: String =
            stderr.split_inclusive('\n').filter(|line| !is_advice_on_backtraces(line)).collect();
        self.built().map_or(kept.clone(), |built| built.artifact.in_users_terms(&kept))
    }
}

fn new_command(program: &OsStr) -> Command {
    let mut command = Command::new(program);
    for &(name, value) in LANGUAGES.iter().flat_map(|language| language.environment) {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command
}

/// A job with files runs in `folder`. Each word that names a file here must then still name that
/// file, except for the names of the job's own files.
fn typed_command(program: &OsStr, args: &[OsString], job: &Job, folder: &Path) -> Command {
    let elsewhere = job.files.map(|_| folder);
    let is_jobs_own = |path: &Path| {
        let given = job.files.unwrap_or_default().iter().map(|&(name, _)| name);
        given.chain(job.output_file).any(|name| path::absolute(name).is_ok_and(|own| own == path))
    };
    let anchored = |word: &OsStr| match path::absolute(word) {
        Ok(path) if elsewhere.is_some() && path.exists() && !is_jobs_own(&path) => {
            path.into_os_string()
        }
        _ => word.into(),
    };
    let program = host::locate(program);
    let is_path = Path::new(&program).components().count() > 1;
    let mut command = new_command(&if is_path { anchored(&program) } else { program });
    command.args(args.iter().map(|word| anchored(word)));
    if let Some(folder) = elsewhere {
        command.current_dir(folder);
    }
    command
}

/// Says whether a runtime's report of an uncaught error begins on this line of stderr.
pub fn begins_uncaught_error(line: &str) -> bool {
    LANGUAGES.iter().filter_map(|language| language.uncaught).any(|words| line.starts_with(words))
}

impl Executable {
    pub fn new(artifact: Artifact) -> Executable {
        let language = artifact.spec.source.language;
        let command_line = match (artifact.spec.role, &language.recorder) {
            (Role::Attempt { .. }, _) => language.run,
            (Role::RecordedHelper, Some(recorder)) => recorder.run,
            _ => language.run_helper.unwrap_or(language.run),
        };
        Executable {
            warnings: artifact.warnings.clone(),
            artifact: Arc::new(artifact),
            command_line,
            runtime_works: Arc::default(),
            sanitized_build: Arc::default(),
        }
    }

    pub fn language(&self) -> &'static Language {
        self.source().language
    }

    pub fn spec(&self) -> &CompileSpec {
        &self.artifact.spec
    }

    pub fn source(&self) -> &Source {
        &self.artifact.spec.source
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// A build that optimises less also warns of less.
    pub fn with_warnings_of(self, plain: &Executable) -> Executable {
        Executable { warnings: plain.warnings.clone(), ..self }
    }

    /// Says whether it needs a library of the user's.
    pub fn uses_library(&self) -> bool {
        !self.source().own_files.is_empty()
            || self.spec().crates.as_ref().is_some_and(|crates| crates.libraries().next().is_some())
    }

    pub fn is_sanitized(&self) -> bool {
        !self.artifact.spec.sanitizers.is_empty()
    }

    pub fn records_draws(&self) -> bool {
        self.artifact.spec.role == Role::RecordedHelper && self.language().recorder.is_some()
    }

    /// Gives code that seeds it from its last argument, if it may use random numbers that the judge
    /// does not seed.
    pub fn seeding_advice(&self) -> Option<&'static str> {
        let signs: Words = match &self.language().recorder {
            Some(recorder) if self.records_draws() => recorder.unrecorded_libraries,
            _ => &["rand", "Rand", "seed", "mt19937", "SystemTime"],
        };
        signs
            .iter()
            .any(|word| self.source().mentions(word))
            .then_some(self.language().seeding_example)
    }

    /// Describes the compiler, its options and its time, for the report.
    pub fn how_compiled(&self) -> String {
        let CompileSpec { compiler, standard, flags, .. } = &self.artifact.spec;
        let options =
            if self.is_sanitized() { " with sanitizers" } else { self.language().options_in_brief };
        let mut words = vec![format!("{}{options}", compiler.name)];
        if let Some((standards, standard)) =
            self.language().standards.as_ref().zip(standard.as_ref())
        {
            if standard != standards.preferred[0] {
                words.push(format!("{}={standard}", standards.option));
            }
        }
        words.extend_from_slice(flags);
        let time = match self.artifact.took {
            Some(took) => format!("{:.1} s", took.as_secs_f64()),
            None => "kept from an earlier run".into(),
        };
        format!("{}, {time}", words.join(" "))
    }

    pub fn with_shallow_stack(&self) -> Option<(Program, &'static ShallowRun)> {
        let shallow = self.language().shallow_run.as_ref()?;
        Some((
            Program::Executable(Executable { command_line: shallow.run, ..self.clone() }),
            shallow,
        ))
    }

    /// Adds the extra time and memory that this build needs to the problem's limits.
    pub fn stretch(&self, limits: Limits) -> Limits {
        if self.is_sanitized() {
            let stack = limits.stack * SANITIZED_SIZE_FACTOR;
            let memory = limits.memory * SANITIZED_SIZE_FACTOR + stack + 512 * MIB;
            let slower = Limits::new(limits.cpu * SANITIZED_TIME_FACTOR, memory);
            return Limits { stack, output: limits.output, ..slower };
        }
        let language = self.language();
        Limits {
            cpu: limits.cpu * language.time_factor,
            wall: limits.wall + 2 * limits.cpu * (language.time_factor - 1),
            memory: limits.memory + (language.allowance)(limits.memory, &self.artifact.printed()),
            ..limits
        }
    }

    fn ran_out_of_heap(&self, run: &Run) -> bool {
        let Some(words) = self.language().out_of_memory else { return false };
        // A thread that runs out of heap leaves the exit code 0.
        let is_fatal = |line: &str| !run.succeeded() || line.starts_with("Exception");
        run.stderr.lines().any(|line| line.contains(words) && is_fatal(line))
    }

    pub fn command(&self, heap: u64, folder: &Path) -> Command {
        self.command_of(self.command_line, heap, folder)
    }

    /// The server knows nothing of the user's flags for the interpreter.
    fn fork_server_words(&self) -> Option<Words> {
        self.language().fork_server.filter(|_| self.spec().flags.is_empty())
    }

    fn fork_server(&self, folder: &Path) -> Option<Command> {
        Some(self.command_of(&[self.fork_server_words()?, self.command_line].concat(), 0, folder))
    }

    fn command_of(&self, command_line: &[&str], heap: u64, folder: &Path) -> Command {
        let (language, spec) = (self.language(), &self.artifact.spec);
        let words = self.artifact.expand(command_line, heap);
        let mut command = new_command(&words[0]);
        command.args(&words[1..]).current_dir(folder).env("ONLINE_JUDGE", "1");
        keep_temporary_files_in(folder, &mut command);
        if let Some(sanitizers) = language.sanitizers.as_ref().filter(|_| self.is_sanitized()) {
            command.envs(sanitizers.environment.iter().copied());
        }
        if let Some(name) = language.import_path_variable {
            let mut folders = spec.import_folders();
            folders.extend(env::var_os(name).iter().flat_map(env::split_paths));
            command.envs(env::join_paths(folders).map(|path| (name, path)));
        }
        if spec.role.is_helper() {
            command.envs(language.helper_environment.iter().copied());
        }
        command
    }
}
