//! The arguments that `test` and `stress` share, as typed values.

use super::args::{Args, Flag};
use crate::error::{Context, Result, fail};
use crate::judging::check::{Comparison, Spacing, Tolerance};
use crate::judging::problem::{ANY_PROBLEM, Problem};
use crate::judging::request::{Request, Sanitizing, Submission};
use crate::judging::run::NamedFiles;
use crate::judging::values::Verdict;
use crate::runner::limits::MIB;
use crate::terminal::note;
use crate::toolchain::is_source;
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

pub const TIME_LIMIT: Flag =
    Flag::with_value("--time-limit", "SECONDS", "the CPU time that one run may use")
        .in_unit("seconds");
pub const MEMORY_LIMIT: Flag =
    Flag::with_value("--memory-limit", "MIB", "the memory that one run may use").in_unit("MiB");
pub const IGNORE_SPACES: Flag =
    Flag::switch("--ignore-spaces", "accept any spaces and line breaks between words");
pub const IGNORE_TRAILING: Flag = Flag::switch(
    "--ignore-trailing-spaces",
    "accept spaces at line ends on a built-in problem too",
);
pub const EXACT_SPACES: Flag = Flag::switch("--exact-spaces", "count spaces at the end of a line");
pub const IGNORE_CASE: Flag = Flag::switch("--ignore-case", "accept yes where YES is expected");
pub const TOLERANCE: Flag =
    Flag::with_value("--tolerance", "E", "accept a number that is wrong by at most E");
pub const CHECKER: Flag =
    Flag::with_value("--checker", "PROGRAM", "let this program decide if an output is right");
pub const REFERENCE: Flag =
    Flag::with_value("--reference", "PROGRAM", "let this right program make the missing answers");
pub const FILES: Flag = Flag::with_value(
    "--files",
    "IN,OUT",
    "read file IN and write file OUT; sum means sum.in,sum.out",
);
pub const FLAGS: Flag =
    Flag::with_options("--flags", "\"WORDS\"", "give FILE's compiler these options too");
pub const INCLUDE: Flag =
    Flag::with_value("--include", "DIR", "let every program use the library in DIR");
pub const SANITIZE: Flag =
    Flag::switch("--sanitize", "judge the sanitized build; any fault that it finds is RE");
pub const NO_SANITIZE: Flag =
    Flag::switch("--no-sanitize", "do not look for faults with a sanitized build");
pub const ARGS: Flag = Flag::with_options(
    "--args",
    "\"WORDS\"",
    "give GENERATOR these words; the seed follows, or replaces {seed}",
);
pub const NO_LEAN: Flag =
    Flag::switch("--no-lean", "leave GENERATOR's random numbers as they come");

pub const GENERATOR_FLAGS: &[Flag] = &[ARGS, NO_LEAN];
pub const SPACING_FLAGS: [Flag; 3] = [IGNORE_SPACES, IGNORE_TRAILING, EXACT_SPACES];
pub const SANITIZING_FLAGS: [Flag; 2] = [SANITIZE, NO_SANITIZE];
pub const COMPARING_FLAGS: [Flag; 5] =
    [IGNORE_SPACES, IGNORE_TRAILING, EXACT_SPACES, IGNORE_CASE, TOLERANCE];
pub const BUILDING_FLAGS: &[Flag] = &[FLAGS, INCLUDE];
/// These cannot make a problem easier.
pub const HARMLESS_FLAGS: &[Flag] = &[FLAGS, INCLUDE, NO_SANITIZE];
pub const JUDGING_FLAGS: &[Flag] = &[
    TIME_LIMIT,
    MEMORY_LIMIT,
    IGNORE_SPACES,
    IGNORE_TRAILING,
    EXACT_SPACES,
    IGNORE_CASE,
    TOLERANCE,
    CHECKER,
    REFERENCE,
    FILES,
    FLAGS,
    INCLUDE,
    SANITIZE,
    NO_SANITIZE,
];

pub fn is_file_alone(args: &Args) -> bool {
    matches!(&args.operands[..], [file] if is_source(file.as_ref())) && args.command.is_none()
}

/// Gives FILE if that stands alone, and else the one operand that stands before the attempt.
pub fn first_operand<'a>(args: &'a Args, name: &str) -> Result<&'a OsStr> {
    match &args.command {
        None if !is_file_alone(args) => Ok(args.exactly([name, "FILE (or -- COMMAND)"])?[0]),
        _ => Ok(args.exactly([name])?[0]),
    }
}

pub fn request(args: &Args, problem: &Problem) -> Result<Request> {
    let comparison = comparison(args, problem)?;
    if let Some(error) =
        comparison.tolerance.map(|tolerance| tolerance.error).filter(|&error| error >= 1.0)
    {
        let places = error.log10().round();
        let likely = if places >= 2.0 { places } else { 6.0 };
        note(format!(
            "--tolerance {error} accepts numbers that are far from the answer. Did you mean 1e-{likely}?"
        ));
    }
    Ok(Request {
        submission: submission(args)?,
        time_limit: time_limit(args)?,
        memory_limit: memory_limit(args)?,
        files: named_files(args)?,
        includes: includes(args)?,
        comparison,
        checker: args.value(CHECKER).map(PathBuf::from),
        generator: None,
        caveats: Vec::new(),
        solution_options: args.typed_words(BUILDING_FLAGS),
        reference: args.value(REFERENCE).map(PathBuf::from),
    })
}

