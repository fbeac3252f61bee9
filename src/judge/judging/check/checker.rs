//! Asks a user's checker, as testlib and `oj` do: input, output, answer; exit code 0 accepts.

use super::trials::{Reply, Trials, Trust};
use super::wording::Wording;
use super::wrong_outputs::wrong_outputs;
use crate::error::{Context, Result, fail};
use crate::judging::helper::{HELPER_LIMITS, Helper};
use crate::judging::values::{Case, Caveat, CheckResult, Detail, Verdict};
use crate::parallel::lock;
use crate::runner::limits::Ending;
use crate::runner::run::{Job, Run, Runner};
use crate::text::readable;
use crate::text::scratch::Scratch;
use crate::text::spool::{SCRATCH_TROUBLE, Spool};
use crate::toolchain::begins_uncaught_error;
use std::ffi::OsString;
use std::fs::File;
use std::sync::Mutex;

const TESTLIB_BAD_FORMAT: i32 = 2;
const TESTLIB_FAILED: i32 = 3;
const TESTLIB_POINTS: i32 = 7;
const KATTIS_ACCEPTED: i32 = 42;

const HOW_TO_REJECT: &str = "Only in Python does a failed assert reject an output. \
    Here, print the reason and exit with 1.";
const PYTHON_ASSERTION: &str = "AssertionError";
const HOW_TO_EXIT: &str = "Only its exit code counts, and not what it prints.\n\
    Make it exit with 1 when the output is wrong: return 1; in C++, or sys.exit(1) in Python";

pub struct Checker {
    helper: Helper,
    trials: Mutex<Trials>,
}

/// One case's files serve several calls of the checker.
struct CheckerFiles<'a> {
    helper: &'a Helper,
    folder: Scratch,
}

impl Checker {
    pub fn new(helper: Helper) -> Checker {
        Checker { helper, trials: Mutex::default() }
    }

    pub fn is_untested(&self) -> bool {
        lock(&self.trials).are_too_few()
    }

    /// Fails if what the checker has accepted is no ground for an AC.
    pub fn validate(&self) -> Result<Option<Caveat>> {
        let title = &self.helper.title;
        match lock(&self.trials).trust() {
            Trust::Full => Ok(None),
            Trust::Partial(caveat) => Ok(Some(caveat)),
            Trust::NeverRejects => fail(format!(
                "{title} rejected none of the plainly wrong outputs that it was shown. {HOW_TO_EXIT}"
            )),
            Trust::PrintsItsVerdict { case, message } => fail(format!(
                "{title} prints its verdict, but exits with 0. On {case} it said '{}' of your output, as it \
                 does of a wrong one. {HOW_TO_EXIT}",
                message.lines().next().unwrap_or_default()
            )),
        }
    }

    pub(super) fn ask(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &Spool,
    ) -> Result<CheckResult> {
        let files = CheckerFiles { helper: &self.helper, folder: Scratch::new()? };
        // With no answer, the output stands in: a checker can then fault only what is invalid.
        let answer = case.answer.as_ref().unwrap_or(output);
        files.store("input", &case.input)?;
        files.store("answer", answer)?;
        let of_answer =
            case.answer.as_ref().map(|answer| self.try_the_answer(&files, runner, case, answer));
        let of_answer = of_answer.transpose()?;

        let context = format!("on {}", case.name);
        let run = files.call(runner, output, &context)?;
        let (verdict, message) = (self.verdict_on_case(case, &run, &context)?, message(&run));
        if verdict == Verdict::Accepted {
            let wording = Wording::of(&message, output);
            let may_be_verdict =
                lock(&self.trials).add_accepted(&case.name, of_answer, wording, &message);
            if may_be_verdict || self.is_untested() {
                self.try_wrong_outputs(&files, runner, case, answer, may_be_verdict);
            }
        }
        Ok(CheckResult { verdict, detail: Detail::CheckerSaid(message) })
    }

    fn verdict_on_case(&self, case: &Case, run: &Run, context: &str) -> Result<Verdict> {
        let faults_the_output = case.answer.is_none() && faults_the_answer(run);
        if faults_the_output { Ok(Verdict::WrongAnswer) } else { self.verdict(run, context) }
    }

    /// The checker must accept the expected answer. Gives what it says of that.
    fn try_the_answer(
        &self,
        files: &CheckerFiles,
        runner: &mut Runner,
        case: &Case,
        answer: &Spool,
    ) -> Result<Wording> {
        let context = format!("on the expected answer of {}", case.name);
        let run = files.call(runner, answer, &context)?;
        if self.verdict(&run, &context)? == Verdict::Accepted {
            return Ok(Wording::of(&message(&run), answer));
        }
        let is_kattis = run.measured.ending == Ending::ExitCode(KATTIS_ACCEPTED);
        let remark = if is_kattis { "; a Kattis checker needs a wrapper" } else { "" };
        let what = format!("rejects the expected answer itself ({}{remark})", run.measured.ending);
        self.helper.error(
            &what,
            &format!("on {}", case.name),
            &Run { stderr: message(&run), ..run },
        )
    }

