//! `judge test`

use super::attempt::{self, Attempt, conclude};
use super::failure;
use super::suite::{AnyCase, Suite};
use crate::args::{Args, Flag, Spec};
use crate::error::Result;
use crate::puzzles::Problem;
use crate::report::{Colour, grouped, paint, plural, say};
use crate::runner::desk::Desk;
use crate::runner::limits::MIB;
use crate::runner::verdict::{Outcome, Verdict};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

pub const SPEC: Spec = Spec {
    name: "test",
    summary: "Judge an attempt on every case",
    usage: "PROBLEM [OPTIONS] (FILE | -- COMMAND...)",
    details: "PROBLEM is hdu2514 (1 s, 32 MiB), lanqiao (1 s, 128 MiB), or a folder that holds\n\
        NAME.in files with NAME.out or NAME.ans (2 s, 256 MiB).\n\
        FILE is a source file: .rs, .c, .cpp, .py or .java.\n\
        COMMAND is run as typed, in this directory, by default with 256 MiB.\n\
        This is not a sandbox: the attempt runs with your rights.",
    flags: &[
        attempt::TIME_LIMIT,
        attempt::MEMORY_LIMIT,
        attempt::IGNORE_SPACES,
        Flag("--input", "FILE", "hdu2514 only: judge these boards instead"),
    ],
    examples: &[
        "judge test hdu2514 mine.cpp",
        "judge test hdu2514 mine.py --input boards.txt",
        "judge test lanqiao -- node mine.js",
        "judge test ./cases --time-limit 0.5 Main.java",
    ],
};

/// Runs that hit the memory or output limit may take this long in all before the rest is skipped.
const PATIENCE: Duration = Duration::from_secs(5);

pub fn run(args: &Args) -> Result<ExitCode> {
    let operand = attempt::problem_operand(args)?;
    let problem = Problem::named(operand).ok();
    let suite = match (problem, args.value("--input")) {
        (Some(Problem::Hdu2514), Some(file)) => Suite::from_input(Path::new(file))?,
        (_, Some(_)) => return args.misuse("--input works only with hdu2514"),
        (Some(problem), None) => Suite::built_in(problem),
        (None, None) => Suite::in_folder(Path::new(operand))?,
    };
    Attempt::with(args, problem, |attempt| judge_all(&mut attempt.desk()?, problem, suite))
}

fn judge_all(desk: &mut Desk, problem: Option<Problem>, suite: Suite) -> Result<ExitCode> {
    let (mut ran, mut passed, mut wasted) = (0, 0, Duration::ZERO);
    let mut first_failure: Option<(AnyCase, Outcome)> = None;
    for case in suite.cases {
        let case = case?;
        let outcome = case.judge(desk)?;
        say(case_line(&case.name(), suite.name_width, &outcome))?;
        let (verdict, late) = (outcome.verdict(), outcome.measured.is_late(outcome.limits));
        ran += 1;
        if matches!(verdict, Verdict::MemoryLimit | Verdict::OutputLimit) {
            wasted += outcome.measured.wall;
        }
        if outcome.passed() {
            passed += 1;
        } else {
            first_failure.get_or_insert((case, outcome));
        }
        if (late || wasted > PATIENCE) && ran < suite.count {
            let left = plural(suite.count - ran, "case");
            say(format!("Stopped after this {} to save time; {left} not run.", verdict.code()))?;
            break;
        }
    }
    let summary = format!("{} of {} passed", grouped(passed), plural(suite.count, "case"));
    let Some((case, outcome)) = first_failure else { return conclude(Verdict::Accepted, &summary) };
    failure::show(desk, problem, &case.name(), case.boards(), &outcome)?;
    conclude(outcome.verdict(), &summary)
}

fn case_line(name: &str, width: usize, outcome: &Outcome) -> String {
    let colour = if outcome.passed() { Colour::Green } else { Colour::Red };
    let code = paint(colour, &format!("{:<3}", outcome.verdict().code()));
    let milliseconds = outcome.measured.cpu.as_micros().div_ceil(1000);
    let mib = outcome.measured.memory as f64 / MIB as f64;
    format!("  {code} {name:<width$} {milliseconds:>5} ms {mib:>6.1} MiB")
}
