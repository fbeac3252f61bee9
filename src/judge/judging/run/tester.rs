//! Tests the attempt on one case: runs it, and checks the output of a clean run.

use super::attempt::Attempt;
use crate::error::Result;
use crate::judging::values::verdict::{self, Verdict};
use crate::judging::values::{Case, Caveat, CheckResult, Detail, Outcome};
use crate::runner::limits::{Limits, MIB};
use crate::runner::run::{Job, Run, Runner};
use crate::text::spool::Spool;
use std::sync::atomic::Ordering::Relaxed;

/// Stands in for the answer's size in the output limit, where there is no answer.
const UNKNOWN_ANSWER_BYTES: u64 = 32 * MIB;

/// Each thread has its own tester.
pub struct Tester {
    pub attempt: Attempt,
    pub runner: Runner,
}

impl Tester {
    pub fn new(attempt: &Attempt) -> Result<Tester> {
        Ok(Tester { attempt: attempt.clone(), runner: Runner::new()? })
    }

    pub fn test(&mut self, case: &Case) -> Result<Outcome> {
        self.test_within(self.attempt.limits, case)
    }

    pub fn test_within(&mut self, limits: Limits, case: &Case) -> Result<Outcome> {
        self.attempt.test(&mut self.runner, limits, case)
    }
}

impl Attempt {
    /// A fork only screens. It takes less than an ordinary run, so it must pass with room to spare.
    pub fn test(&self, runner: &mut Runner, limits: Limits, case: &Case) -> Result<Outcome> {
        if runner.can_fork() && self.program.has_fork_server() {
            let tight = Limits {
                cpu: limits.cpu / 4,
                wall: limits.wall / 4,
                memory: limits.memory / 2,
                ..limits
            };
            let screened = self.test_once(runner, Job { may_fork: true, ..Job::new(tight) }, case);
            if screened.as_ref().is_ok_and(Outcome::passed) {
                return screened;
            }
        }
        self.test_once(runner, Job::new(limits), case)
    }

    fn test_once(&self, runner: &mut Runner, mut job: Job, case: &Case) -> Result<Outcome> {
        let answer_bytes = case.answer.as_ref().map_or(UNKNOWN_ANSWER_BYTES, Spool::len);
        job.limits.output = verdict::output_limit(answer_bytes);
        let run = self.run(runner, job, case)?;
        let output: Option<Spool> = match &self.files {
            Some(files) => runner.left_file(&files.output)?,
            None => Some(run.stdout.clone()),
        };
        let unclean =
            verdict::of_run(&run, answer_bytes).or_else(|| self.verdict_of_sanitizers(&run));
        let CheckResult { verdict, detail } = match (unclean, &output) {
            (Some(verdict), _) => {
                self.check_runtime_works(runner, verdict, &run)?;
                CheckResult { verdict, detail: Detail::None }
            }
            (None, None) => {
                let name = self.files.iter().map(|files| files.output.clone()).collect();
                CheckResult { verdict: Verdict::WrongAnswer, detail: Detail::NoOutputFile(name) }
            }
            (None, Some(output)) => self.check.check(runner, case, output)?,
        };
        let outcome = Outcome { verdict, detail, run, output: output.unwrap_or_default() };
        if outcome.passed() {
            self.note_what_was_forgiven(case, &outcome)?;
        }
        Ok(outcome)
    }

    /// A sanitized build goes on after an overflow, so its run may end well in spite of a fault.
    fn verdict_of_sanitizers(&self, run: &Run) -> Option<Verdict> {
        let built = self.program.built().filter(|built| built.is_sanitized())?;
        built
            .sanitizer_reports(run)
            .iter()
            .any(|report| report.kind.is_undefined())
            .then_some(Verdict::RuntimeError)
    }

    fn note_what_was_forgiven(&self, case: &Case, outcome: &Outcome) -> Result<()> {
        let Attempt { program, limits, check, files, observed, .. } = self;
        if outcome.run.read_stdin {
            observed.has_read_stdin.store(true, Relaxed);
        } else if files.is_none() && !case.input.is_blank() {
            observed.first_unread.get_or_init(|| (case.clone(), outcome.run.clone()));
        }
        if !observed.has_trailing_spaces.load(Relaxed)
            && check.has_forgiven_spaces(case, &outcome.output)?
        {
            observed.has_trailing_spaces.store(true, Relaxed);
            observed.add(Caveat::TrailingSpaces);
        }
        let measured = &outcome.run.measured;
        let is_past = measured.cpu > limits.cpu
            || measured.own_time() > limits.wall
            || measured.memory > limits.memory;
        if is_past && program.built().is_some_and(|built| built.is_sanitized()) {
            observed.add(Caveat::SanitizedLimits);
        } else if measured.cpu > limits.cpu {
            observed.add(Caveat::ExtraTime);
        }
        Ok(())
    }

    fn run(&self, runner: &mut Runner, job: Job, case: &Case) -> Result<Run> {
        let Attempt { program, files, observed, .. } = self;
        let given = files.as_ref().map(|files| [(files.input.as_str(), &case.input)]);
        let output_file = files.as_ref().map(|files| files.output.as_str());
        let job = match &given {
            // One line end on stdin shows afterwards whether the program looked for its input there.
            Some(given) => {
                Job { stdin: vec![b'\n'].into(), files: Some(given), output_file, ..job }
            }
            None => Job { stdin: case.input.clone(), ..job },
        };
        let is_first = !observed.has_run.load(Relaxed);
        let mut run = program.run(runner, &job)?;
        // macOS holds a new program up for a second, while it scans it.
        if is_first && run.is_late() && run.measured.cpu < run.limits.cpu / 4 {
            run = program.run(runner, &job)?;
        }
        observed.has_run.store(true, Relaxed);
        Ok(run)
    }

    /// A runtime that cannot start may end with an exit code. A sanitizer's may also crash or hang.
    fn check_runtime_works(&self, runner: &mut Runner, verdict: Verdict, run: &Run) -> Result<()> {
        let Some(built) = self.program.built() else { return Ok(()) };
        let has_reached_users_code = run.read_stdin
            || built.sanitizer_reports(run).iter().any(|report| !report.frames.is_empty());
        if has_reached_users_code || !(verdict == Verdict::RuntimeError || built.is_sanitized()) {
            return Ok(());
        }
        built.check_runtime(runner, self.limits.memory)
    }
}
