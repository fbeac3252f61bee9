//! A program that is ready to run: an attempt, its checked build, or a helper.

use super::compiler::{Compiled, Product, Recipe, keep_temporary_files_in};
use super::finding::Finding;
use super::languages::LANGUAGES;
use super::languages::{Language, ShallowRun, Words};
use super::messages::{Warning, line_in};
use super::source::Source;
use crate::error::{Context, Result, fail};
use crate::runner::host;
use crate::runner::limits::{Limits, MIB};
use crate::runner::run::{Job, Run, Runner};
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Checks slow a program down, and give it larger frames and guarded blocks.
const CHECKED_TIME_FACTOR: u32 = 10;
const CHECKED_SIZE_FACTOR: u64 = 4;

#[derive(Clone)]
pub enum Program {
    Built(Built),
    /// Run as the user typed it, in the current directory.
    Command {
        program: OsString,
        args: Vec<OsString>,
    },
}

#[derive(Clone)]
pub struct Built {
    product: Box<Product>,
    command_line: Words,
    runtime_works: Arc<OnceLock<()>>,
}

pub enum CheckedBuild {
    Ready(Built),
    /// The language has no such build, as its runtime always checks.
    NotNeeded,
    /// With the reason.
    Unavailable(String),
}

impl Program {
    pub fn built(&self) -> Option<&Built> {
        match self {
            Program::Built(built) => Some(built),
            Program::Command { .. } => None,
        }
    }

    /// The problem's limits with the extra time and memory that this build needs.
    fn stretch(&self, limits: Limits) -> Limits {
        let Some(built) = self.built() else { return limits };
        let language = built.language();
        if built.is_checked() {
            let stack = limits.stack * CHECKED_SIZE_FACTOR;
            let memory = limits.memory * CHECKED_SIZE_FACTOR + stack + 512 * MIB;
            return Limits {
                stack,
                output: limits.output,
                ..Limits::new(limits.cpu * CHECKED_TIME_FACTOR, memory)
            };
        }
        Limits {
            cpu: limits.cpu * language.time_factor,
            wall: limits.wall + 2 * limits.cpu * (language.time_factor - 1),
            memory: limits.memory + (language.allowance)(limits.memory),
            ..limits
        }
    }

    /// Of a COMMAND nothing is known, so it may.
    pub fn starts_slowly(&self) -> bool {
        host::STARTS_SLOWLY || self.built().is_none_or(|built| built.language().starts_slowly)
    }

    /// `job` has the problem's limits, and the run has those that this program was given.
    pub fn run(&self, runner: &mut Runner, job: &Job) -> Result<Run> {
        let command = |empty_folder: &Path| self.command(job.limits.memory, empty_folder);
        let job = &Job { limits: self.stretch(job.limits), ..job.clone() };
        let cannot_run = || {
            let command = command(Path::new(""));
            format!("cannot run {}", command.get_program().to_string_lossy())
        };
        let mut run = runner.run(job, command)?.or_else(|error| Err(error).at(cannot_run()))?;
        if let Some(built) = self.built() {
            run.ran_out_of_heap = built.ran_out_of_heap(&run);
        }
        Ok(run)
    }

    fn command(&self, heap: u64, empty_folder: &Path) -> Command {
        match self {
            Program::Built(built) => built.command(heap, empty_folder),
            Program::Command { program, args } => {
                let mut command = Command::new(host::locate(program));
                command.args(args);
                command
            }
        }
    }

    /// Its stderr, with the user's name for the source.
    pub fn stderr_of(&self, run: &Run) -> String {
        self.built()
            .map_or_else(|| run.stderr.clone(), |built| built.product.in_users_terms(&run.stderr))
    }
}

/// Whether a runtime's report of an uncaught error begins on this line of stderr.
pub fn begins_uncaught_error(line: &str) -> bool {
    LANGUAGES.iter().filter_map(|language| language.uncaught).any(|words| line.starts_with(words))
}

impl Built {
    pub(super) fn new(product: Product) -> Built {
        let command_line = product.recipe.source.language.run;
        Built { product: Box::new(product), command_line, runtime_works: Arc::default() }
    }

