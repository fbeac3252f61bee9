//! The list of cases, a row each. On a terminal, a long run of passing cases folds into one.

use crate::error::Result;
use crate::judging::values::{Case, Outcome, Verdict};
use crate::terminal::progress::status;
use crate::terminal::{Colour, escape, paint, plural, say, say_all};
use std::io::{self, IsTerminal};
use std::time::Duration;

const MOST_UNFOLDED: usize = 3;

pub struct Rows {
    name_width: usize,
    folds: bool,
    /// These cases have passed since the last row was printed.
    waiting: Passing,
}

#[derive(Default)]
struct Passing {
    count: usize,
    /// Rows are kept only while there are few enough to be printed one by one.
    rows: Vec<String>,
    most_cpu: Duration,
    most_memory: u64,
}

impl Rows {
    pub fn new(name_width: usize) -> Rows {
        Rows { name_width, folds: io::stdout().is_terminal(), waiting: Passing::default() }
    }

    pub fn add(&mut self, case: &Case, outcome: &Outcome) -> Result<()> {
        let (cpu, memory) = (outcome.run.measured.cpu, outcome.run.measured.memory);
        let is_unjudged = outcome.passed() && case.answer.is_none();
        let verdict = (!is_unjudged).then_some(outcome.verdict);
        let row = self.row(verdict, &escape(&case.name), cpu, memory);
        if !self.folds || verdict != Some(Verdict::Accepted) {
            self.flush()?;
            return say(row);
        }
        let waiting = &mut self.waiting;
        waiting.count += 1;
        waiting.most_cpu = waiting.most_cpu.max(cpu);
        waiting.most_memory = waiting.most_memory.max(memory);
        if waiting.count <= MOST_UNFOLDED {
            waiting.rows.push(row);
        }
        status(&format!("  {} passed", plural(waiting.count as u64, "case")));
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        status("");
        let Passing { count, rows, most_cpu, most_memory } = std::mem::take(&mut self.waiting);
        if count <= MOST_UNFOLDED {
            return say_all(rows);
        }
        let name = plural(count as u64, "case");
        say(self.row(Some(Verdict::Accepted), &name, most_cpu, most_memory) + " at most")
    }

    fn row(&self, verdict: Option<Verdict>, name: &str, cpu: Duration, memory: u64) -> String {
        let code = match verdict {
            Some(Verdict::Accepted) => paint(Colour::Green, "AC "),
            Some(verdict) => paint(Colour::Red, &format!("{:<3}", verdict.code())),
            None => "-- ".into(),
        };
        let (milliseconds, mib) = (in_milliseconds(cpu), in_mib(memory));
        format!(
            "  {code} {name:<width$} {milliseconds:>5} ms {mib:>6.1} MiB",
            width = self.name_width
        )
    }
}

pub fn in_milliseconds(time: Duration) -> u128 {
    time.as_micros().div_ceil(1000)
}

pub fn in_mib(bytes: u64) -> f64 {
    bytes as f64 / 1024.0 / 1024.0
}
