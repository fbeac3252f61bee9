//! The words for how a list of cases went.

use crate::judging::values::{Conclusion, Unused, Verdict};
use crate::terminal::{escape, escape_path, first_few, grouped, indented, plural};

pub struct Counts {
    pub passed: usize,
    /// These are all the cases but those that ran cleanly with no answer.
    pub judged: usize,
    pub not_run: usize,
    pub unanswered: usize,
}

pub fn passed(passed: usize, judged: usize) -> String {
    format!("{} of {} passed", grouped(passed as u64), plural(judged as u64, "case"))
}

pub fn stopped_by(verdict: Verdict) -> String {
    format!("Stopped after this {} to save time. Add --all to run every case.", verdict.code())
}

pub fn conclusion(verdict: Verdict, counts: Counts, unused: Unused) -> Conclusion {
    let mut conclusion = match counts.judged {
        0 => Conclusion::new(None, "No crash, and no limit was exceeded".into()),
        judged => Conclusion::new(verdict, passed(counts.passed, judged)),
    };
    let Conclusion { summary, remarks, .. } = &mut conclusion;
    if counts.not_run > 0 {
        *summary += &format!("; {} not run", grouped(counts.not_run as u64));
    }
    match counts.unanswered {
        0 => {}
        1 => *summary += "; 1 input has no answer",
        count => *summary += &format!("; {} inputs have no answer", grouped(count as u64)),
    }
    let cases: Vec<String> = unused.cases.iter().map(escape).collect();
    let files: Vec<String> = unused.files.iter().map(|path| escape_path(path)).collect();
    for (names, noun, reason) in
        [(cases, "case", "may belong to another problem"), (files, "file", "are in no case")]
    {
        if !names.is_empty() {
            *summary += &format!("; {} not used", plural(names.len() as u64, noun));
            remarks.push(format!("\nThese {noun}s {reason}, so they were not used:"));
            remarks.extend(indented(first_few(names)));
        }
    }
    conclusion
}