    fn language(&self) -> &'static Language {
        self.source().language
    }

    pub fn source(&self) -> &Source {
        &self.product.recipe.source
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.product.warnings
    }

    pub fn is_checked(&self) -> bool {
        !self.product.recipe.checks.is_empty()
    }

    /// The compiler, its options and its time, for the report.
    pub fn how_compiled(&self) -> String {
        let Recipe { compiler, standard, flags, .. } = &self.product.recipe;
        let options =
            if self.is_checked() { " with checks" } else { self.language().options_in_brief };
        let mut words = vec![format!("{compiler}{options}")];
        if let Some((standards, standard)) =
            self.language().standards.as_ref().zip(standard.as_ref())
        {
            if standard != standards.preferred[0] {
                words.push(format!("{}={standard}", standards.option));
            }
        }
        words.extend_from_slice(flags);
        format!("{}, {:.1} s", words.join(" "), self.product.took.as_secs_f64())
    }

    /// Compiles it again, so that it stops at its first fault.
    pub fn checked(&self) -> Result<CheckedBuild> {
        let Some(checks) = &self.language().checks else { return Ok(CheckedBuild::NotNeeded) };
        let compiler = self.product.recipe.compiler;
        let recipe = |checks| Recipe { checks, ..self.product.recipe.clone() };
        // Nearly always the best options work, so the others are not even probed.
        let mut compiled = recipe(checks.options[0]).compile()?;
        if !matches!(compiled, Compiled::Made(_)) {
            let works =
                |recipe: &Recipe| matches!(recipe.on_smallest().compile(), Ok(Compiled::Made(_)));
            let Some(working) = checks.options.iter().copied().map(recipe).find(works) else {
                return Ok(CheckedBuild::Unavailable(format!("this {compiler} has no sanitizers")));
            };
            compiled = working.compile()?;
        }
        let Compiled::Made(mut product) = compiled else {
            return Ok(CheckedBuild::Unavailable(format!(
                "{compiler} cannot build it with checks"
            )));
        };
        product.warnings = self.warnings().to_vec();
        Ok(CheckedBuild::Ready(Built::new(*product)))
    }

    /// The fault at which a checked build stopped, and its line in the source.
    pub fn finding(&self, run: &Run) -> Option<(Finding, Option<usize>)> {
        let checks = self.language().checks.as_ref().filter(|_| self.is_checked())?;
        let finding = (checks.finding)(&run.stderr)?;
        let line = line_in(&finding.trace, &self.product.our_name());
        Some((finding, line))
    }

    pub fn with_shallow_stack(&self) -> Option<(Program, &'static ShallowRun)> {
        let shallow = self.language().shallow_run.as_ref()?;
        Some((Program::Built(Built { command_line: shallow.run, ..self.clone() }), shallow))
    }

    /// The same program under `record_draws.py`, if its language allows that.
    pub fn with_recorded_draws(&self) -> Option<Built> {
        Some(Built { command_line: self.language().recorded_run?, ..self.clone() })
    }

    /// A runtime that cannot start even the smallest program is at fault itself, so that is not RE.
    pub fn check_runtime(&self, runner: &mut Runner, memory_limit: u64) -> Result<()> {
        if self.runtime_works.get().is_some() {
            return Ok(());
        }
        if let Compiled::Made(product) = self.product.recipe.on_smallest().compile()? {
            let limits = Limits::generous(Duration::from_secs(20));
            let smallest = Program::Built(Built::new(*product));
            let run = smallest.run(runner, &Job::new(Limits { memory: memory_limit, ..limits }))?;
            if !run.succeeded() {
                let said = smallest.stderr_of(&run) + &String::from_utf8_lossy(run.stdout.start());
                let said: Vec<&str> = said.trim().lines().take(5).collect();
                return fail(format!(
                    "what {} builds does not run on this machine, not even an empty program: {}",
                    self.product.recipe.compiler,
                    said.join("\n")
                ));
            }
        }
        self.runtime_works.get_or_init(|| ());
        Ok(())
    }

    fn ran_out_of_heap(&self, run: &Run) -> bool {
        let Some(words) = self.language().out_of_memory else { return false };
        // A thread that dies of it leaves the exit code 0.
        let is_fatal = |line: &str| !run.succeeded() || line.starts_with("Exception");
        run.stderr.lines().any(|line| line.contains(words) && is_fatal(line))
    }

    fn command(&self, heap: u64, empty_folder: &Path) -> Command {
        let words = self.product.expand(self.command_line, heap);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(empty_folder).env("ONLINE_JUDGE", "1");
        keep_temporary_files_in(empty_folder, &mut command);
        if let Some(checks) = self.language().checks.as_ref().filter(|_| self.is_checked()) {
            command.envs(checks.environment.iter().copied());
        }
        if let Some(name) =
            self.language().import_path_variable.filter(|_| self.product.recipe.is_helper)
        {
            let others = env::var_os(name).unwrap_or_default();
            let folders =
                [self.source().folder().into()].into_iter().chain(env::split_paths(&others));
            command.envs(env::join_paths(folders).map(|path| (name, path)));
        }
        if self.product.recipe.is_helper {
            command.envs(self.language().helper_environment.iter().copied());
        }
        command
    }
}
