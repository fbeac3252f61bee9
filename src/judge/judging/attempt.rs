//! The attempt: compiling it, and the report's first and last lines.

use super::check::Check;
use super::problem::{ANY_PROBLEM, Problem};
use super::tester::Tester;
use super::verdict::Verdict;
use crate::error::{Result, fail};
use crate::report::progress::status;
use crate::report::{Colour, escape, note, paint, prose, say, say_indented};
use crate::runner::limits::Limits;
use crate::toolchain::build::{Build, CompileError, Order, Role};
use crate::toolchain::checked::CheckedBuild;
use crate::toolchain::messages::Warning;
use crate::toolchain::program::{Built, Program};
use crate::toolchain::source::Source;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const COMPILER_LINES: usize = 40;
const MOST_WARNINGS: usize = 3;

/// What the user asked to have judged, and how.
pub struct Request {
    pub submission: Submission,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub check: Check,
}

pub enum Submission {
    File { path: PathBuf, flags: Vec<String>, sanitize: bool },
    Command { program: OsString, args: Vec<OsString> },
}

pub struct Conclusion {
    pub verdict: Verdict,
    /// Follows the verdict on the last line.
    pub summary: String,
}

pub struct Attempt {
    pub program: Program,
    pub limits: Limits,
    pub check: Check,
}

impl Request {
    pub fn limits(&self, problem: &Problem) -> Limits {
        let usual_memory = match self.submission {
            Submission::File { .. } => problem.limits.memory,
            // Its runtime is unknown.
            Submission::Command { .. } => ANY_PROBLEM.limits.memory,
        };
        Limits::new(
            self.time_limit.unwrap_or(problem.limits.cpu),
            self.memory_limit.unwrap_or(usual_memory),
        )
    }

    /// Compiles if need be, lets `examine` go on unless that ends in CE, and prints the last line.
    pub fn carry_out(
        self,
        problem: &Problem,
        examine: impl FnOnce(&Attempt) -> Result<Conclusion>,
    ) -> Result<Verdict> {
        let limits = self.limits(problem);
        let program = match self.submission {
            Submission::Command { program, args } => Program::Command { program, args },
            Submission::File { path, flags, sanitize } => {
                let source = Source::read(&path)?;
                let role = Role::Attempt { class_may_match_file: !problem.needs_main_class };
                let mut built =
                    match (Order { source: source.clone(), role, flags, includes: Vec::new() })
                        .build()?
                    {
                        Build::Ready(built) => built,
                        Build::Rejected(rejection) => return reject(&path, &source, &rejection),
                    };
                if sanitize {
                    built = with_checks(built)?;
                }
                say(format!("compiled {} ({})", shown(&path), escape(built.how_compiled())))?;
                Program::Built(built)
            }
        };
        let attempt = Attempt { program, limits, check: self.check };
        let conclusion = examine(&attempt);
        status("");
        let conclusion = conclusion?;
        // Last, as the list of cases would push them off the screen.
        if let Some(built) = attempt.program.built() {
            show_warnings(built.source(), built.warnings())?;
        }
        conclude(conclusion)
    }
}

impl Attempt {
    pub fn tester(&self) -> Result<Tester<'_>> {
        Tester::new(&self.program, &self.check, self.limits)
    }
}

fn shown(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}

fn with_checks(built: Built) -> Result<Built> {
    match built.checked()? {
        CheckedBuild::Ready(checked) => Ok(checked),
        CheckedBuild::NotNeeded => {
            note("--sanitize changes nothing here, as this language always runs with its checks");
            Ok(built)
        }
        CheckedBuild::Unavailable(reason) => fail(format!("--sanitize cannot work: {reason}")),
    }
}

fn reject(path: &Path, source: &Source, rejection: &CompileError) -> Result<Verdict> {
    say(format!("{}:", Verdict::CompileError.name()))?;
    let mut lines = rejection.message.trim_end().lines();
    say_indented(lines.by_ref().take(COMPILER_LINES).map(prose))?;
    say_indented(lines.next().map(|_| "..."))?;
    show_warnings(source, &rejection.warnings)?;
    if let Some(other) = rejection.other_standard() {
        say(format!(
            "\nIt compiles as {}. If your judge uses that, add --flags \"{}\".",
            other.name, other.option
        ))?;
    }
    conclude(Conclusion {
        verdict: Verdict::CompileError,
        summary: format!("{} did not compile", shown(path)),
    })
}

fn show_warnings(source: &Source, warnings: &[Warning]) -> Result<()> {
    if !warnings.is_empty() {
        say("")?;
    }
    for Warning { line, text } in warnings.iter().take(MOST_WARNINGS) {
        let label = paint(Colour::Yellow, "warning:");
        say(format!("{}:{line}: {label} {}", escape(source.file_name()), prose(text)))?;
    }
    match warnings.len().saturating_sub(MOST_WARNINGS) {
        0 => Ok(()),
        more => say(format!("and {more} more")),
    }
}

/// The last line is for scripts too, so it is never coloured.
fn conclude(Conclusion { verdict, summary }: Conclusion) -> Result<Verdict> {
    say(format!("\n{} {summary}", verdict.code()))?;
    Ok(verdict)
}
