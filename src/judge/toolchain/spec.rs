//! One way to compile a source, and one call of the compiler.

use super::artifact::Artifact;
use super::cache;
use super::compiler::Compiler;
use super::languages::Words;
use super::messages::{self, Warning};
use super::precompiled;
use super::source::Source;
use crate::error::{Context, Result, fail};
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Runner};
use std::env;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What compilers say when the machine, and not the source, is the trouble.
const MACHINE_TROUBLES: Words = &[
    "No space left on device",
    "not enough space on the disk",
    "Disk quota exceeded",
    "File size limit exceeded",
    "File too large",
    "SIGXFSZ",
    "CPU time limit exceeded",
    "Cannot allocate memory",
    "out of memory allocating",
    "Killed signal terminated",
    "Resource temporarily unavailable",
    "Too many open files",
    "error: CreateProcess",
    "error: cannot execute",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Compiled alone, as on an online judge.
    Attempt { class_may_match_file: bool },
    /// A checker, generator or reference, which may use the files beside it.
    Helper,
    /// A helper whose random draws are recorded.
    RecordedHelper,
    /// One that does not compile with the recorder.
    UnrecordedHelper,
}

impl Role {
    pub fn is_helper(self) -> bool {
        !matches!(self, Role::Attempt { .. })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Program,
    SyntaxCheck,
    PrecompiledHeader,
}

#[derive(Clone)]
pub struct CompileSpec {
    pub source: Source,
    pub role: Role,
    pub goal: Goal,
    pub compiler: Compiler,
    pub standard: Option<String>,
    /// The options of the language's checks, for a checked build.
    pub checks: &'static [Words],
    /// The user's options, less any standard.
    pub flags: Vec<String>,
    /// The folders of `--include`, as absolute paths.
    pub includes: Vec<PathBuf>,
    /// The name under which the source is compiled.
    pub entry: String,
    pub limits: Limits,
}

pub enum Compiled {
    NotInstalled,
    Made(Box<Artifact>),
    Failed(FailedCompile),
}

pub struct FailedCompile {
    pub message: String,
    pub warnings: Vec<Warning>,
    pub cause: Cause,
}

#[derive(PartialEq)]
pub enum Cause {
    Errors,
    /// The class does not have the name of the entry.
    Misnamed,
    OverLimits,
}

impl CompileSpec {
    /// The same toolchain on a source that cannot be at fault.
    pub fn on_smallest(&self) -> CompileSpec {
        self.on_text(self.source.language.smallest, self.source.language.entry)
    }

    pub fn on_text(&self, text: &str, entry: &str) -> CompileSpec {
        CompileSpec {
            source: Source { text: text.into(), ..self.source.clone() },
            role: Role::Attempt { class_may_match_file: false },
            entry: entry.into(),
            ..self.clone()
        }
    }

    /// Takes the build from the cache if it is there, and else makes it and keeps it.
    pub fn build(&self) -> Result<Compiled> {
        if let Some(kept) = cache::restore(self) {
            return Ok(Compiled::Made(Box::new(kept)));
        }
        let header = precompiled::header_for(self);
        let mut compiled = self.compile(header.as_ref());
        let is_sure = match &compiled {
            Ok(Compiled::Failed(failed)) => self.blames_the_source(&failed.message),
            compiled => compiled.is_ok(),
        };
        if header.is_some() && !is_sure {
            compiled = self.compile(None);
        }
        if let Ok(Compiled::Made(artifact)) = &compiled {
            cache::keep(artifact, header.as_ref());
        }
        compiled
    }

    /// Any other error may be the fault of a precompiled header.
    fn blames_the_source(&self, errors: &str) -> bool {
        let is_in_source =
            self.first_error_line(errors).is_some() || errors.contains("required from here");
        is_in_source && !errors.contains("PCH") && !errors.contains("internal compiler error")
    }

    /// The line of the source at which the first error lies, if it lies there.
    pub fn first_error_line(&self, errors: &str) -> Option<usize> {
        messages::line_in(messages::first_error(errors)?, &self.source.file_name())
    }

