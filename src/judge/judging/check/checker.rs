//! Asks a user's checker, as testlib and `oj` do: input, output, answer; exit code 0 accepts.

use crate::error::{Context, Result};
use crate::judging::cases::Case;
use crate::judging::helper::Helper;
use crate::judging::verdict::Verdict;
use crate::runner::limits::Ending;
use crate::runner::run::{Run, Runner};
use crate::text::scratch::Scratch;
use crate::text::spool::{SCRATCH_TROUBLE, Spool};
use crate::toolchain::program::begins_uncaught_error;
use std::fs::File;
use std::path::PathBuf;

const TESTLIB_BAD_FORMAT: i32 = 2;
const TESTLIB_FAILED: i32 = 3;
const KATTIS_ACCEPTED: i32 = 42;

pub struct Objection {
    pub verdict: Verdict,
    pub message: String,
}

pub fn ask(
    checker: &Helper,
    runner: &mut Runner,
    case: &Case,
    output: &Spool,
) -> Result<Option<Objection>> {
    let folder = Scratch::new()?;
    let store = |name: &str, text: &Spool| -> Result<PathBuf> {
        let path = folder.path().join(name);
        File::create(&path).and_then(|mut file| text.copy_to(&mut file)).at(SCRATCH_TROUBLE)?;
        Ok(path)
    };
    let input = store("input", &case.input)?;
    // With no answer, the output stands in: a checker can then fault only what is invalid.
    let answer = store("answer", case.answer.as_ref().unwrap_or(output))?;
    let mut call = |output: &Spool, occasion: &str| {
        let output = store("output", output)?;
        let args = [&input, &output, &answer].map(|path| path.as_os_str());
        let run = checker.run(runner, &Spool::default(), &args, occasion)?;
        if has_failed(&run) {
            return checker.blame(&format!("failed with {}", run.measured.ending), occasion, &run);
        }
        Ok(run)
    };
    let occasion = format!("on {}", case.name);
    if let Some(expected) = &case.answer {
        let run = call(expected, &format!("on the expected answer of {}", case.name))?;
        if !run.succeeded() {
            let is_kattis = run.measured.ending == Ending::ExitCode(KATTIS_ACCEPTED);
            let remark = if is_kattis { "; a Kattis checker needs a wrapper" } else { "" };
            let what =
                format!("rejects the expected answer itself ({}{remark})", run.measured.ending);
            let said = Run { stderr: message(&run), ..run };
            return checker.blame(&what, &occasion, &said);
        }
    }
    let run = call(output, &occasion)?;
    let verdict = match run.measured.ending {
        Ending::Success => return Ok(None),
        Ending::ExitCode(TESTLIB_BAD_FORMAT) => Verdict::PresentationError,
        _ => Verdict::WrongAnswer,
    };
    Ok(Some(Objection { verdict, message: message(&run) }))
}

fn has_failed(run: &Run) -> bool {
    match run.measured.ending {
        Ending::Success => false,
        // From 126 on, a shell passes on a command that could not run, or a signal.
        Ending::Crash(_) | Ending::ExitCode(TESTLIB_FAILED | 126..160) => true,
        // Python and Java end an uncaught error with 1, as if it were a rejection.
        Ending::ExitCode(_) => run.stderr.lines().any(begins_uncaught_error),
    }
}

fn message(run: &Run) -> String {
    let stdout = String::from_utf8_lossy(run.stdout.start());
    format!("{}\n{}", stdout.trim(), run.stderr.trim()).trim().into()
}
