//! One call of the compiler. Nothing here knows that builds are kept.

pub mod artifact;
pub mod compiled_lines;
pub mod compiler;
pub mod crates;
pub mod other_standard;
pub mod spec;

use super::languages::language::Words;
use super::languages::messages::{self, Warning};
use crate::error::{Context, Result, fail};
use crate::runner::run::{Job, Runner};
use artifact::Artifact;
use spec::{CompileSpec, Role};
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

/// Compilers say these things when the machine, and not the source, is the trouble.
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

/// This is what a compiler gave. The judge's own failures are an `Err` around it.
pub type Compiled<T = Artifact> = std::result::Result<T, Box<CompileError>>;

pub struct CompileError {
    pub message: String,
    pub warnings: Vec<Warning>,
    pub cause: Cause,
    pub spec: CompileSpec,
}

#[derive(PartialEq)]
pub enum Cause {
    NotInstalled,
    Errors,
    /// The class does not have the name of the entry.
    Misnamed,
    OverLimits,
    /// The errors lie in a library of the user's, which cargo builds.
    Library,
}

impl CompileError {
    /// Gives as much of the message as an error of the judge's own should quote.
    pub fn first_lines(&self) -> String {
        const MOST_LINES: usize = 20;
        self.message.lines().take(MOST_LINES).collect::<Vec<&str>>().join("\n")
    }

    /// Says whether the first error lies in the source or in one of its own files.
    pub fn is_in_users_code(&self) -> bool {
        let first = messages::first_error(&self.message).unwrap_or_default();
        self.line().is_some()
            || self
                .spec
                .source
                .own_files
                .iter()
                .any(|file| messages::line_in(first, &file.name).is_some())
    }

    /// Finds the line of the source at which the first error lies, if it lies there.
    pub fn line(&self) -> Option<usize> {
        messages::line_in(messages::first_error(&self.message)?, &self.spec.source.file_name())
    }
}

/// `first_options` go before all others.
pub fn compile(spec: &CompileSpec, first_options: &[OsString]) -> Result<Compiled> {
    let (language, name) = (spec.source.language, &spec.compiler.name);
    let mut artifact = Artifact::empty(spec)?;
    artifact.write_files()?;
    let failure = |cause: Cause, message: String, warnings: Vec<Warning>| {
        Ok(Err(CompileError { message, warnings, cause, spec: spec.clone() }.into()))
    };
    let job = Job { stdin: text_for_stdin(&artifact).into(), ..Job::new(spec.limits) };
    let run = match Runner::new()?.run(&job, |_| command(&artifact, first_options))? {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return failure(Cause::NotInstalled, String::new(), Vec::new());
        }
        run => run.at(format!("cannot run {name}"))?,
    };
    let warnings =
        messages::warnings(&run.stderr, language, &|said| artifact.location_in(said), &spec.flags);
    if let Some(overrun) = run.overrun() {
        return failure(Cause::OverLimits, format!("{name} {overrun}"), warnings);
    }
    let class_rule = language.class_rule.as_ref();
    if !run.succeeded() {
        check_machine(spec, &run.stderr)?;
        let errors = artifact.in_users_terms(&messages::without_warnings(&run.stderr));
        return match class_rule.filter(|class| errors.contains(class.complaint)) {
            Some(class) => failure(Cause::Misnamed, format!("{}\n{errors}", class.rule), warnings),
            None => failure(Cause::Errors, errors, warnings),
        };
    }
    if let Some(class) = class_rule.filter(|class| !artifact.file(class.extension).exists()) {
        return failure(Cause::Misnamed, class.rule.into(), warnings);
    }
    (artifact.stdout, artifact.stderr) = (run.stdout, run.stderr);
    artifact.warnings = warnings;
    artifact.inputs = artifact.listed_inputs();
    artifact.took = Some(run.measured.wall);
    Ok(Ok(artifact))
}

/// A helper in C or C++ is read from stdin, so that the files in its own folder are found first.
fn text_for_stdin(artifact: &Artifact) -> Vec<u8> {
    let source = &artifact.spec.source;
    if !source.language.has_preprocessor {
        return Vec::new();
    }
    // Messages can then name the source's copy, and quote it.
    let copy = artifact.source_copy().display().to_string().replace('\\', "\\\\");
    let mut text: Vec<u8> = format!("#line 1 \"{copy}\"\n").into();
    let recorder =
        source.language.recorder.as_ref().filter(|_| artifact.spec.role == Role::RecordedHelper);
    let wrapped = recorder.and_then(|recorder| recorder.wrapped_header);
    for line in source.lines() {
        let written = &source.text[line.place.clone()];
        let is_wrapped = |(header, _): &(&str, &str)| {
            line.included().is_some_and(|own| own.name.ends_with(header))
        };
        match wrapped.filter(is_wrapped) {
            Some((_, wrapper)) => {
                let wrapper =
                    format!("#include \"{}\"\n", artifact.folder().join(wrapper).display());
                let after = format!("\n{wrapper}#line {}\n", line.number + 1);
                text.extend([wrapper.as_bytes(), written, after.as_bytes()].concat());
            }
            None => text.extend(written),
        }
    }
    text
}

fn check_machine(spec: &CompileSpec, stderr: &str) -> Result<()> {
    // Compilers quote the source, so words that it holds show nothing.
    let is_trouble = |words: &&&str| stderr.contains(**words) && !spec.source.mentions(words);
    match MACHINE_TROUBLES.iter().find(is_trouble) {
        Some(trouble) => fail(format!(
            "{} could not work on this machine: {trouble} (see TMPDIR and ulimit)",
            spec.compiler.name
        )),
        None => Ok(()),
    }
}

fn command(artifact: &Artifact, first_options: &[OsString]) -> Command {
    let spec = &artifact.spec;
    let mut command = spec.compiler.command();
    let standard = spec.source.language.standards.as_ref().zip(spec.standard.as_ref());
    command.args(standard.map(|(standards, value)| format!("{}={value}", standards.option)));
    command.args(first_options).args(artifact.expand(&spec.options(), 0));
    command.args(spec.crates.iter().flat_map(|crates| &crates.options));
    command.current_dir(spec.working_folder().unwrap_or(artifact.folder().into()));
    // Then a compiler that is killed leaves nothing behind.
    keep_temporary_files_in(artifact.folder(), &mut command);
    command
}

pub fn keep_temporary_files_in(folder: &Path, command: &mut Command) {
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
}
