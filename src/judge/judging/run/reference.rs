//! The user's program that gives the right answers, and the checks that it deserves that trust.

use super::attempt::{Attempt, NamedFiles};
use super::reach::{Reach, TooLarge, is_small};
use super::sanitized::{RUN_TIME, Search};
use crate::error::{Error, Result, fail};
use crate::judging::check::Check;
use crate::judging::helper::{HELPER_LIMITS, Helper};
use crate::judging::values::{Case, Caveat, Verdict};
use crate::parallel::lock;
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Run, Runner};
use crate::text::spool::Spool;
use crate::text::variety::Variety;
use crate::toolchain::SanitizerReport;
use std::sync::{Arc, Mutex};
use std::time::Duration;

const TIME_FACTOR: u32 = 10;
/// A reference that tosses a coin agrees with itself half the time, so once is too few.
const CONFIRMATIONS: usize = 3;
/// A reference is quick on an input that takes it this much longer than it needs to start.
const QUICK_TIME: Duration = Duration::from_millis(500);

pub struct Reference {
    helper: Helper,
    limits: Limits,
    files: Option<NamedFiles>,
    check: Arc<Check>,
    /// This is the reference, run as an attempt is, so that its sanitized build can be.
    as_attempt: Attempt,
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
    /// It took this long on the smallest input, if it worked there.
    start_time: Option<Duration>,
    too_large: TooLarge,
    /// It crashed, or had undefined behaviour, on an input that is not small.
    has_failed_on_large: bool,
}

impl Reference {
    pub fn new(helper: Helper, attempt: &Attempt) -> Reference {
        let time = HELPER_LIMITS.cpu.max(attempt.limits.cpu * TIME_FACTOR);
        let memory = HELPER_LIMITS.memory.max(attempt.limits.memory);
        let limits = Limits { memory, ..Limits::generous(time) };
        let (files, check) = (attempt.files.clone(), attempt.check.clone());
        let as_attempt = Attempt {
            program: helper.program.clone(),
            looks_for_faults: true,
            observed: Arc::default(),
            ..attempt.clone()
        };
        Reference { helper, limits, files, check, as_attempt, history: Mutex::default() }
    }

    /// Gives the case an answer, unless it has one.
    pub fn answer(&self, runner: &mut Runner, case: &mut Case) -> Result<()> {
        if case.answer.is_some() {
            return Ok(());
        }
        let run = self.run(runner, &case.input, &case.name, self.limits)?;
        self.take_answer(case, run)
    }

    pub fn title(&self) -> &str {
        &self.helper.title
    }

    /// Measures its time on the smallest input, since some references are slow to start.
    pub fn measure_start(&self, runner: &mut Runner, smallest: &Case) {
        let run = is_small(smallest).then(|| self.run(runner, &smallest.input, "", self.limits));
        if let Some(Ok(run)) = run {
            lock(&self.history).start_time = Some(run.measured.own_time());
        }
    }

    /// Gives the case an answer, unless it is too large for the reference.
    pub fn answer_if_quick(
        &self,
        runner: &mut Runner,
        case: &mut Case,
        reach: Reach,
    ) -> Result<()> {
        let bytes = case.input.len();
        if lock(&self.history).too_large.has(bytes, reach) {
            return Ok(());
        }
        match self.run_if_quick(runner, case)? {
            Some(run) => self.take_answer(case, run),
            None => {
                lock(&self.history).too_large.add(bytes, reach);
                Ok(())
            }
        }
    }

    /// Says whether it gives the answer that the case has, unless the case is too large for it.
    pub fn agrees_with(&self, runner: &mut Runner, case: &Case) -> Result<Option<bool>> {
        let run = self
            .run_if_quick(runner, case)
            .or_else(|error| if is_small(case) { Err(error) } else { Ok(None) });
        let Some(run) = run? else { return Ok(None) };
        let agrees = self.check.check(runner, case, &run.stdout)?.verdict == Verdict::Accepted;
        Ok((agrees || self.is_made_for(case)).then_some(agrees))
    }

    /// A brute force with a short array, or with `1 << n`, gives a large input a wrong answer at once.
    pub fn is_made_for(&self, case: &Case) -> bool {
        let has_failed = !is_small(case) && self.undefined_behaviour(case).is_some();
        if has_failed {
            let mut history = lock(&self.history);
            history.has_failed_on_large = true;
            history.too_large.add(case.input.len(), Reach::LowValues);
        }
        !has_failed
    }

    fn undefined_behaviour(&self, case: &Case) -> Option<SanitizerReport> {
        let mut runner = Runner::new().ok()?;
        match self.as_attempt.search_for_faults(&mut runner, case, Verdict::Accepted, RUN_TIME) {
            Search::Faults(faults) => faults
                .into_iter()
                .map(|fault| fault.report)
                .find(|report| report.kind.is_undefined()),
            Search::Clean(_) | Search::Incomplete(_) => None,
        }
    }

    fn run_if_quick(&self, runner: &mut Runner, case: &Case) -> Result<Option<Run>> {
        let (start_time, has_answered) = {
            let history = lock(&self.history);
            (history.start_time, history.answers.first_digest.is_some())
        };
        let time = QUICK_TIME + 2 * start_time.unwrap_or_default();
        match self.run(
            runner,
            &case.input,
            &case.name,
            Limits { cpu: time, wall: time, ..self.limits },
        ) {
            Ok(run) => Ok(Some(run)),
            Err(Error::Timeout(_)) => Ok(None),
            Err(_) if !is_small(case) && (start_time.is_some() || has_answered) => {
                lock(&self.history).has_failed_on_large = true;
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn take_answer(&self, case: &mut Case, run: Run) -> Result<()> {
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

    fn run(&self, runner: &mut Runner, input: &Spool, name: &str, limits: Limits) -> Result<Run> {
        let given = self.files.as_ref().map(|files| [(files.input.as_str(), input)]);
        let files = given.as_ref().map(|given| &given[..]);
        let job = Job { stdin: input.clone(), files, ..Job::new(limits) };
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

    pub fn caveats(&self) -> Vec<Caveat> {
        let history = lock(&self.history);
        let is_constant = history.inputs.is_varied && !history.answers.is_varied;
        let failures = history.has_failed_on_large.then_some(Caveat::ReferenceFailed);
        is_constant.then_some(Caveat::ConstantReference).into_iter().chain(failures).collect()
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
        let on_nothing = self
            .run(runner, &Spool::default(), name, self.limits)
            .and_then(|run| run.stdout.digest());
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
        if let Some(SanitizerReport { what, frames, .. }) = self.undefined_behaviour(case) {
            let place = frames
                .iter()
                .find(|frame| frame.file.is_none())
                .map_or(String::new(), |frame| format!(" at its line {}", frame.line));
            return fail(format!(
                "{title} has undefined behaviour{place} on {name}, so its answer cannot be trusted: {what}"
            ));
        }
        for _ in 0..CONFIRMATIONS {
            let run = self.run(runner, &case.input, name, self.limits)?;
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
