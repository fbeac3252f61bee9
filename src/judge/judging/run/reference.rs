//! The user's program that gives the right answers, and the checks that it deserves that trust.

use super::attempt::{Attempt, NamedFiles};
use crate::error::{Result, fail};
use crate::judging::check::Check;
use crate::judging::helper::{HELPER_LIMITS, Helper};
use crate::judging::values::{Case, Caveat, Verdict};
use crate::parallel::lock;
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Run, Runner};
use crate::text::spool::Spool;
use std::sync::{Arc, Mutex};

const TIME_FACTOR: u32 = 10;
/// A reference that tosses a coin agrees with itself half the time, so once is too few.
const CONFIRMATIONS: usize = 3;

pub struct Reference {
    helper: Helper,
    limits: Limits,
    files: Option<NamedFiles>,
    check: Arc<Check>,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    inputs: Variety,
    answers: Variety,
    has_said_anything: bool,
    has_read_input: bool,
    /// It left its input untouched on the case of this name.
    unread_case: Option<String>,
}

/// This tells whether the texts so far were all the same.
#[derive(Default)]
struct Variety {
    first_digest: Option<u64>,
    is_varied: bool,
}

impl Variety {
    fn add(&mut self, text: &Spool) -> Result<()> {
        if !self.is_varied {
            let digest = text.digest()?;
            self.is_varied = *self.first_digest.get_or_insert(digest) != digest;
        }
        Ok(())
    }
}

impl Reference {
    pub fn new(helper: Helper, attempt: &Attempt) -> Reference {
        let time = HELPER_LIMITS.cpu.max(attempt.limits.cpu * TIME_FACTOR);
        let memory = HELPER_LIMITS.memory.max(attempt.limits.memory);
        let limits = Limits { memory, ..Limits::generous(time) };
        let (files, check) = (attempt.files.clone(), attempt.check.clone());
        Reference { helper, limits, files, check, history: Mutex::default() }
    }

    /// Gives the case an answer, unless it has one.
    pub fn answer(&self, runner: &mut Runner, case: &mut Case) -> Result<()> {
        if case.answer.is_some() {
            return Ok(());
        }
        let run = self.run(runner, &case.input, &case.name)?;
        let mut history = lock(&self.history);
        history.inputs.add(&case.input)?;
        history.answers.add(&run.stdout)?;
        history.has_said_anything |= !run.stdout.is_blank();
        history.has_read_input |= run.read_stdin || !run.read_files.is_empty();
        if !history.has_read_input && !case.input.is_blank() {
            history.unread_case.get_or_insert_with(|| case.name.clone());
        }
        case.answer = Some(run.stdout);
        Ok(())
    }

    fn run(&self, runner: &mut Runner, input: &Spool, name: &str) -> Result<Run> {
        let given = self.files.as_ref().map(|files| [(files.input.as_str(), input)]);
        let files = given.as_ref().map(|given| &given[..]);
        let job = Job { stdin: input.clone(), files, ..Job::new(self.limits) };
        let mut run = self.helper.run_for_output(runner, &job, &format!("on {name}"))?;
        if let Some(files) = &self.files {
            if let Some(written) = runner.left_file(&files.output)? {
                run.stdout = written.as_loaded()?;
            }
        }
        Ok(run)
    }

    pub fn has_varied(&self) -> bool {
        lock(&self.history).answers.is_varied
    }

    pub fn caveat(&self) -> Option<Caveat> {
        let history = lock(&self.history);
        (history.inputs.is_varied && !history.answers.is_varied)
            .then_some(Caveat::ConstantReference)
    }

    /// Fails if the answers so far are no ground for a verdict. The attempt's output was wrong on
    /// `blamed`, by an answer from here.
    pub fn validate(&self, runner: &mut Runner, blamed: Option<&Case>) -> Result<()> {
        let history = lock(&self.history);
        let Some(first_answer) = history.answers.first_digest else { return Ok(()) };
        let may_ignore_input = !history.has_read_input && !history.answers.is_varied;
        if let Some(name) = history.unread_case.as_ref().filter(|_| may_ignore_input) {
            self.refuse_if_it_ignores_input(runner, name, first_answer)?;
        }
        if !history.has_said_anything {
            return fail(format!(
                "{} gave an empty answer for every input. It must print the answer, or write it to one file",
                self.helper.title
            ));
        }
        blamed.map_or(Ok(()), |case| self.confirm(runner, case))
    }

    /// A read may go unnoticed, so the program must also give that answer to no input at all.
    fn refuse_if_it_ignores_input(
        &self,
        runner: &mut Runner,
        name: &str,
        answer: u64,
    ) -> Result<()> {
        let on_nothing =
            self.run(runner, &Spool::default(), name).and_then(|run| run.stdout.digest());
        if on_nothing.ok() != Some(answer) {
            return Ok(());
        }
        let remedy = match &self.files {
            Some(files) => format!("It must read {} or stdin", files.input),
            None => "Remove any leftover freopen, or name the files with --files IN,OUT".into(),
        };
        fail(format!(
            "{} never read its input on {name}, and always gives one answer. {remedy}",
            self.helper.title
        ))
    }

    /// Before an attempt is blamed for differing from `case`'s answer, that answer must come again.
    fn confirm(&self, runner: &mut Runner, case: &Case) -> Result<()> {
        let (title, name) = (&self.helper.title, &case.name);
        for _ in 0..CONFIRMATIONS {
            let run = self.run(runner, &case.input, name)?;
            if self.check.check(runner, case, &run.stdout)?.verdict != Verdict::Accepted {
                return fail(format!(
                    "{title} disagrees with itself on {name}: run again, it gave another answer. \
                     Look there for an unset variable, a clock or a random number"
                ));
            }
        }
        Ok(())
    }
}
