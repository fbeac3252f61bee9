//! The arguments that `test` and `stress` share, as typed values.

use super::args::{Args, Flag};
use crate::error::Result;
use crate::judging::attempt::{Request, Submission};
use crate::judging::check::{Check, Comparison, Spacing, Tolerance};
use crate::judging::helper::Helper;
use crate::judging::verdict::Verdict;
use crate::runner::limits::MIB;
use std::ffi::OsStr;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

const TIME_LIMIT: Flag = Flag::with_value("--time-limit", "SECONDS", "CPU time for one run");
const MEMORY_LIMIT: Flag = Flag::with_value("--memory-limit", "MIB", "resident memory for one run");
const IGNORE_SPACES: Flag = Flag::switch("--ignore-spaces", "accept what would be PE");
const IGNORE_TRAILING: Flag =
    Flag::switch("--ignore-trailing-spaces", "forgive spaces at the end of a line");
const IGNORE_CASE: Flag = Flag::switch("--ignore-case", "take yes for YES");
const TOLERANCE: Flag =
    Flag::with_value("--tolerance", "E", "absolute or relative error allowed in a number");
const CHECKER: Flag =
    Flag::with_value("--checker", "PROGRAM", "judges output; gets input, output and answer files");
const FLAGS: Flag = Flag::with_options("--flags", "\"WORDS\"", "more options for FILE's compiler");
const SANITIZE: Flag =
    Flag::switch("--sanitize", "build FILE with checks; a fault that they find is RE");

const COMPARING_FLAGS: [Flag; 4] = [IGNORE_SPACES, IGNORE_TRAILING, IGNORE_CASE, TOLERANCE];
pub const JUDGING_FLAGS: &[Flag] = &[
    TIME_LIMIT,
    MEMORY_LIMIT,
    IGNORE_SPACES,
    IGNORE_TRAILING,
    IGNORE_CASE,
    TOLERANCE,
    CHECKER,
    FLAGS,
    SANITIZE,
];

/// The first operand, once it is clear that exactly one attempt follows it.
pub fn first_operand<'a>(args: &'a Args, name: &str) -> Result<&'a OsStr> {
    match &args.command {
        None => Ok(args.exactly([name, "FILE (or -- COMMAND)"])?[0]),
        Some(_) => Ok(args.exactly([name])?[0]),
    }
}

/// Builds the checker, if there is one.
pub fn request(args: &Args) -> Result<Request> {
    Ok(Request {
        submission: submission(args)?,
        time_limit: args.number(TIME_LIMIT, 0.001..=86_400.0)?.map(Duration::from_secs_f64),
        memory_limit: args.number(MEMORY_LIMIT, 1..=1 << 20)?.map(|mib: u64| mib * MIB),
        check: check(args)?,
    })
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
        None => {
            let typed = args.values(FLAGS).collect::<Vec<&OsStr>>().join(" ".as_ref());
            Ok(Submission::File {
                path: args.operands[1].clone().into(),
                flags: typed.to_string_lossy().split_whitespace().map(String::from).collect(),
                sanitize: args.has(SANITIZE),
            })
        }
    }
}

fn check(args: &Args) -> Result<Check> {
    if let Some(checker) = args.value(CHECKER) {
        if COMPARING_FLAGS.into_iter().any(|flag| args.has(flag)) {
            return args.misuse(
                "--checker alone judges the output, so --tolerance and --ignore-... have no use",
            );
        }
        return Ok(Check::Checker(Helper::new("checker", Path::new(checker))?));
    }
    let spacing = match (args.has(IGNORE_SPACES), args.has(IGNORE_TRAILING)) {
        (true, _) => Spacing::Ignore,
        (false, true) => Spacing::IgnoreTrailing,
        (false, false) => Spacing::Exact,
    };
    let tolerance = args.number(TOLERANCE, 0.0..=1e9)?.map(Tolerance::new);
    Ok(Check::Compare(Comparison { spacing, ignore_case: args.has(IGNORE_CASE), tolerance }))
}

pub fn exit_code(verdict: Verdict) -> ExitCode {
    ExitCode::from(u8::from(verdict != Verdict::Accepted))
}
