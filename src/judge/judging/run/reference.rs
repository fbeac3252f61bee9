//! The user's program that gives the right answers. `Reference::verify` alone decides whether an answer
//! deserves that trust.

use super::attempt::Attempt;
use super::sanitized::{Fault, Reason, Search};
use crate::error::{Error, Result};
use crate::judging::helper::{HELPER_LIMITS, Helper};
use crate::judging::values::{Case, Caveat, Verdict};
use crate::parallel::lock;
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Run, Runner};
use crate::text::spool::Spool;
use crate::text::variety::Variety;
use crate::toolchain::FaultKind;
use std::sync::{Arc, Mutex};
use std::time::Duration;

const TIME_FACTOR: u32 = 10;
/// Its sanitized build gets ten times this CPU time for a run.
const SANITIZED_TIME: Duration = Duration::from_secs(1);
/// A reference that tosses a coin agrees with itself half the time, so once is too few.
const CONFIRMATIONS: usize = 3;
/// A reference must work on an input of up to so many words and bytes. A larger one may be more than
/// its arrays, its stack or its `1 << n` were made for.
const SMALL_WORDS: usize = 20;
const SMALL_BYTES: u64 = 200;

pub enum Answer {
    Verified(Spool),
    Unverified(Distrust),
    Missing(Missing),
}

/// This says why an answer is not verified.
pub enum Distrust {
    /// Nothing speaks against the answer, but the sanitized build did not get through the input.
    NotSanitized(Reason),
    Fault(Box<Fault>),
    /// Run again, it gave another answer.
    Unsteady,
    /// It has read no input so far, and gives this answer to no input at all.
    IgnoresInput,
    /// Each of its answers so far is empty.
    Silent,
}

/// This says why there is no answer. The error tells the user what happened.
pub enum Missing {
    /// It exceeded a limit, or broke down on an input that is not small.
    TooLarge(Error),
    /// It broke down on a small input, or could not be started.
    Crashed(Error),
}

pub struct Reference {
    helper: Helper,
    limits: Limits,
    /// This is the reference, run as an attempt is, so that its sanitized build can be.
    as_attempt: Attempt,
    /// The order of the runs makes no difference to this.
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    inputs: Variety,
    answers: Variety,
    has_said_anything: bool,
    has_read_input: bool,
    /// This is a case that it answered. Its input is not blank, if any was not.
    sample: Option<Case>,
}

impl Missing {
    pub fn into_error(self) -> Error {
        let (Missing::TooLarge(error) | Missing::Crashed(error)) = self;
        error
    }
}

impl Reference {
    pub fn new(helper: Helper, attempt: &Attempt) -> Reference {
        let time = HELPER_LIMITS.cpu.max(attempt.limits.cpu * TIME_FACTOR);
        let memory = HELPER_LIMITS.memory.max(attempt.limits.memory);
        // `--no-sanitize` is about the attempt, and does not turn the check of the reference off.
        let as_attempt = Attempt {
            program: helper.program.clone(),
            looks_for_faults: true,
            observed: Arc::default(),
            ..attempt.clone()
        };
        let limits = Limits { memory, ..Limits::generous(time) };
        Reference { helper, limits, as_attempt, seen: Mutex::default() }
    }

    pub fn title(&self) -> &str {
        &self.helper.title
    }

    /// Runs it for at most `time`, or else for all its time. The output is enough to pass an attempt that
    /// agrees with it, and must be verified before it blames one or is saved.
    pub fn output(
        &self,
        runner: &mut Runner,
        case: &Case,
        time: Option<Duration>,
    ) -> std::result::Result<Spool, Missing> {
        let limits =
            time.map_or(self.limits, |time| Limits { cpu: time, wall: time, ..self.limits });
        let ran = self
            .run(runner, case, Job { may_fork: true, ..Job::new(limits) })
            .and_then(|run| self.remember(case, run));
        ran.map_err(|error| match error {
            Error::Overrun(_) => Missing::TooLarge(error),
            Error::Crash(_) if !is_small(case) => Missing::TooLarge(error),
            _ => Missing::Crashed(error),
        })
    }

