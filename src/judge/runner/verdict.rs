//! The verdict on one run: a pure function of its measurements and its output.

use super::compare::Difference;
use super::limits::{Limits, MIB, Measured};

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

/// Output that is endless but slow runs out of time first. Past this size, it is still OLE.
fn late_output_limit(answer_bytes: u64) -> u64 {
    2 * answer_bytes + MIB / 16
}

pub struct Outcome {
    /// The limits that applied, with the language's extra time and memory.
    pub limits: Limits,
    pub measured: Measured,
    pub answer_bytes: u64,
    pub printed_bytes: u64,
    pub stdout_start: Vec<u8>,
    pub stderr_end: Vec<u8>,
    pub runtime_out_of_memory: bool,
    pub difference: Option<Difference>,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        let late = self.measured.is_late(self.limits);
        let most_output = if late { late_output_limit } else { output_limit }(self.answer_bytes);
        if self.printed_bytes > most_output {
            Verdict::OutputLimit
        } else if self.measured.memory > self.limits.memory || self.runtime_out_of_memory {
            Verdict::MemoryLimit
        } else if late {
            Verdict::TimeLimit
        } else if self.measured.failure.is_some() {
            Verdict::RuntimeError
        } else {
            match &self.difference {
                None => Verdict::Accepted,
                Some(difference) if difference.only_spacing => Verdict::PresentationError,
                Some(_) => Verdict::WrongAnswer,
            }
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }
}
