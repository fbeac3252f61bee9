//! Asks a user's checker, as testlib and `oj` do: input, output, answer; exit code 0 accepts.

use crate::error::{Context, Result, fail};
use crate::judging::helper::{HELPER_LIMITS, Helper};
use crate::judging::values::{Case, CheckResult, Detail, Verdict};
use crate::runner::limits::Ending;
use crate::runner::run::{Job, Run, Runner};
use crate::terminal::prose;
use crate::text::readable;
use crate::text::scratch::Scratch;
use crate::text::spool::{SCRATCH_TROUBLE, Spool};
use crate::toolchain::begins_uncaught_error;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::sync::OnceLock;

const TESTLIB_BAD_FORMAT: i32 = 2;
const TESTLIB_FAILED: i32 = 3;
const TESTLIB_POINTS: i32 = 7;
const KATTIS_ACCEPTED: i32 = 42;

const HOW_TO_REJECT: &str = "A failed assert counts as the checker's own failure. \
    To reject an output, print the reason and exit with 1.";
const NONSENSE_WORD: &str = "nonsense";
const NONSENSE_NUMBER: u64 = 987_654_321;

pub struct Checker {
    helper: Helper,
    /// This is found out once, on the first case that the checker accepts.
    accepts_nonsense: OnceLock<bool>,
}

/// One case's files serve several calls of the checker.
struct CheckerFiles<'a> {
    helper: &'a Helper,
    folder: Scratch,
}

impl Checker {
    pub fn new(helper: Helper) -> Checker {
        Checker { helper, accepts_nonsense: OnceLock::new() }
    }

    pub fn accepts_nonsense(&self) -> bool {
        self.accepts_nonsense.get() == Some(&true)
    }

    pub fn is_untested(&self) -> bool {
        self.accepts_nonsense.get().is_none()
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
        let on_the_answer = case
            .answer
            .is_some()
            .then(|| self.try_the_answer(&files, runner, case, answer))
            .transpose()?;

        let context = format!("on {}", case.name);
        let run = files.call(runner, output, &context)?;
        let faults_the_output = case.answer.is_none() && faults_the_answer(&run);
        let verdict =
            if faults_the_output { Verdict::WrongAnswer } else { self.verdict(&run, &context)? };
        let said = message(&run);
        if verdict == Verdict::Accepted {
            let on_right = on_the_answer.as_ref().unwrap_or(&said);
            // A checker that crashes on nonsense shows only here that it prints its verdict.
            if says_wrong(&said) && !says_wrong(on_right) && !says_wrong(&readable(output.head())) {
                return self.prints_verdict_error(on_right, &said);
            }
            if self.is_untested() {
                self.try_nonsense(&files, runner, answer, on_right)?;
            }
        }
        Ok(CheckResult { verdict, detail: Detail::CheckerSaid(said) })
    }

    /// The checker must accept the expected answer. Gives what it said.
    fn try_the_answer(
        &self,
        files: &CheckerFiles,
        runner: &mut Runner,
        case: &Case,
        answer: &Spool,
    ) -> Result<String> {
        let context = format!("on the expected answer of {}", case.name);
        let run = files.call(runner, answer, &context)?;
        if self.verdict(&run, &context)? == Verdict::Accepted {
            return Ok(message(&run));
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
            // Python and Java end an uncaught error with 1, as if it were a rejection.
            _ if run.stderr.lines().any(begins_uncaught_error) => has_failed(),
            Ending::ExitCode(TESTLIB_BAD_FORMAT) => Ok(Verdict::PresentationError),
            Ending::ExitCode(_) => Ok(Verdict::WrongAnswer),
        }
    }

    fn prints_verdict_error<T>(&self, on_right: &str, on_wrong: &str) -> Result<T> {
        let first_line = |said: &str| prose(said.lines().next().unwrap_or_default());
        fail(format!(
            "{} prints its verdict, but always exits with 0. It said '{}' to the right answer, and '{}' \
             to a wrong one.\nMake it exit with 1 when the output is wrong: return 1; in C++, or \
             sys.exit(1) in Python",
            self.helper.title,
            first_line(on_right),
            first_line(on_wrong)
        ))
    }