    /// Gives its `output`, and how far that can be trusted.
    pub fn answer(
        &self,
        runner: &mut Runner,
        case: &Case,
        time: Option<Duration>,
    ) -> Result<Answer> {
        match self.output(runner, case, time) {
            Ok(output) => self.verify(runner, &Case { answer: Some(output), ..case.clone() }),
            Err(missing) => Ok(Answer::Missing(missing)),
        }
    }

    /// Takes a case whose answer is its `output`.
    pub fn verify(&self, runner: &mut Runner, case: &Case) -> Result<Answer> {
        let output = case.answer.clone().unwrap_or_default();
        let unverified = |distrust: Distrust| Ok(Answer::Unverified(distrust));
        if let Some(distrust) = self.distrust_of_all(runner)? {
            return unverified(distrust);
        }
        let search =
            self.as_attempt.search_for_faults(runner, case, Verdict::Accepted, SANITIZED_TIME);
        let gap = match search {
            Search::Clean(_) => None,
            Search::Incomplete(reason) => Some(reason),
            Search::Faults(mut faults) => {
                let is_too_short = !is_small(case) && shows_lack_of_room(&faults[0]);
                let distrust = Distrust::Fault(faults.swap_remove(0).into());
                return match is_too_short {
                    true => Ok(Answer::Missing(Missing::TooLarge(self.complaint(&distrust, case)))),
                    false => unverified(distrust),
                };
            }
        };
        for count in 0..CONFIRMATIONS {
            // No answer rests on forks alone.
            let Ok(run) =
                self.run(runner, case, Job { may_fork: count > 0, ..Job::new(self.limits) })
            else {
                return unverified(Distrust::Unsteady);
            };
            if self.as_attempt.check.check(runner, case, &run.stdout)?.verdict != Verdict::Accepted
            {
                return unverified(Distrust::Unsteady);
            }
        }
        gap.map_or(Ok(Answer::Verified(output.clone())), |gap| {
            unverified(Distrust::NotSanitized(gap))
        })
    }

    /// Fails if the answers so far are no ground for any verdict, not even for an AC.
    pub fn validate(&self, runner: &mut Runner) -> Result<()> {
        let sample = lock(&self.seen).sample.clone();
        match self.distrust_of_all(runner)?.zip(sample) {
            Some((distrust, case)) => Err(self.complaint(&distrust, &case)),
            None => Ok(()),
        }
    }

    pub fn caveat(&self) -> Option<Caveat> {
        let seen = lock(&self.seen);
        (seen.inputs.is_varied && !seen.answers.is_varied).then_some(Caveat::ConstantReference)
    }

    /// Tells the user what is wrong with its answer to the case, and how to go on.
    pub fn complaint(&self, distrust: &Distrust, case: &Case) -> Error {
        let (title, name) = (self.title(), &case.name);
        Error::Message(match distrust {
            Distrust::NotSanitized(Reason::Unavailable(trouble)) => {
                format!("{title} could not be run with sanitizers: {trouble}")
            }
            Distrust::NotSanitized(_) => {
                format!("{title} did not get through {name} with sanitizers")
            }
            Distrust::Fault(fault) => format!("{title} {}", self.in_words(fault)),
            Distrust::Unsteady => format!(
                "{title} disagrees with itself on {name}: run again, it gave another answer. \
                 Look there for an unset variable, a clock or a random number"
            ),
            Distrust::IgnoresInput => {
                let remedy = match &self.as_attempt.files {
                    Some(files) => format!("It must read {} or stdin", files.input),
                    None => {
                        "Remove any leftover freopen, or name the files with --files IN,OUT".into()
                    }
                };
                format!(
                    "{title} never read its input on {name}, and always gives one answer. {remedy}"
                )
            }
            Distrust::Silent => format!(
                "{title} gave an empty answer for every input. It must print the answer, or write it to one file"
            ),
        })
    }