    fn verdict(&self, run: &Run, context: &str) -> Result<Verdict> {
        let ending = &run.measured.ending;
        let has_failed = || {
            let failure = self.helper.error(&format!("failed with {ending}"), context, run);
            let is_assertion = run.stderr.to_lowercase().contains("assertion");
            failure
                .map_err(|error| if is_assertion { error.with_line(HOW_TO_REJECT) } else { error })
        };
        match ending {
            Ending::Crash(_) => has_failed(),
            // testlib's `_pc(k)` exits with k, so its exit code says nothing.
            _ if run.stderr.lines().any(|line| line.starts_with("partially correct")) => {
                Ok(Verdict::WrongAnswer)
            }
            Ending::Success => Ok(Verdict::Accepted),
            Ending::ExitCode(TESTLIB_POINTS)
                if run.stderr.lines().any(|line| line.starts_with("points")) =>
            {
                self.helper.error("gave a score (scoring is not supported)", context, run)
            }
            // From 126 on, a shell passes on a command that could not run, or a signal.
            Ending::ExitCode(TESTLIB_FAILED | 126..160) => has_failed(),
            _ if failed_assertion(run).is_some() => Ok(Verdict::WrongAnswer),
            // Python and Java end an uncaught error with 1, as if it were a rejection.
            _ if run.stderr.lines().any(begins_uncaught_error) => has_failed(),
            Ending::ExitCode(TESTLIB_BAD_FORMAT) => Ok(Verdict::PresentationError),
            Ending::ExitCode(_) => Ok(Verdict::WrongAnswer),
        }
    }

    /// A checker that accepts anything makes an AC worthless, so it must be seen to reject.
    fn try_wrong_outputs(
        &self,
        files: &CheckerFiles,
        runner: &mut Runner,
        case: &Case,
        answer: &Spool,
        tries_all: bool,
    ) {
        for (kind, output) in wrong_outputs(answer) {
            if !tries_all && !self.is_untested() {
                break;
            }
            let reply = files.call(runner, &output, "").and_then(|run| {
                Ok(match self.verdict_on_case(case, &run, "")? {
                    Verdict::Accepted => Reply::Accepts(Wording::of(&message(&run), &output)),
                    _ => Reply::Rejects,
                })
            });
            lock(&self.trials).add_reply(kind, reply.unwrap_or(Reply::Fails));
        }
        lock(&self.trials).end_case();
    }
}

impl CheckerFiles<'_> {
    fn store(&self, name: &str, text: &Spool) -> Result<()> {
        File::create(self.folder.path().join(name))
            .and_then(|mut file| text.copy_to(&mut file))
            .at(SCRATCH_TROUBLE)
    }

    fn call(&self, runner: &mut Runner, output: &Spool, context: &str) -> Result<Run> {
        self.store("output", output)?;
        let args: [OsString; 3] =
            ["input", "output", "answer"].map(|name| self.folder.path().join(name).into());
        // `launch.py` reads this variable.
        let environment = [("JUDGE_IS_CHECKER", "1".to_string())];
        self.helper.run(
            runner,
            &Job {
                args: &args,
                environment: &environment,
                may_fork: true,
                ..Job::new(HELPER_LIMITS)
            },
            context,
        )
    }
}

fn message(run: &Run) -> String {
    let on_stderr = failed_assertion(run).unwrap_or(run.stderr.trim());
    format!("{}\n{on_stderr}", readable(run.stdout.head()).trim()).trim().into()
}

/// Finds the message of the Python `assert` that ended the run, or else the line of that `assert`.
fn failed_assertion(run: &Run) -> Option<&str> {
    let (_, traceback) = run.stderr.rsplit_once("Traceback (most recent call last)")?;
    let (frames, rest) = traceback.split_once(&format!("\n{PYTHON_ASSERTION}"))?;
    let code = frames.lines().map(str::trim).rfind(|line| line.contains(char::is_alphabetic));
    rest.strip_prefix(": ").or(code).map(str::trim)
}

/// testlib takes a fault in the answer for its own failure.
fn faults_the_answer(run: &Run) -> bool {
    // On Windows, `abort` has the same exit code.
    let may_be_abort = cfg!(windows) && !run.stderr.contains("FAIL");
    run.measured.ending == Ending::ExitCode(TESTLIB_FAILED) && !may_be_abort
}
