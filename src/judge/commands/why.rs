//! Why an answer to one of the two puzzles is wrong.

use super::attempt::judge_boards;
use super::drawing;
use crate::error::Result;
use crate::puzzles::board::{Answer, Board};
use crate::puzzles::diagnosis::{Cause, Diagnosis, Evidence, Finding, diagnose};
use crate::puzzles::reply::{self, Reply, same_words};
use crate::puzzles::{fault, misreading, oracle};
use crate::report::progress::status;
use crate::report::{Colour, clip, paint, say};
use crate::runner::desk::Desk;
use std::fmt::Display;
use std::time::{Duration, Instant};

const DIAGNOSIS_TIME: Duration = Duration::from_secs(60);
/// With more causes than this, their examples would bury them.
const MOST_EXAMPLES: usize = 5;

/// The number of the first board whose line is wrong, and the details.
pub fn wrong_board(boards: &[Board], output: &[u8]) -> Option<(usize, String)> {
    let mut lines = reply::lines(output);
    boards.iter().zip(1..).find_map(|(&board, case)| {
        let (line, expected) = (lines.next(), oracle::answer(board).line(case));
        let is_right =
            line.is_some_and(|line| same_words(&String::from_utf8_lossy(line), &expected));
        (!is_right).then(|| (case, details(board, case, line)))
    })
}

fn details(board: Board, case: usize, line: Option<&[u8]>) -> String {
    let (answer, label) = (oracle::answer(board), format!("Case {case}: "));
    // Where the label is right, only the answers need comparing.
    let (expected, printed) = match line.map(|line| (line, line.strip_prefix(label.as_bytes()))) {
        None => (answer.to_string(), "(nothing)".into()),
        Some((_, Some(rest))) => (answer.to_string(), clip(rest)),
        Some((line, None)) => (answer.line(case), clip(line)),
    };
    let text = format!("  board     {board}\n  expected  {expected}\n  printed   {printed}");
    match line.and_then(|line| Reply::read(line).answer) {
        Some(Answer::One(filling)) if answer != Answer::One(filling) => {
            let faults = fault::in_filling(board, filling);
            let remark = if faults.is_empty() { "     is valid, but not the only one" } else { "" };
            format!("{text}\n{}{remark}", drawing::marked(filling, &faults))
        }
        _ => text,
    }
}

fn likely(cause: impl Display) -> Result<()> {
    say(format!("{} {cause}", paint(Colour::Yellow, "Likely cause:")))
}

/// `shown` is the details that the report has given already.
pub fn diagnose_boards(desk: &mut Desk, failing: &[Board], shown: &str) -> Result<()> {
    let started = Instant::now();
    status("Trying more boards, to find the cause");
    let diagnosis = diagnose(failing, &mut |boards| {
        if started.elapsed() > DIAGNOSIS_TIME {
            return Ok(None);
        }
        let outcome = judge_boards(desk, boards)?;
        Ok((outcome.passed() || outcome.difference.is_some()).then_some(outcome.stdout_start))
    });
    status("");
    match diagnosis? {
        Diagnosis::Found(findings) if findings.len() > MOST_EXAMPLES => {
            say("")?;
            findings.iter().try_for_each(|finding| likely(&finding.cause))
        }
        Diagnosis::Found(findings) => {
            findings.iter().try_for_each(|finding| show_finding(finding, shown))
        }
        Diagnosis::NeverSolves => {
            say("\nIt found no completion of any board tried, even of a full one. \
            An extra edge\n(AF or BD or CH or EG) does that, but so do many other bugs.")
        }
        Diagnosis::Unknown if started.elapsed() > DIAGNOSIS_TIME => {
            say("\nIt runs too slowly for the judge to look for the cause.")
        }
        Diagnosis::Unknown => say("\nIts behaviour fits no mistake that the judge knows."),
    }
}

fn show_finding(Finding { cause, example }: &Finding, shown: &str) -> Result<()> {
    let Evidence { before, board, reply } = example;
    let example = details(*board, before.len() + 1, Some(reply.line.as_bytes()));
    say("")?;
    likely(cause)?;
    if *cause == Cause::Leak {
        before.iter().try_for_each(|earlier| say(format!("  after     {earlier}")))?;
    } else if example == shown {
        return Ok(());
    }
    say(example)
}

pub fn diagnose_count(output: &[u8]) -> Result<()> {
    let count = String::from_utf8_lossy(output).trim().parse().ok();
    let Some(misreading) = count.and_then(misreading::giving) else { return Ok(()) };
    say("")?;
    likely(format!("{misreading}."))
}
