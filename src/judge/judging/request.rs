//! What the user asked for: reads every source, builds them side by side, and hands them on.

use super::check::{Check, Checker, Comparison};
use super::closing::{with_advice_on_pasting, with_general_remarks};
use super::explain::hints;
use super::helper::Helper;
use super::print;
use super::print::compiling;
use super::problem::{ANY_PROBLEM, Problem};
use super::run::{Attempt, NamedFiles, Programs, Reference};
use super::values::{Caveat, Conclusion, Verdict};
use crate::error::{Result, fail};
use crate::parallel::both;
use crate::runner::limits::Limits;
use crate::terminal::{as_typed, escape, escape_path};
use crate::toolchain::{
    BuildRequest, Built, Executable, Program, Purpose, Role, SanitizedBuild, Source, is_source,
};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// This program's source, if it has one, has been read but not built.
enum Pending {
    Runnable(Program),
    Source(Box<BuildRequest>),
}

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
    /// These were known before anything was built.
    pub caveats: Vec<Caveat>,
}

#[derive(Clone)]
pub enum Submission {
    File { path: PathBuf, flags: Vec<String>, sanitizing: Sanitizing },
    Command { program: OsString, args: Vec<OsString> },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sanitizing {
    Never,
    /// The plain build is judged, and the sanitized one only looks for faults.
    Beside,
    /// The sanitized build is judged.
    Only,
}

impl Request {
    /// Builds the programs, calls `judge` unless the attempt gets CE, and prints the last line.
    pub fn run(
        self,
        problem: &Problem,
        judge: impl FnOnce(&Programs) -> Result<Conclusion>,
    ) -> Result<Option<Verdict>> {
        let conclusion = match self.build(problem)? {
            Some((programs, built)) => {
                let solution_command =
                    format!("judge solution {}{}", as_typed(self.file()), self.solution_options);
                let conclusion = with_general_remarks(&programs, judge(&programs)?)?;
                with_advice_on_pasting(built.as_ref(), &solution_command, conclusion)
                    .with(self.caveats)
            }
            None => Conclusion::new(
                Verdict::CompileError,
                format!("{} did not compile", escape_path(self.file())),
            ),
        };
        print::conclusion(&conclusion)?;
        Ok(conclusion.verdict)
    }

    /// Gives `None` if the attempt does not compile, which has then been reported.
    fn build(&self, problem: &Problem) -> Result<Option<(Programs, Option<Built>)>> {
        // Every source is read first, so that a mistyped name does not wait for a compiler.
        let generator = self.read_helper("generator", &self.generator, Role::RecordedHelper)?;
        let attempt = self.read_attempt(problem)?;
        let reference = self.read_helper("reference", &self.reference, Role::Helper)?;
        let checker = self.read_helper("checker", &self.checker, Role::Helper)?;
        let ((generator, program), (reference, checker)) = both(
            || both(|| build_helper(generator), || self.build_attempt(attempt)),
            || both(|| build_helper(reference), || build_helper(checker)),
        )?;
        let Some((program, built)) = program else { return Ok(None) };
        if let Some(built) = program.built() {
            let (file, how) = (escape_path(self.file()), escape(built.how_compiled()));
            print::lines(&[format!("compiled {file} ({how})")])?;
        }
        let check = checker
            .map_or(Check::Compare(self.comparison), |helper| Check::Checker(Checker::new(helper)));
        let (limits, files) = (self.limits(problem), self.files.clone());
        let looks_for_faults = self.sanitizing() != Sanitizing::Never;
        let attempt = Attempt {
            program,
            limits,
            check: check.into(),
            files,
            looks_for_faults,
            observed: Arc::default(),
        };
        let reference = reference.map(|helper| Reference::new(helper, &attempt));
        Ok(Some((Programs { attempt, generator, reference }, built)))
    }

    fn sanitizing(&self) -> Sanitizing {
        match self.submission {
            Submission::File { sanitizing, .. } => sanitizing,
            Submission::Command { .. } => Sanitizing::Never,
        }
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

    pub fn file(&self) -> &Path {
        match &self.submission {
            Submission::File { path, .. } => path,
            Submission::Command { program, .. } => program.as_ref(),
        }
    }

    fn read_attempt(&self, problem: &Problem) -> Result<Pending> {
        match self.submission.clone() {
            Submission::Command { program, args } => {
                Ok(Pending::Runnable(Program::Command { program, args }))
            }
            Submission::File { path, flags, .. } => self.read_source(
                &path,
                Role::Attempt { class_may_match_file: !problem.needs_main_class },
                flags,
            ),
        }
    }

    /// `path` is a source file, or else an executable. The helper comes with its title.
    fn read_helper(
        &self,
        job: &str,
        path: &Option<PathBuf>,
        role: Role,
    ) -> Result<Option<(String, Pending)>> {
        let Some(path) = path else { return Ok(None) };
        let title = format!("the {job} {}", path.display());
        let pending = if is_source(path) {
            self.read_source(path, role, Vec::new())?
        } else if path.is_dir() {
            return fail(format!("{title} is a folder, not a program"));
        } else {
            // A bare name means the file here, if there is one.
            let program = if path.exists() { Path::new(".").join(path) } else { path.into() };
            Pending::Runnable(Program::Command { program: program.into(), args: Vec::new() })
        };
        Ok(Some((title, pending)))
    }

    fn read_source(&self, path: &Path, role: Role, flags: Vec<String>) -> Result<Pending> {
        let (source, includes) = (Source::read(path)?, self.includes.clone());
        Ok(Pending::Source(BuildRequest::new(source, role, flags, includes).into()))
    }

    fn build_attempt(&self, pending: Pending) -> Result<Option<(Program, Option<Built>)>> {
        let mut request = match pending {
            Pending::Runnable(program) => return Ok(Some((program, None))),
            Pending::Source(request) => request,
        };
        if self.sanitizing() != Sanitizing::Never {
            request.purpose = Purpose::RunAndSanitize;
        }
        match request.build()? {
            Ok(built) => {
                let plain = built.executable.clone();
                let judged = if self.sanitizing() == Sanitizing::Only {
                    with_sanitizers(plain)?
                } else {
                    plain
                };
                Ok(Some((Program::Executable(judged), Some(built))))
            }
            // The error is shown at once, as the helpers and its hint may take further compiles.
            Err(error) => {
                let (source, file) = (&request.source, request.source.file_name());
                print::lines(&compiling::error(&file, &error.message, &error.warnings))?;
                print::hints(&hints::of_compile_error(source, &error)).map(|()| None)
            }
        }
    }
}

fn build_helper(pending: Option<(String, Pending)>) -> Result<Option<Helper>> {
    let Some((title, pending)) = pending else { return Ok(None) };
    let program = match pending {
        Pending::Runnable(program) => program,
        Pending::Source(request) => Program::Executable(
            request.build()?.map(|built| built.executable).or_else(|error| {
                let advice = hints::advice_on_missing_files(&request.source, &error);
                fail(format!("{title} did not compile:\n{}{advice}", error.first_lines()))
            })?,
        ),
    };
    Ok(Some(Helper { title, program }))
}

fn with_sanitizers(built: Executable) -> Result<Executable> {
    match built.sanitized()? {
        SanitizedBuild::Ready(sanitized) => Ok(sanitized.with_warnings_of(&built)),
        SanitizedBuild::NotNeeded => {
            print::aside(
                "--sanitize changes nothing here, as this language finds such faults in every run",
            );
            Ok(built)
        }
        SanitizedBuild::Unavailable(reason) => fail(format!("--sanitize cannot work: {reason}")),
    }
}
