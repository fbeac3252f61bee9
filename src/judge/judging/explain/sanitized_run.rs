//! Asks the toolchain where the fault is, by running the failing cases again with sanitizers.
//!
//! Nothing here changes the verdict, so a run that goes wrong only gives no hint.

use super::context::HintContext;
use super::faults::{self, STACK_OVERFLOW};
use crate::judging::run::sanitized::{Fault, RUN_TIME, Reason, Search};
use crate::judging::run::{Attempt, Reruns};
use crate::judging::values::{Failure, Hint, Relevance, Verdict};
use crate::runner::host;
use crate::runner::limits::{Ending, Limits, MIB};
use crate::runner::run::Runner;
use crate::terminal::{escape, prose};
use crate::text::spool::Spool;
use crate::toolchain::SanitizerReport;
use std::time::Duration;

const RERUN_TIME: Duration = Duration::from_secs(2);

pub fn mostly_stack(HintContext { failure, .. }: &HintContext) -> Option<Hint> {
    let measured = &failure.outcome.run.measured;
    // A large local array reserves its stack at once, well ahead of the memory that is touched.
    let is_mostly_stack = (measured.memory / 2..measured.memory + MIB).contains(&measured.stack);
    (failure.outcome.verdict == Verdict::MemoryLimit && is_mostly_stack)
        .then(|| Hint::new("Most of that memory was stack: look for runaway recursion."))
}

/// The stack's hard limit is the system's, and the judge cannot raise it.
pub fn small_stack(HintContext { attempt, failure, so_far }: &HintContext) -> Option<Hint> {
    let most = host::most_stack().filter(|&most| most < attempt.limits.stack)?;
    let is_crash = matches!(failure.outcome.run.measured.ending, Ending::Crash(_));
    let has_other_cause = so_far.iter().any(|hint| {
        hint.relevance != Relevance::Incidental
            && hint.label.is_some_and(|label| label != STACK_OVERFLOW)
    });
    let text = format!(
        "this system allows only {} MiB of stack (see ulimit -Hs), and the judge asks for {} MiB.\n\
         Deep recursion can crash here, and pass on an online judge.",
        most / MIB,
        attempt.limits.stack / MIB
    );
    (failure.outcome.verdict == Verdict::RuntimeError && is_crash && !has_other_cause)
        .then(|| Hint::labelled("Hint:", text))
}

/// Gives what the sanitized build finds, and then what the failing run has reported itself. That is not
/// shown with its stderr, so it must come here.
pub fn hints(attempt: &Attempt, failure: &Failure) -> Vec<Hint> {
    let Some(built) = attempt.program.built() else { return Vec::new() };
    let mut hints = if built.is_sanitized() {
        Vec::new()
    } else {
        rerun_sanitized(attempt, failure).unwrap_or_default()
    };
    let is_given = |report: &SanitizerReport| {
        let first_line = prose(report.what.lines().next().unwrap_or_default());
        hints.iter().any(|hint| hint.text.contains(&first_line))
    };
    let mut own = attempt.faults_in(failure.case, &failure.outcome.run);
    own.retain(|fault| !is_given(&fault.report));
    let own = faults::ranked(own);
    hints.extend(own.iter().map(|fault| faults::hint(built, fault, false)));
    hints
}

fn rerun_sanitized(attempt: &Attempt, failure: &Failure) -> Option<Vec<Hint>> {
    let (built, verdict) = (attempt.build_to_sanitize()?, failure.outcome.verdict);
    let mut runner = Runner::new().ok()?;
    let mut first_output: Option<Spool> = None;
    for (index, case) in failure.cases().map_while(Result::ok).enumerate() {
        let is_first = index == 0;
        let hint = |fault: &Fault| {
            let mut hint = faults::hint(built, fault, is_first && verdict == Verdict::RuntimeError);
            hint.text.extend(
                (!is_first).then(|| format!("\n  (on {}, which also failed)", escape(&case.name))),
            );
            hint
        };
        match attempt.search_for_faults(&mut runner, &case, verdict, RUN_TIME) {
            Search::Faults(found) => return Some(faults::ranked(found).iter().map(hint).collect()),
            Search::Incomplete(reason @ Reason::Unavailable(_)) => {
                return Some(vec![faults::incomplete(&reason)]);
            }
            Search::Clean(output) if is_first => first_output = Some(output),
            Search::Clean(_) | Search::Incomplete(_) => {}
        }
        if runner.time_used() >= RERUN_TIME {
            break;
        }
    }
    Some(vec![depends_on_the_build(attempt, failure, &first_output?)?])
}

fn depends_on_the_build(attempt: &Attempt, failure: &Failure, sanitized: &Spool) -> Option<Hint> {
    if failure.outcome.verdict != Verdict::WrongAnswer {
        return None;
    }
    let mut reruns = Reruns::new(attempt, RERUN_TIME).ok()?;
    let checked = attempt.check.check(reruns.runner(), failure.case, sanitized).ok()?;
    if checked.verdict != Verdict::Accepted {
        return None;
    }
    Some(Hint::new(if reruns.run(failure.case)?.passed() {
        "Run again, it passes that case: it gives different results on the same input."
    } else {
        "Built with sanitizers, it passes that case. A result that depends on the build\n\
         usually means a variable that is read before it is set."
    }))
}

pub fn rerun_shallow(HintContext { attempt, failure, .. }: &HintContext) -> Option<Hint> {
    let (program, shallow) = attempt.program.built()?.with_shallow_stack()?;
    if failure.outcome.verdict != Verdict::MemoryLimit || failure.outcome.run.ran_out_of_heap {
        return None;
    }
    let limits = Limits::new(RERUN_TIME, attempt.limits.memory + 512 * MIB);
    let with_less_stack = Attempt { program, limits, ..(*attempt).clone() };
    let outcome = Reruns::new(&with_less_stack, RERUN_TIME).ok()?.run(failure.case)?;
    let text = format!("Its recursion went deeper than {}: is it runaway recursion?", shallow.room);
    outcome.run.stderr.contains(shallow.overflow).then(|| Hint::new(text))
}
