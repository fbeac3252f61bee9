//! What `test` and `stress` share: naming the attempt, its limits, compiling, the last line.

use super::failure;
use crate::args::{Args, Flag};
use crate::error::Result;
use crate::puzzles::Problem;
use crate::puzzles::board::Board;
use crate::puzzles::cases::Case;
use crate::report::{escape, say};
use crate::runner::build::{Built, build};
use crate::runner::desk::Desk;
use crate::runner::limits::{Limits, MIB};
use crate::runner::verdict::{Outcome, Verdict};
use crate::runner::{Program, check_support};
use std::ffi::OsStr;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

pub const TIME_LIMIT: Flag = Flag("--time-limit", "SECONDS", "CPU time for one run");
pub const MEMORY_LIMIT: Flag = Flag("--memory-limit", "MIB", "resident memory for one run");
pub const IGNORE_SPACES: Flag = Flag("--ignore-spaces", "", "accept what would be PE");

/// For a folder of cases, and for a COMMAND, whose runtime is unknown.
const GENERAL_MIB: u64 = 256;

pub struct Attempt {
    program: Program,
    pub limits: Limits,
    ignore_spaces: bool,
}

/// The PROBLEM operand, once it is clear that exactly one attempt follows it.
pub fn problem_operand(args: &Args) -> Result<&OsStr> {
    match &args.command {
        None => Ok(args.exactly(["PROBLEM", "FILE (or -- COMMAND)"])?[0]),
        Some(_) => Ok(args.exactly(["PROBLEM"])?[0]),
    }
}

impl Attempt {
    /// Compiles if need be, and lets `judge` go on unless that ends in CE.
    pub fn with(
        args: &Args,
        problem: Option<Problem>,
        judge: impl FnOnce(&Attempt) -> Result<ExitCode>,
    ) -> Result<ExitCode> {
        check_support()?;
        let limits = limits(args, problem)?;
        let program = match args.command.as_deref() {
            Some([]) => return args.misuse("COMMAND is missing after --"),
            Some([program, rest @ ..]) => Program::Typed(program.clone(), rest.to_vec()),
            None => {
                let file = &args.operands[1];
                let name = escape(file.as_encoded_bytes());
                match build(Path::new(file))? {
                    Built::Ready(program, how) => {
                        say(format!("compiled {name} ({how})"))?;
                        program
                    }
                    Built::Rejected(message) => {
                        failure::show_compiler_message(&message)?;
                        return conclude(Verdict::CompileError, &format!("{name} did not compile"));
                    }
                }
            }
        };
        judge(&Attempt { program, limits, ignore_spaces: args.has("--ignore-spaces") })
    }

    pub fn desk(&self) -> Result<Desk<'_>> {
        Desk::new(&self.program, self.limits, self.ignore_spaces)
    }
}

fn limits(args: &Args, problem: Option<Problem>) -> Result<Limits> {
    let (seconds, mib) = match problem {
        Some(Problem::Hdu2514) => (1.0, 32),
        Some(Problem::Lanqiao) => (1.0, 128),
        None => (2.0, GENERAL_MIB),
    };
    let mib = if args.command.is_some() { GENERAL_MIB } else { mib };
    let seconds = args.number("--time-limit", 0.001..=86_400.0)?.unwrap_or(seconds);
    let mib = args.number("--memory-limit", 1..=1 << 20)?.unwrap_or(mib);
    Ok(Limits::new(Duration::from_secs_f64(seconds), mib * MIB))
}

pub fn judge_case(desk: &mut Desk, case: &Case) -> Result<Outcome> {
    desk.judge(case.input.as_bytes(), case.answer.as_bytes())
}

pub fn judge_boards(desk: &mut Desk, boards: &[Board]) -> Result<Outcome> {
    judge_case(desk, &Case::of_boards(String::new(), boards))
}

/// The last line is for scripts too, so it is never coloured.
pub fn conclude(verdict: Verdict, summary: &str) -> Result<ExitCode> {
    say(format!("\n{} {summary}", verdict.code()))?;
    Ok(ExitCode::from(u8::from(verdict != Verdict::Accepted)))
}
