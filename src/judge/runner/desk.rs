//! Runs a program on one case after another.
//!
//! Input, answer and output pass through scratch files, so none is ever held in memory, the
//! attempt's stdin is a real file as on most judges, and comparing takes none of its time.

use super::compare::compare;
use super::host::{self, Scratch};
use super::limits::Limits;
use super::verdict::{Outcome, output_limit};
use super::{Program, scratch};
use crate::error::{Context, Result};
use std::fs::File;
use std::io::{self, Read, Seek, Write};

const STDOUT_KEPT: usize = 1 << 13;
const STDERR_KEPT: usize = 1 << 12;
const SCRATCH_FILE: &str = "cannot use a scratch file (TMPDIR chooses where they go)";

pub struct Desk<'a> {
    program: &'a Program,
    pub limits: Limits,
    ignore_spaces: bool,
    folder: Scratch,
    input: File,
    answer: File,
    output: File,
    buffer: Vec<u8>,
}

/// A file with no name, which the attempt cannot find and nobody needs to remove.
pub fn nameless_file() -> Result<File> {
    // The folder goes when this returns, and takes the name with it.
    let folder = scratch()?;
    File::create_new(folder.path().join("file")).at(SCRATCH_FILE)
}

impl<'a> Desk<'a> {
    pub fn new(program: &'a Program, limits: Limits, ignore_spaces: bool) -> Result<Desk<'a>> {
        let (input, answer, output) = (nameless_file()?, nameless_file()?, nameless_file()?);
        let buffer = vec![0; 1 << 16];
        Ok(Desk {
            program,
            limits,
            ignore_spaces,
            folder: scratch()?,
            input,
            answer,
            output,
            buffer,
        })
    }

    pub fn judge(&mut self, input: impl Read, answer: impl Read) -> Result<Outcome> {
        refill(&mut self.input, input, &mut self.buffer)?;
        let answer_bytes = refill(&mut self.answer, answer, &mut self.buffer)?;
        let mut command = self.program.command(self.limits, self.folder.path());
        command.stdin(self.input.try_clone().at(SCRATCH_FILE)?);
        let cannot_run = format!("cannot run {}", command.get_program().to_string_lossy());

        self.output.rewind().at(SCRATCH_FILE)?;
        let (mut printed_bytes, mut stdout_start, mut stderr_end) = (0, Vec::new(), Vec::new());
        let mut on_stdout = |piece: &[u8]| {
            stdout_start.extend(piece.iter().take(STDOUT_KEPT - stdout_start.len()));
            printed_bytes += piece.len() as u64;
            let written = self.output.write_all(piece);
            written.map_err(|cause| io::Error::other(format!("{SCRATCH_FILE}: {cause}")))?;
            Ok(printed_bytes <= output_limit(answer_bytes))
        };
        let mut on_stderr = |piece: &[u8]| {
            stderr_end.extend(piece);
            stderr_end.drain(..stderr_end.len().saturating_sub(STDERR_KEPT));
            Ok(true)
        };
        let limits = self.program.stretch(self.limits);
        let measured =
            host::run(command, limits, [&mut on_stdout, &mut on_stderr]).at(cannot_run)?;

        let runtime_out_of_memory =
            measured.failure.is_some() && self.program.says_out_of_memory(&stderr_end);
        let mut outcome = Outcome {
            limits,
            measured,
            answer_bytes,
            printed_bytes,
            stdout_start,
            stderr_end,
            runtime_out_of_memory,
            difference: None,
        };
        // Output is compared only after a clean run.
        if outcome.passed() {
            self.output.set_len(printed_bytes).at(SCRATCH_FILE)?;
            let difference = compare(&self.answer, &self.output).at(SCRATCH_FILE)?;
            outcome.difference = difference.filter(|d| !(d.only_spacing && self.ignore_spaces));
        }
        Ok(outcome)
    }
}

/// Writes over the old contents, which is much quicker than emptying the file first.
fn refill(file: &mut File, mut text: impl Read, buffer: &mut [u8]) -> Result<u64> {
    file.rewind().at(SCRATCH_FILE)?;
    let mut length = 0;
    while let count @ 1.. = text.read(buffer).at("cannot read a case")? {
        file.write_all(&buffer[..count]).at(SCRATCH_FILE)?;
        length += count as u64;
    }
    file.set_len(length).and_then(|()| file.rewind()).at(SCRATCH_FILE)?;
    Ok(length)
}
