//! What the user asked for: reads every source, builds them side by side, and hands them on.

use super::check::{Check, Checker, Comparison};
use super::explain::hints;
use super::helper::Helper;
use super::print::compiling;
use super::problem::{ANY_PROBLEM, Problem};
use super::run::attempt::{Attempt, NamedFiles, Observed};
use super::run::reference::Reference;
use super::values::conclusion::Conclusion;
use super::values::verdict::Verdict;
use super::{explain, print};
use crate::error::{Result, fail};
use crate::parallel::parallel_map;
use crate::runner::limits::Limits;
use crate::terminal::progress::status;
use crate::terminal::{as_typed, escape_path, note, say};
use crate::toolchain::build::sanitized::SanitizedBuild;
use crate::toolchain::build::{BuildRequest, Role};
use crate::toolchain::program::{Executable, Program};
use crate::toolchain::source::{Source, is_source};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const HELPERS_COMPILER_LINES: usize = 20;

pub struct Request {
    pub submission: Submission,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub files: Option<NamedFiles>,
    /// The folders are absolute paths.
    pub includes: Vec<PathBuf>,
    pub comparison: Comparison,
    /// A checker takes the place of the comparison.
    pub checker: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    /// `judge solution` needs these words after FILE, to find the same library.
    pub solution_options: String,
    /// The source has changed the rules of a problem that the user named, by these options.
    pub rules_from_source: String,
}

pub enum Submission {
    File { path: PathBuf, flags: Vec<String>, sanitize: bool },
    Command { program: OsString, args: Vec<OsString> },
}

pub struct Programs {
    pub attempt: Attempt,
    pub generator: Option<Helper>,
    pub reference: Option<Reference>,
}

/// This program's source, if it has one, has been read but not built.
enum PendingProgram {
    NotAsked,
    Runnable(Program),
    Attempt { request: BuildRequest, sanitize: bool },
    Helper { request: BuildRequest, title: String },
}

impl Request {
    /// Builds the programs, calls `judge` unless the attempt gets CE, and prints the last line.
    pub fn run(
        self,
        problem: &Problem,
        judge: impl FnOnce(&Programs) -> Result<Conclusion>,
    ) -> Result<Option<Verdict>> {
        let conclusion = match self.build(problem)? {
            Some(programs) => {
                let conclusion = judge(&programs);
                status("");
                self.add_general_remarks(&programs.attempt, conclusion?)?
            }
            None => Conclusion::new(
                Verdict::CompileError,
                format!("{} did not compile", escape_path(self.file())),
            ),
        };
        print::last_line(&conclusion)?;
        Ok(conclusion.verdict)
    }

    /// Gives `None` if the attempt does not compile, which has then been reported.
    fn build(&self, problem: &Problem) -> Result<Option<Programs>> {
        let pending = [
            self.read_helper("generator", self.generator.as_deref(), Role::RecordedHelper)?,
            self.read_attempt(problem)?,
            self.read_helper("reference", self.reference.as_deref(), Role::Helper)?,
            self.read_helper("checker", self.checker.as_deref(), Role::Helper)?,
        ];
        let built: Result<Vec<_>> =
            parallel_map(&pending, PendingProgram::build)?.into_iter().collect();
        let Ok([generator, Some(program), reference, checker]) = <[_; 4]>::try_from(built?) else {
            return Ok(None);
        };
        if let Some(built) = program.built() {
            compiling::success(&escape_path(self.file()), built)?;
        }
        let helper = |job: &str, path: &Option<PathBuf>, program: Option<Program>| {
            Some(Helper::new(title(job, path.as_ref()?), program?))
        };
        let check = match helper("checker", &self.checker, checker) {
            Some(checker) => Check::Checker(Checker::new(checker)),
            None => Check::Compare(self.comparison),
        };
        let (limits, files) = (self.limits(problem), self.files.clone());
        let attempt =
            Attempt { program, limits, check: check.into(), files, observed: Observed::default() };
        Ok(Some(Programs {
            generator: helper("generator", &self.generator, generator),
            reference: helper("reference", &self.reference, reference)
                .map(|helper| Reference::new(helper, &attempt)),
            attempt,
        }))
    }

    fn limits(&self, problem: &Problem) -> Limits {
        let usual_memory = match self.submission {
            Submission::File { .. } => problem.limits.memory,
            // A COMMAND may need room for a runtime that we do not know.
            Submission::Command { .. } => ANY_PROBLEM.limits.memory,
        };
        Limits::new(
            self.time_limit.unwrap_or(problem.limits.cpu),
            self.memory_limit.unwrap_or(usual_memory),
        )
    }

