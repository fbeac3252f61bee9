//! One way to compile a source: its command lines, and one call of the compiler.

use super::languages::Words;
use super::messages::{self, Warning};
use super::source::Source;
use crate::error::{Context, Result, fail};
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Runner};
use crate::text::scratch::Scratch;
use crate::text::spool::Spool;
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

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

#[derive(Clone)]
pub struct Recipe {
    pub source: Source,
    pub compiler: &'static str,
    pub standard: Option<String>,
    /// The options of the language's checks, for a checked build.
    pub checks: &'static [Words],
    /// The user's options, less any standard.
    pub flags: Vec<String>,
    /// The name under which the source is compiled.
    pub entry: String,
    /// It may use the files beside it.
    pub is_helper: bool,
    pub limits: Limits,
}

/// A build folder, and what the compiler said as it filled it.
#[derive(Clone)]
pub struct Product {
    pub recipe: Recipe,
    folder: Arc<Scratch>,
    printed: String,
    pub warnings: Vec<Warning>,
    pub took: Duration,
}

pub enum Compiled {
    NotInstalled,
    Made(Box<Product>),
    Failed(FailedCompile),
}

pub struct FailedCompile {
    pub message: String,
    pub warnings: Vec<Warning>,
    pub kind: Complaint,
}

#[derive(PartialEq)]
pub enum Complaint {
    Errors,
    /// The class does not have the name of the entry.
    Misnamed,
    OverLimits,
}

impl Recipe {
    /// The same toolchain on a source that cannot be at fault.
    pub fn on_smallest(&self) -> Recipe {
        let language = self.source.language;
        let source = Source { text: language.smallest.into(), ..self.source.clone() };
        Recipe { source, entry: language.entry.into(), ..self.clone() }
    }

    pub fn compile(&self) -> Result<Compiled> {
        let mut product = Product {
            recipe: self.clone(),
            folder: Arc::new(Scratch::new()?),
            printed: String::new(),
            warnings: Vec::new(),
            took: Duration::ZERO,
        };
        let copy = product.source_copy();
        fs::write(&copy, &self.source.text).at(copy.display())?;
        let input = Spool::read(&self.source.text[..], self.source.file_name())?;
        let job = Job { stdin: input, ..Job::new(self.limits) };
        let run = match Runner::new()?.run(&job, |_| product.compile_command())? {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Compiled::NotInstalled),
            run => run.at(format!("cannot run {}", self.compiler))?,
        };
        let warnings = messages::warnings(&run.stderr, self.source.language, &product.our_name());
        let failed = |kind: Complaint, message: String| {
            Ok(Compiled::Failed(FailedCompile { message, warnings: warnings.clone(), kind }))
        };
        if let Some(overrun) = run.overrun() {
            return failed(Complaint::OverLimits, format!("{} {overrun}", self.compiler));
        }
        let class_rule = self.source.language.class_rule.as_ref();
        if !run.succeeded() {
            self.check_machine(&run.stderr)?;
            let errors = product.in_users_terms(&messages::without_warnings(&run.stderr));
            return match class_rule.filter(|class| errors.contains(class.complaint)) {
                Some(class) => failed(Complaint::Misnamed, format!("{}\n{errors}", class.rule)),
                None => failed(Complaint::Errors, errors),
            };
        }
        if let Some(class) = class_rule.filter(|class| !product.file(class.product).exists()) {
            return failed(Complaint::Misnamed, class.rule.into());
        }
        product.printed = String::from_utf8_lossy(run.stdout.start()).trim_end().into();
        product.took = run.measured.wall;
        product.warnings = warnings;
        Ok(Compiled::Made(Box::new(product)))
    }

    fn check_machine(&self, stderr: &str) -> Result<()> {
        // Compilers quote the source, so words that it holds show nothing.
        let is_trouble = |words: &&&str| stderr.contains(**words) && !self.source.mentions(words);
        match MACHINE_TROUBLES.iter().find(is_trouble) {
            Some(trouble) => fail(format!(
                "{} could not work on this machine: {trouble} (see TMPDIR and ulimit)",
                self.compiler
            )),
            None => Ok(()),
        }
    }
}

impl Product {
    fn file(&self, extension: &str) -> PathBuf {
        self.folder.path().join(&self.recipe.entry).with_extension(extension)
    }

    fn source_copy(&self) -> PathBuf {
        self.file(self.recipe.source.language.extensions[0])
    }

    /// What the compiler and the runtime call the source.
    pub fn our_name(&self) -> String {
        let language = self.recipe.source.language;
        let file_name = || format!("{}.{}", self.recipe.entry, language.extensions[0]);
        language.alias.map_or_else(file_name, String::from)
    }

    pub fn in_users_terms(&self, text: &str) -> String {
        let (ours, theirs) = (self.our_name(), self.recipe.source.file_name());
        text.replace(&self.folder.path().join("").display().to_string(), "")
            .replace(&format!("{ours}:"), &format!("{theirs}:"))
            .replace(&format!("File \"{ours}\""), &format!("File \"{theirs}\""))
    }

    /// A command line of the language's row, with its placeholders filled.
    pub fn expand(&self, words: &[&str], memory_limit: u64) -> Vec<OsString> {
        let all = |words: &[String]| words.iter().map(OsString::from).collect();
        let expand_one = |&word: &&str| match word {
            "{dir}" => vec![self.folder.path().into()],
            "{source}" => vec![self.source_copy().into()],
            "{program}" => vec![self.file(EXE_EXTENSION).into()],
            "{entry}" => vec![OsString::from(&self.recipe.entry)],
            "{printed}" => vec![OsString::from(&self.printed)],
            "{runtime}" => all(&(self.recipe.source.language.runtime_options)(memory_limit)),
            "{flags}" => all(&self.recipe.flags),
            _ => vec![word.into()],
        };
        words.iter().flat_map(expand_one).collect()
    }

    fn compile_command(&self) -> Command {
        let Recipe { source, standard, checks, flags, is_helper, .. } = &self.recipe;
        let language = source.language;
        let mut words: Vec<&str> = [language.compile, checks].concat().concat();
        if *is_helper {
            words.extend(language.helper_options);
        }
        if !words.contains(&"{flags}") {
            words.push("{flags}");
        }
        let mut command = Command::new(self.recipe.compiler);
        if let Some((standards, standard)) = language.standards.as_ref().zip(standard.as_ref()) {
            command.arg(format!("{}={standard}", standards.option));
        }
        command.args(self.expand(&words, 0));
        // The user's flags may hold paths, which must mean what they meant when typed.
        if *is_helper {
            command.current_dir(source.folder());
        } else if flags.is_empty() {
            command.current_dir(self.folder.path());
        }
        // So a compiler that is killed leaves nothing behind.
        keep_temporary_files_in(self.folder.path(), &mut command);
        command
    }
}

pub fn keep_temporary_files_in(folder: &Path, command: &mut Command) {
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
}