/// Fails if a value is wrong, or if two flags do not go together.
pub fn validate(args: &Args) -> Result<()> {
    time_limit(args)?;
    memory_limit(args)?;
    named_files(args)?;
    includes(args)?;
    sanitizing(args)?;
    comparison(args, &ANY_PROBLEM).map(drop)
}

fn time_limit(args: &Args) -> Result<Option<Duration>> {
    Ok(args.number(TIME_LIMIT, 0.001..=86_400.0)?.map(Duration::from_secs_f64))
}

fn memory_limit(args: &Args) -> Result<Option<u64>> {
    Ok(args.number(MEMORY_LIMIT, 1..=1 << 20)?.map(|mib: u64| mib * MIB))
}

pub fn includes(args: &Args) -> Result<Vec<PathBuf>> {
    args.values(INCLUDE).map(|folder| library(folder.as_ref())).collect()
}

pub fn refuse_reference(args: &Args, problem: &str) -> Result<()> {
    if args.has(REFERENCE) {
        return args.misuse(&format!(
            "the judge knows the answers to {problem}, so it has no use for --reference"
        ));
    }
    Ok(())
}

fn submission(args: &Args) -> Result<Submission> {
    match args.command.as_deref() {
        Some([]) => args.misuse("COMMAND is missing after --"),
        Some(_) if args.has(FLAGS) || args.has(SANITIZE) => {
            args.misuse("--flags and --sanitize need a FILE, as the judge does not build a COMMAND")
        }
        Some([program, rest @ ..]) => {
            Ok(Submission::Command { program: program.clone(), args: rest.to_vec() })
        }
        None => Ok(Submission::File {
            path: args.operands.last().cloned().unwrap_or_default().into(),
            flags: args.words(FLAGS),
            sanitizing: sanitizing(args)?,
        }),
    }
}

fn sanitizing(args: &Args) -> Result<Sanitizing> {
    match SANITIZING_FLAGS.map(|flag| args.has(flag)) {
        [true, true] => args.misuse("--sanitize does not go with --no-sanitize"),
        [true, false] => Ok(Sanitizing::Only),
        [false, true] => Ok(Sanitizing::Never),
        [false, false] => Ok(Sanitizing::Beside),
    }
}

fn named_files(args: &Args) -> Result<Option<NamedFiles>> {
    let Some(value) = args.value(FILES).map(OsStr::to_string_lossy) else { return Ok(None) };
    let (input, output) = match value.split_once(',') {
        Some((input, output)) => (input.trim().into(), output.trim().into()),
        // A name with an extension is half of a pair, and not the stem of both.
        None if value.contains('.') || value.is_empty() => (String::new(), String::new()),
        None => (format!("{value}.in"), format!("{value}.out")),
    };
    let is_plain =
        |name: &str| !matches!(name, "" | "." | "..") && !name.contains(['/', '\\', ':', ',']);
    if !is_plain(&input) || !is_plain(&output) || input.eq_ignore_ascii_case(&output) {
        return args.misuse(&format!(
            "--files takes two different file names with no folder, such as sum.in,sum.out, \
             or just sum for those two, not '{value}'"
        ));
    }
    Ok(Some(NamedFiles { input, output }))
}

fn library(folder: &Path) -> Result<PathBuf> {
    if !folder.is_dir() {
        return fail(format!("--include needs a folder, but {} is not one", folder.display()));
    }
    path::absolute(folder).at(folder.display())
}

fn comparison(args: &Args, problem: &Problem) -> Result<Comparison> {
    if args.has(CHECKER) && COMPARING_FLAGS.into_iter().any(|flag| args.has(flag)) {
        return args
            .misuse("--checker alone judges the output, so the options for comparing have no use");
    }
    if args.has(EXACT_SPACES) && (args.has(IGNORE_SPACES) || args.has(IGNORE_TRAILING)) {
        return args.misuse("--exact-spaces does not go with an option that ignores spaces");
    }
    let spacing = if args.has(IGNORE_SPACES) {
        Spacing::Ignore
    } else if args.has(EXACT_SPACES) || (problem.wants_exact_output && !args.has(IGNORE_TRAILING)) {
        Spacing::Exact
    } else {
        Spacing::IgnoreTrailing
    };
    let error: Option<f64> = args.number(TOLERANCE, 0.0..=1e9)?;
    Ok(Comparison {
        spacing,
        ignore_case: args.has(IGNORE_CASE),
        tolerance: error.map(Tolerance::new),
    })
}

pub fn exit_code(verdict: Option<Verdict>) -> ExitCode {
    ExitCode::from(u8::from(verdict.is_some_and(|verdict| verdict != Verdict::Accepted)))
}

pub fn folder_to_save_in(args: &Args, flag: Flag) -> Result<Option<PathBuf>> {
    let folder = args.value(flag).map(PathBuf::from);
    match folder.iter().flat_map(|folder| folder.ancestors()).find(|path| path.is_file()) {
        Some(file) => fail(format!("--save needs a folder, but {} is a file", file.display())),
        None => Ok(folder),
    }
}