    /// Adds what holds for the whole run. Warnings come last, or the cases would push them off the screen.
    fn add_general_remarks(
        &self,
        attempt: &Attempt,
        mut conclusion: Conclusion,
    ) -> Result<Conclusion> {
        if let Some(built) = attempt.program.built() {
            compiling::warnings(built.source(), built.warnings())?;
            if conclusion.verdict == Some(Verdict::Accepted) && built.uses_library() {
                let (file, options) = (as_typed(self.file()), &self.solution_options);
                say(format!(
                    "\nTo submit it with your library written in, run: judge solution {file}{options}"
                ))?;
            }
        }
        if !self.rules_from_source.is_empty() {
            conclusion.summary += &format!("; the source chose{}", self.rules_from_source);
        }
        let Observed { trailing_spaces, past_stated_limits, .. } = &attempt.observed;
        let caveats = [
            (trailing_spaces.load(Relaxed), "; trailing spaces were ignored"),
            (
                past_stated_limits.load(Relaxed),
                "; a run went past the limits, which --sanitize raises",
            ),
            (
                attempt.check.accepts_nonsense(),
                "; but the checker also accepts a plainly wrong output",
            ),
        ];
        if conclusion.verdict == Some(Verdict::Accepted) {
            conclusion
                .summary
                .extend(caveats.iter().filter(|(holds, _)| *holds).map(|(_, words)| *words));
        }
        Ok(conclusion)
    }

    pub fn file(&self) -> &Path {
        match &self.submission {
            Submission::File { path, .. } => path,
            Submission::Command { program, .. } => program.as_ref(),
        }
    }

    fn read_attempt(&self, problem: &Problem) -> Result<PendingProgram> {
        match &self.submission {
            Submission::Command { program, args } => {
                Ok(PendingProgram::Runnable(Program::Command {
                    program: program.clone(),
                    args: args.clone(),
                }))
            }
            Submission::File { path, flags, sanitize } => {
                let role = Role::Attempt { class_may_match_file: !problem.needs_main_class };
                let request =
                    BuildRequest { flags: flags.clone(), ..self.build_request(path, role)? };
                Ok(PendingProgram::Attempt { request, sanitize: *sanitize })
            }
        }
    }

    /// `path` is a source file, or else an executable.
    fn read_helper(&self, job: &str, path: Option<&Path>, role: Role) -> Result<PendingProgram> {
        let Some(path) = path else { return Ok(PendingProgram::NotAsked) };
        let title = title(job, path);
        if is_source(path) {
            return Ok(PendingProgram::Helper { request: self.build_request(path, role)?, title });
        }
        if path.is_dir() {
            return fail(format!("{title} is a folder, not a program"));
        }
        // A bare name means the file here, if there is one.
        let program = if path.exists() { Path::new(".").join(path) } else { path.into() };
        Ok(PendingProgram::Runnable(Program::Command { program: program.into(), args: Vec::new() }))
    }

    fn build_request(&self, path: &Path, role: Role) -> Result<BuildRequest> {
        Ok(BuildRequest {
            source: Source::read(path)?,
            role,
            flags: Vec::new(),
            includes: self.includes.clone(),
        })
    }
}

fn title(job: &str, path: &Path) -> String {
    format!("the {job} {}", path.display())
}

impl PendingProgram {
    fn build(&self) -> Result<Option<Program>> {
        match self {
            PendingProgram::NotAsked => Ok(None),
            PendingProgram::Runnable(program) => Ok(Some(program.clone())),
            PendingProgram::Attempt { request, sanitize } => match request.build()? {
                Ok(built) if *sanitize => Ok(Some(Program::Executable(with_checks(built)?))),
                Ok(built) => Ok(Some(Program::Executable(built))),
                // The error is shown at once, while the helpers may still be compiling.
                Err(error) => explain::compile_error(&request.source, &error).map(|()| None),
            },
            PendingProgram::Helper { request, title } => match request.build()? {
                Ok(built) => Ok(Some(Program::Executable(built))),
                Err(error) => {
                    let mut lines: Vec<&str> =
                        error.message.lines().take(HELPERS_COMPILER_LINES).collect();
                    let hint = hints::of_helpers_error(&request.source, &error);
                    lines.extend(hint.as_ref().map(|hint| hint.text.as_str()));
                    fail(format!("{title} did not compile:\n{}", lines.join("\n")))
                }
            },
        }
    }
}

fn with_checks(built: Executable) -> Result<Executable> {
    match built.sanitized()? {
        SanitizedBuild::Ready(checked) => Ok(checked),
        SanitizedBuild::NotNeeded => {
            note("--sanitize changes nothing here, as this language always runs with its checks");
            Ok(built)
        }
        SanitizedBuild::Unavailable(reason) => fail(format!("--sanitize cannot work: {reason}")),
    }
}
