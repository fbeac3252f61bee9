//! `judge test`: judges an attempt on a list of cases.

use super::attempt::{Attempt, Conclusion};
use super::cases::{Case, Cases};
use super::problem::{Failure, Origin, Problem};
use super::tester::Outcome;
use super::verdict::Verdict;
use super::{leads, print::excerpt};
use crate::error::{Result, fail};
use crate::report::{Colour, escape, grouped, paint, plural, say, say_indented};
use crate::runner::limits::MIB;
use std::path::Path;
use std::time::Duration;

/// Runs that hit the memory or output limit may take this long in all before the rest is skipped.
const PATIENCE: Duration = Duration::from_secs(5);
const LINES_OF_ONE_CASE: usize = 20;

pub fn run_all(attempt: &Attempt, problem: &Problem, cases: &dyn Cases) -> Result<Conclusion> {
    let mut tester = attempt.tester()?;
    let count = cases.count();
    let name_width = (0..count).map(|index| escape(cases.name(index)).chars().count()).max();
    let mut passed: usize = 0;
    let mut wasted = Duration::ZERO;
    let mut first_failure: Option<(Case, Outcome)> = None;
    let mut later_failures: Vec<usize> = Vec::new();
    let mut printed_elsewhere = false;
    for index in 0..count {
        let case = cases.load(index)?;
        let outcome = tester.test(&case)?;
        say(case_line(&case, name_width.unwrap_or(0), &outcome))?;
        let verdict = outcome.verdict;
        if matches!(verdict, Verdict::MemoryLimit | Verdict::OutputLimit) {
            wasted += outcome.run.measured.wall;
        }
        let gives_up = outcome.run.is_late() || wasted > PATIENCE;
        printed_elsewhere |= !outcome.run.stdout.is_blank();
        if outcome.passed() {
            passed += 1;
        } else if first_failure.is_none() {
            first_failure = Some((case, outcome));
        } else {
            later_failures.push(index);
        }
        if gives_up && index + 1 < count {
            let left = plural((count - index - 1) as u64, "case");
            say(format!("Stopped after this {} to save time; {left} not run.", verdict.code()))?;
            break;
        }
    }
    let summary = summary(passed, count);
    let Some((case, outcome)) = first_failure else {
        return Ok(Conclusion { verdict: Verdict::Accepted, summary });
    };
    let origin = Origin::Suite { cases, later_failures, printed_elsewhere };
    let failure = Failure { case, outcome, origin };
    leads::show(&mut tester, problem, &failure)?;
    Ok(Conclusion { verdict: failure.outcome.verdict, summary })
}

/// Shows all about the case, even if it passes.
pub fn run_one(attempt: &Attempt, problem: &Problem, case: Case) -> Result<Conclusion> {
    let mut tester = attempt.tester()?;
    let outcome = tester.test(&case)?;
    say(case_line(&case, 0, &outcome))?;
    say(format!("\n{}", leads::input_heading(&case)))?;
    say_indented(excerpt::first_lines(&case.input, LINES_OF_ONE_CASE))?;
    say("Output:")?;
    say_indented(excerpt::first_lines(&outcome.run.stdout, LINES_OF_ONE_CASE))?;
    let conclusion =
        Conclusion { verdict: outcome.verdict, summary: summary(outcome.passed().into(), 1) };
    if outcome.passed() {
        leads::show_stderr(tester.program, &outcome.run)?;
    } else {
        leads::show(&mut tester, problem, &Failure { case, outcome, origin: Origin::Alone })?;
    }
    Ok(conclusion)
}

/// `wanted` is a case's name, the end of it, or its input's path.
pub fn find(cases: &dyn Cases, wanted: &Path) -> Result<Case> {
    let matching = |fits: &dyn Fn(usize) -> bool| -> Vec<usize> {
        (0..cases.count()).filter(|&index| fits(index)).collect()
    };
    let mut found = matching(&|index| Path::new(&cases.name(index)) == wanted);
    if found.is_empty() {
        found = matching(&|index| {
            let is_its_file = cases.path(index).is_some_and(|path| path.ends_with(wanted));
            is_its_file || Path::new(&cases.name(index)).ends_with(wanted)
        });
    }
    let names = |indices: &[usize]| {
        let mut names: Vec<String> =
            indices.iter().take(8).map(|&index| cases.name(index)).collect();
        names.extend(indices.get(8).map(|_| "...".into()));
        names.join(", ")
    };
    let wanted = wanted.display();
    match found[..] {
        [index] => cases.load(index),
        [] => {
            fail(format!("no case is named '{wanted}'; there are {}", names(&matching(&|_| true))))
        }
        _ => fail(format!("'{wanted}' fits several cases: {}", names(&found))),
    }
}

fn summary(passed: usize, count: usize) -> String {
    format!("{} of {} passed", grouped(passed as u64), plural(count as u64, "case"))
}

fn case_line(case: &Case, width: usize, outcome: &Outcome) -> String {
    let colour = if outcome.passed() { Colour::Green } else { Colour::Red };
    let code = paint(colour, &format!("{:<3}", outcome.verdict.code()));
    let milliseconds = outcome.run.measured.cpu.as_micros().div_ceil(1000);
    let mib = outcome.run.measured.memory as f64 / MIB as f64;
    format!("  {code} {:<width$} {milliseconds:>5} ms {mib:>6.1} MiB", escape(&case.name))
}