    pub fn compile(&self, header: Option<&Artifact>) -> Result<Compiled> {
        let mut artifact = Artifact::empty(self)?;
        artifact.write_files()?;
        let job = Job { stdin: self.source.text.clone().into(), ..Job::new(self.limits) };
        let name = &self.compiler.name;
        let run = match Runner::new()?.run(&job, |_| self.command(&artifact, header))? {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Compiled::NotInstalled),
            run => run.at(format!("cannot run {name}"))?,
        };
        artifact.warnings =
            messages::warnings(&run.stderr, self.source.language, &artifact.our_name());
        let failed = |cause: Cause, message: String| {
            let warnings = artifact.warnings.clone();
            Ok(Compiled::Failed(FailedCompile { message, warnings, cause }))
        };
        if let Some(overrun) = run.overrun() {
            return failed(Cause::OverLimits, format!("{name} {overrun}"));
        }
        let class_rule = self.source.language.class_rule.as_ref();
        if !run.succeeded() {
            self.check_machine(&run.stderr)?;
            let errors = artifact.in_users_terms(&messages::without_warnings(&run.stderr));
            return match class_rule.filter(|class| errors.contains(class.complaint)) {
                Some(class) => failed(Cause::Misnamed, format!("{}\n{errors}", class.rule)),
                None => failed(Cause::Errors, errors),
            };
        }
        if let Some(class) = class_rule.filter(|class| !artifact.file(class.extension).exists()) {
            return failed(Cause::Misnamed, class.rule.into());
        }
        let printed = String::from_utf8_lossy(run.stdout.start());
        artifact.printed = printed.trim_end().replace("\r\n", "\n");
        artifact.took = Some(run.measured.wall);
        Ok(Compiled::Made(Box::new(artifact)))
    }

    fn check_machine(&self, stderr: &str) -> Result<()> {
        // Compilers quote the source, so words that it holds show nothing.
        let is_trouble = |words: &&&str| stderr.contains(**words) && !self.source.mentions(words);
        match MACHINE_TROUBLES.iter().find(is_trouble) {
            Some(trouble) => fail(format!(
                "{} could not work on this machine: {trouble} (see TMPDIR and ulimit)",
                self.compiler.name
            )),
            None => Ok(()),
        }
    }

    /// The compiler's options, with their placeholders still in them.
    pub fn options(&self) -> Vec<&'static str> {
        let language = self.source.language;
        let mut words: Vec<&str> = [language.compile, self.checks].concat().concat();
        words.extend(if self.role.is_helper() { language.as_helper } else { language.as_attempt });
        if self.role == Role::RecordedHelper {
            words.extend(language.recorder.iter().flat_map(|recorder| recorder.compile));
        }
        match self.goal {
            Goal::Program => words.extend(language.make_program.concat()),
            Goal::SyntaxCheck => {
                words.extend(language.standards.iter().flat_map(|s| s.check_syntax))
            }
            Goal::PrecompiledHeader => {
                words.extend(language.large_header.iter().flat_map(|header| header.precompile));
            }
        }
        if !words.contains(&"{flags}") {
            words.push("{flags}");
        }
        words
    }

    /// Where the compiler is called, if not in the build folder.
    pub fn working_folder(&self) -> Option<PathBuf> {
        if self.role.is_helper() {
            return Some(self.source.folder().into());
        }
        // The user's flags may hold paths, which must mean what they meant when typed.
        env::current_dir().ok().filter(|_| !self.flags.is_empty())
    }

    /// Where imports are looked for, apart from the system's folders.
    pub fn import_folders(&self) -> Vec<PathBuf> {
        let own = self.role.is_helper().then(|| self.source.folder().into());
        own.into_iter().chain(self.includes.iter().cloned()).collect()
    }

    fn command(&self, artifact: &Artifact, header: Option<&Artifact>) -> Command {
        let language = self.source.language;
        let mut command = self.compiler.command();
        if let Some((standards, standard)) = language.standards.as_ref().zip(self.standard.as_ref())
        {
            command.arg(format!("{}={standard}", standards.option));
        }
        if let Some((artifact, header)) = header.zip(language.large_header.as_ref()) {
            command.arg("-I").arg(artifact.folder().join(header.folder));
        }
        command.args(artifact.expand(&self.options(), 0));
        command.current_dir(self.working_folder().unwrap_or(artifact.folder().into()));
        // So a compiler that is killed leaves nothing behind.
        keep_temporary_files_in(artifact.folder(), &mut command);
        command
    }
}

pub fn keep_temporary_files_in(folder: &Path, command: &mut Command) {
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
}
