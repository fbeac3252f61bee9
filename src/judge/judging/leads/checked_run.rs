//! Asks the toolchain where the fault is, by running the failing cases again with checks.
//!
//! Nothing here changes the verdict, so a run that goes wrong only gives no lead.

use crate::error::Result;
use crate::judging::problem::Failure;
use crate::judging::reruns::Budget;
use crate::judging::tester::Tester;
use crate::judging::verdict::Verdict;
use crate::report::progress::status;
use crate::report::{Colour, escape, paint, prose, say};
use crate::runner::limits::{Limits, MIB, Measured};
use crate::toolchain::checked::CheckedBuild;
use crate::toolchain::finding::{FaultKind, Finding};
use crate::toolchain::program::{Built, Program};
use std::time::Duration;

const RERUN_TIME: Duration = Duration::from_secs(2);
/// A checked build gets ten times this.
const RERUN_CPU: Duration = Duration::from_millis(200);

enum Lead {
    /// With the name of the case, if it is not the first that failed.
    Fault {
        finding: Finding,
        line: Option<usize>,
        case: Option<String>,
    },
    Remark(String),
    NoSanitizers(String),
}

/// Says whether it had one to show.
pub fn show_lead(tester: &mut Tester, failure: &Failure) -> Result<bool> {
    let program = tester.program;
    status("Running it again with checks");
    let lead = program.built().and_then(|built| ask(tester, built, failure).ok().flatten());
    status("");
    let mut has_lead = false;
    if failure.outcome.verdict == Verdict::MemoryLimit
        && is_mostly_stack(&failure.outcome.run.measured)
    {
        say("\nMost of that memory was stack: look for runaway recursion.")?;
        has_lead = true;
    }
    match lead.zip(program.built()) {
        Some((Lead::Fault { finding, line, case }, built)) => {
            show_fault(built, &finding, line, case)?
        }
        Some((Lead::Remark(remark), _)) => say(format!("\n{remark}"))?,
        Some((Lead::NoSanitizers(reason), _)) => {
            say(format!("\nIt was not checked for undefined behaviour: {reason}."))?;
            return Ok(has_lead);
        }
        None => return Ok(has_lead),
    }
    Ok(true)
}

/// A large local array reserves its stack at once, well ahead of the memory that is touched.
fn is_mostly_stack(measured: &Measured) -> bool {
    (measured.memory / 2..measured.memory + MIB).contains(&measured.stack)
}

fn ask(tester: &mut Tester, built: &Built, failure: &Failure) -> Result<Option<Lead>> {
    if built.is_checked() {
        let found = built.finding(&failure.outcome.run);
        return Ok(found.map(|finding| Lead::Fault { line: finding.line, finding, case: None }));
    }
    match built.checked()? {
        CheckedBuild::Ready(checked) => rerun_checked(tester, checked, failure),
        CheckedBuild::NotNeeded => rerun_shallow(tester, built, failure),
        CheckedBuild::Unavailable(reason) => Ok(Some(Lead::NoSanitizers(reason))),
    }
}

fn rerun_checked(tester: &mut Tester, checked: Built, failure: &Failure) -> Result<Option<Lead>> {
    let verdict = failure.outcome.verdict;
    let program = Program::Built(checked.clone());
    // A checked build gets four times the stack; a quarter makes runaway recursion end as soon.
    let limits =
        Limits { stack: tester.limits.stack / 4, ..Limits::new(RERUN_CPU, tester.limits.memory) };
    let mut checked_tester = Tester::new(&program, tester.check, limits)?;
    let mut budget = Budget::new(RERUN_TIME, &program);
    let mut passes_first = false;
    for (index, case) in failure.cases().enumerate() {
        let case = case?;
        let outcome = checked_tester.test(&case)?;
        if let Some(finding) = checked.finding(&outcome.run) {
            let line = finding.line;
            // Checks make frames larger, so they can overflow a stack that was large enough.
            let may_have_overflowed =
                matches!(verdict, Verdict::MemoryLimit | Verdict::RuntimeError);
            if finding.kind != FaultKind::StackOverflow || may_have_overflowed {
                return Ok(Some(Lead::Fault {
                    finding,
                    line,
                    case: (index > 0).then_some(case.name),
                }));
            }
        }
        passes_first |= index == 0 && outcome.passed();
        budget.spend(&outcome);
        if budget.is_spent() {
            break;
        }
    }
    if !passes_first || verdict != Verdict::WrongAnswer {
        return Ok(None);
    }
    let remark = if tester.test(&failure.case)?.passed() {
        "Run again, it passes that case: it gives different results on the same input."
    } else {
        "Built with checks, it passes that case. A result that depends on the build\n\
         usually means a variable that is read before it is set."
    };
    Ok(Some(Lead::Remark(remark.into())))
}

fn rerun_shallow(tester: &Tester, built: &Built, failure: &Failure) -> Result<Option<Lead>> {
    let Some((program, shallow)) = built.with_shallow_stack() else { return Ok(None) };
    if failure.outcome.verdict != Verdict::MemoryLimit || failure.outcome.run.ran_out_of_heap {
        return Ok(None);
    }
    let limits = Limits::new(RERUN_TIME, tester.limits.memory + 512 * MIB);
    let outcome = Tester::new(&program, tester.check, limits)?.test(&failure.case)?;
    let remark =
        format!("Its recursion went deeper than {}: is it runaway recursion?", shallow.room);
    Ok(outcome.run.stderr.contains(shallow.overflow).then_some(Lead::Remark(remark)))
}

fn show_fault(
    built: &Built,
    finding: &Finding,
    line: Option<usize>,
    case: Option<String>,
) -> Result<()> {
    let label = match finding.kind {
        FaultKind::UndefinedBehaviour => "Undefined behaviour",
        FaultKind::StackOverflow => "Stack overflow",
        FaultKind::Abort => "Aborted",
        FaultKind::Overflow => "Overflow",
    };
    let file = escape(built.source().file_name());
    let place = line.map_or(format!("in {file}"), |line| format!("at {file}:{line}"));
    say(format!("\n{} {place}: {}", paint(Colour::Yellow, label), prose(&finding.what)))?;
    if let Some((number, text)) = line.zip(line.and_then(|line| built.source().line(line))) {
        say(format!("  {number} | {}", prose(text.trim_ascii())))?;
    }
    case.map_or(Ok(()), |case| say(format!("  (on {}, which also failed)", escape(case))))
}
