//! `judge test`

use super::attempt::{self, Attempt, conclude, judge_case};
use super::failure;
use crate::args::{Args, Flag, Spec};
use crate::error::{Context, Result, fail};
use crate::puzzles::board::{Board, MOST_BOARDS};
use crate::puzzles::cases::{self, Case};
use crate::puzzles::{Problem, input};
use crate::report::{Colour, escape, grouped, note, paint, plural, say};
use crate::runner::check_support;
use crate::runner::desk::{Desk, nameless_file};
use crate::runner::folder::{self, CaseFiles};
use crate::runner::limits::MIB;
use crate::runner::text::Clean;
use crate::runner::verdict::{Outcome, Verdict};
use std::io::{BufReader, BufWriter, Read, Seek, Write};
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

enum AnyCase {
    Made(Case),
    Files(CaseFiles),
}

impl AnyCase {
    fn name(&self) -> String {
        match self {
            AnyCase::Made(case) => escape(&case.name),
            AnyCase::Files(files) => escape(&files.name),
        }
    }

    fn judge(&self, desk: &mut Desk) -> Result<Outcome> {
        let open = |path: &Path| Clean::open(path).at(path.display());
        match self {
            AnyCase::Made(case) => judge_case(desk, case),
            AnyCase::Files(files) => desk.judge(open(&files.input)?, open(&files.answer)?),
        }
    }
}

struct Suite {
    count: u64,
    name_width: usize,
    cases: Box<dyn Iterator<Item = Result<AnyCase>>>,
}

impl Suite {
    fn of(cases: Vec<AnyCase>) -> Suite {
        let name_width = cases.iter().map(|case| case.name().chars().count()).max().unwrap_or(0);
        Suite { count: cases.len() as u64, name_width, cases: Box::new(cases.into_iter().map(Ok)) }
    }

    fn in_folder(path: &Path) -> Result<Suite> {
        if !path.is_dir() {
            return fail(format!(
                "'{}' is not hdu2514, lanqiao or a folder of cases",
                path.display()
            ));
        }
        let found = folder::find(path)?;
        for answer in found.answers_without_input {
            note(format!("{}: skipped, as it has no .in file", answer.display()));
        }
        Ok(Suite::of(found.cases.into_iter().map(AnyCase::Files).collect()))
    }

    /// The boards wait in a scratch file, as the judge must stay small however many there are.
    fn from_input(path: &Path) -> Result<Suite> {
        check_support()?;
        let (name, scratch) = (path.display().to_string(), "cannot store the boards");
        let mut stored = BufWriter::new(nameless_file()?);
        let text = BufReader::new(Clean::open(path).at(&name)?);
        let summary = input::read(&name, text, |board| stored.write_all(&board.0).at(scratch))?;
        if let Some(line) = summary.ignored_from {
            note(format!("{name}: line {line}: the text after the last board is ignored"));
        }
        let mut stored = stored.into_inner().at(scratch)?;
        stored.rewind().at(scratch)?;
        let total = summary.boards;
        let label = |first: u64, last: u64| format!("boards {first}-{last}");
        let cases = (0..total).step_by(MOST_BOARDS).map(move |done| {
            let mut boards = vec![Board::EMPTY; MOST_BOARDS.min((total - done) as usize)];
            boards.iter_mut().try_for_each(|board| stored.read_exact(&mut board.0)).at(scratch)?;
            Ok(AnyCase::Made(Case::of_boards(label(done + 1, done + boards.len() as u64), &boards)))
        });
        let (count, name_width) = (total.div_ceil(MOST_BOARDS as u64), label(total, total).len());
        Ok(Suite { count, name_width, cases: Box::new(cases) })
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let operand = attempt::problem_operand(args)?;
    let problem = Problem::named(operand).ok();
    let suite = match (problem, args.value("--input")) {
        (Some(Problem::Hdu2514), Some(file)) => Suite::from_input(Path::new(file))?,
        (_, Some(_)) => return args.misuse("--input works only with hdu2514"),
        (Some(problem), None) => {
            Suite::of(cases::built_in(problem).into_iter().map(AnyCase::Made).collect())
        }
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
    let boards = match &case {
        AnyCase::Made(case) => &case.boards[..],
        AnyCase::Files(_) => &[],
    };
    failure::show(desk, problem, &case.name(), boards, &outcome)?;
    conclude(outcome.verdict(), &summary)
}

fn case_line(name: &str, width: usize, outcome: &Outcome) -> String {
    let colour = if outcome.passed() { Colour::Green } else { Colour::Red };
    let code = paint(colour, &format!("{:<3}", outcome.verdict().code()));
    let milliseconds = outcome.measured.cpu.as_micros().div_ceil(1000);
    let mib = outcome.measured.memory as f64 / MIB as f64;
    format!("  {code} {name:<width$} {milliseconds:>5} ms {mib:>6.1} MiB")
}
