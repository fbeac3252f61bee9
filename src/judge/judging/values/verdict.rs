//! The verdicts, and which of them a run earns before its output is looked at.

use crate::runner::limits::MIB;
use crate::runner::run::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    PresentationError,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        self.code_and_name().0
    }

    pub fn name(self) -> &'static str {
        self.code_and_name().1
    }

    fn code_and_name(self) -> (&'static str, &'static str) {
        match self {
            Verdict::Accepted => ("AC", "Accepted"),
            Verdict::PresentationError => ("PE", "Presentation error"),
            Verdict::WrongAnswer => ("WA", "Wrong answer"),
            Verdict::TimeLimit => ("TLE", "Time limit exceeded"),
            Verdict::MemoryLimit => ("MLE", "Memory limit exceeded"),
            Verdict::OutputLimit => ("OLE", "Output limit exceeded"),
            Verdict::RuntimeError => ("RE", "Runtime error"),
            Verdict::CompileError => ("CE", "Compile error"),
        }
    }
}

pub fn output_limit(answer_bytes: u64) -> u64 {
    2 * answer_bytes + 8 * MIB
}

/// Gives `None` for a clean run, since then the output decides.
pub fn of_run(run: &Run, answer_bytes: u64) -> Option<Verdict> {
    let printed = run.output_bytes;
    let is_late = run.is_late();
    // Output that is endless but slow runs out of time first.
    let is_slow_flood = is_late && printed > 2 * answer_bytes + MIB / 16;
    if printed > run.limits.output || is_slow_flood {
        Some(Verdict::OutputLimit)
    } else if run.measured.memory > run.limits.memory || run.ran_out_of_heap {
        Some(Verdict::MemoryLimit)
    } else if is_late {
        Some(Verdict::TimeLimit)
    } else if !run.succeeded() {
        Some(Verdict::RuntimeError)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::limits::{Ending, Limits};
    use std::time::Duration;

    #[test]
    fn the_first_rule_that_applies_decides() {
        let limits = Limits::new(Duration::from_secs(1), 32 * MIB);
        for (facts, expected) in [
            ("", "clean"),
            ("at-limits wordy", "clean"),
            ("exit", "RE"),
            ("slow exit", "TLE"),
            ("asleep exit", "TLE"),
            ("large slow exit", "MLE"),
            ("large asleep", "MLE"),
            ("no-heap", "MLE"),
            ("wordy large", "MLE"),
            ("wordy slow", "OLE"),
            ("flood large slow exit", "OLE"),
            ("flood", "OLE"),
        ] {
            let mut run = Run::new(Limits { output: output_limit(10), ..limits });
            for fact in facts.split_whitespace() {
                match fact {
                    "at-limits" => {
                        (run.measured.cpu, run.measured.memory) = (limits.cpu, limits.memory)
                    }
                    "exit" => run.measured.ending = Ending::ExitCode(1),
                    "slow" => run.measured.cpu = limits.cpu + Duration::from_micros(1),
                    "asleep" => run.measured.waited_out = true,
                    "large" => run.measured.memory = limits.memory + 1,
                    "no-heap" => run.ran_out_of_heap = true,
                    "wordy" => run.output_bytes = 20 + (1 << 16) + 1,
                    "flood" => run.output_bytes = 20 + (8 << 20) + 1,
                    _ => unreachable!(),
                }
            }
            assert_eq!(of_run(&run, 10).map_or("clean", Verdict::code), expected, "{facts}");
        }
    }
}