    /// Shows the checker a plainly wrong output, since one that accepts anything makes an AC
    /// worthless.
    fn try_nonsense(
        &self,
        files: &CheckerFiles,
        runner: &mut Runner,
        answer: &Spool,
        on_right: &str,
    ) -> Result<()> {
        let run = files.call(runner, &nonsense_like(answer), "");
        let accepting =
            run.ok().filter(|run| matches!(self.verdict(run, ""), Ok(Verdict::Accepted)));
        if let Some(run) = &accepting {
            let on_wrong = message(run);
            // testlib's "ok" is its verdict, whatever words follow it.
            if differ_in_verdict(on_right, &on_wrong, answer) && !run.stderr.starts_with("ok ") {
                return self.prints_verdict_error(on_right, &on_wrong);
            }
        }
        self.accepts_nonsense.get_or_init(|| accepting.is_some());
        Ok(())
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
        self.helper.run(runner, &Job { args: &args, ..Job::new(HELPER_LIMITS) }, context)
    }
}

/// Makes an output of the answer's shape, so that the checker can read it, with every word changed.
fn nonsense_like(answer: &Spool) -> Spool {
    let mut count: u64 = 0;
    let mut changed = |word: &str| {
        count += 1;
        if word.parse::<f64>().is_ok() {
            format!("-{}", NONSENSE_NUMBER + count * count)
        } else {
            NONSENSE_WORD.into()
        }
    };
    let text = readable(answer.head());
    let lines = text
        .lines()
        .map(|line| line.split_whitespace().map(&mut changed).collect::<Vec<String>>().join(" "));
    let nonsense: String = lines.map(|line| line + "\n").collect();
    if answer.is_blank() { format!("{NONSENSE_WORD}\n").into() } else { nonsense.into() }
}

/// Says whether the messages for the answer and for nonsense differ in more than an echo of the
/// output.
fn differ_in_verdict(on_right: &str, on_wrong: &str, answer: &Spool) -> bool {
    let answer_text = readable(answer.head());
    let (right, wrong, answer) = (words_of(on_right), words_of(on_wrong), words_of(&answer_text));
    let number = |word: &str| word.parse::<f64>().ok();
    // A number that is rounded, or worked out from the output, is as huge as the output's own.
    let is_huge =
        |word: &&str| number(word).is_some_and(|size| size.abs() > NONSENSE_NUMBER as f64 / 1000.0);
    let shows_numbers = wrong.iter().any(is_huge);
    let echoes_nonsense = |word: &&str| *word == NONSENSE_WORD || is_huge(word);
    let echoes_answer =
        |word: &&str| answer.contains(word) || (shows_numbers && number(word).is_some());
    !wrong.difference(&right).all(echoes_nonsense) || !right.difference(&wrong).all(echoes_answer)
}

fn words_of(text: &str) -> BTreeSet<&str> {
    let is_separator = |character: char| !character.is_alphanumeric() && !"+-.".contains(character);
    text.split(is_separator)
        .map(|word| word.trim_end_matches('.'))
        .filter(|word| !word.is_empty())
        .collect()
}

fn message(run: &Run) -> String {
    format!("{}\n{}", readable(run.stdout.head()).trim(), run.stderr.trim()).trim().into()
}

/// testlib takes a fault in the answer for its own failure.
fn faults_the_answer(run: &Run) -> bool {
    // On Windows, `abort` has the same exit code.
    let may_be_abort = cfg!(windows) && !run.stderr.contains("FAIL");
    run.measured.ending == Ending::ExitCode(TESTLIB_FAILED) && !may_be_abort
}

fn says_wrong(message: &str) -> bool {
    let first_word =
        message.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default();
    ["WA", "wrong"].iter().any(|word| first_word.eq_ignore_ascii_case(word))
}
