//! Guesses from its text whether a source opens a file of its own.

use super::Source;
use super::lines::Line;
use super::live::{first_live_line, is_in_unused_function};

impl Source {
    /// Finds the first line that opens a file other than stdin or stdout. Comments, code that an
    /// `#if` leaves out, and a macro or a function that is never used do not count.
    pub fn line_opening_a_file(&self) -> Option<usize> {
        let calls = self.language.syntax.file_calls;
        let lines = self.lines();
        let opens = |line: &Line| {
            calls.iter().any(|call| line.code.contains(call))
                && !line.is("include")
                && !line.code.contains("/dev/std")
                && !is_in_unused_function(&lines, line)
        };
        Some(first_live_line(&lines, opens)?.number)
    }

    /// Says whether an `if` stands before the call that opens a file, on its line or on the one before.
    pub fn opens_under_an_if(&self, number: usize) -> bool {
        let has_an_if = |line: &Line| {
            let call = self
                .language
                .syntax
                .file_calls
                .iter()
                .filter_map(|call| line.code.find(call))
                .min();
            let before = &line.code[..call.unwrap_or(line.code.len())];
            line.directive().is_none()
                && before.split([' ', '(', '{', ';']).any(|word| word == "if")
        };
        self.lines()
            .iter()
            .rev()
            .filter(|line| line.number <= number && line.code.len() > 1)
            .take(2)
            .any(has_an_if)
    }

    /// Says whether a string holds this file's name, or that name without its extension.
    pub fn names_file(&self, name: &str) -> bool {
        let stem = name.split('.').next().unwrap_or(name);
        let holds_it = |line: &Line| {
            line.code.split(['"', '\'', '/']).any(|part| part == name || part == stem)
        };
        self.line_that(holds_it).is_some()
    }
}