    fn in_words(&self, Fault { report, case }: &Fault) -> String {
        let name = &case.name;
        let (what_it_did, remedy) = match report.kind {
            FaultKind::FailedRead(_) => {
                return format!(
                    "could not read all of {name}: cin stopped before the end of the input"
                );
            }
            FaultKind::Overflow => {
                ("overflows", "If that is meant, as in a hash, use a method such as wrapping_mul.")
            }
            FaultKind::SignedOverflow => (
                "has undefined behaviour",
                "If that is meant, as in a hash, give the number an unsigned type.",
            ),
            _ => ("has undefined behaviour", ""),
        };
        let frame = report.frames.iter().find(|frame| frame.file.is_none());
        let place = frame.map_or(String::new(), |frame| format!(" at its line {}", frame.line));
        let quoted = frame.zip(self.helper.program.built()).and_then(|(frame, built)| {
            let code = built.source().code_at(frame)?;
            Some(format!("\n  {} | {}", frame.line, String::from_utf8_lossy(code.trim_ascii())))
        });
        format!(
            "{what_it_did}{place} on {name}, so its answer cannot be trusted: {}{}\nMend that, and run the judge again. {remedy}",
            report.what,
            quoted.unwrap_or_default()
        )
        .trim_end()
        .into()
    }

    /// Finds what speaks against all its answers so far.
    fn distrust_of_all(&self, runner: &mut Runner) -> Result<Option<Distrust>> {
        let seen = lock(&self.seen);
        let Some(sample) = &seen.sample else { return Ok(None) };
        if !seen.has_read_input && !seen.answers.is_varied && !sample.input.is_blank() {
            // A read may go unnoticed, so the program must also give that answer to no input at all.
            let on_nothing = self.run(runner, &Case::default(), Job::new(self.limits)).ok();
            if on_nothing.map(|run| run.stdout.digest()).transpose()? == seen.answers.first_digest {
                return Ok(Some(Distrust::IgnoresInput));
            }
        }
        Ok((!seen.has_said_anything).then_some(Distrust::Silent))
    }

    fn remember(&self, case: &Case, run: Run) -> Result<Spool> {
        let mut seen = lock(&self.seen);
        seen.inputs.add(&case.input)?;
        seen.answers.add(&run.stdout)?;
        seen.has_said_anything |= !run.stdout.is_blank();
        seen.has_read_input |= run.read_stdin || !run.read_files.is_empty();
        if seen.sample.as_ref().is_none_or(|sample| sample.input.is_blank()) {
            seen.sample = Some(case.clone());
        }
        Ok(run.stdout)
    }

    fn run(&self, runner: &mut Runner, case: &Case, job: Job) -> Result<Run> {
        let named = self.as_attempt.files.as_ref();
        let given = named.map(|files| [(files.input.as_str(), &case.input)]);
        let files = given.as_ref().map(|given| &given[..]);
        let job = Job { stdin: case.input.clone(), files, ..job };
        let mut run = self.helper.run_for_output(runner, &job, &format!("on {}", case.name))?;
        if let Some(written) =
            named.map(|files| runner.left_file(&files.output)).transpose()?.flatten()
        {
            run.stdout = written.as_loaded()?;
        }
        Ok(run)
    }
}

fn is_small(case: &Case) -> bool {
    case.input.len() <= SMALL_BYTES
        && String::from_utf8_lossy(case.input.head()).split_whitespace().count() <= SMALL_WORDS
}

/// A brute force with a short array, or with `1 << n`, was just not made for a large input.
fn shows_lack_of_room(Fault { report, .. }: &Fault) -> bool {
    report.kind == FaultKind::UndefinedBehaviour || report.what.contains("shift")
}
