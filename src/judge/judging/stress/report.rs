//! The report of a failing input. It is shown once, whether the judge ends or is interrupted.

use super::saving::{Saved, save_failing_input};
use crate::error::Result;
use crate::judging::print;
use crate::judging::values::case::Case;
use crate::judging::values::conclusion::Conclusion;
use crate::parallel::lock;
use crate::runner::host::on_interrupt;
use crate::terminal::progress::status;
use crate::terminal::say_all;
use std::mem;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Clone)]
pub struct FailureReport {
    save_in: Option<PathBuf>,
    unshown: Arc<Mutex<Unshown>>,
}

/// Each part is taken out as it is shown, so an interrupt shows just what is left.
#[derive(Default)]
struct Unshown {
    lines: Vec<String>,
    unsaved: Option<Case>,
    saved: Saved,
    conclusion: Option<Conclusion>,
}

impl FailureReport {
    pub fn shown_on_interrupt(save_in: Option<PathBuf>) -> FailureReport {
        let report = FailureReport { save_in, unshown: Arc::default() };
        let shared = report.clone();
        on_interrupt(move || {
            let conclusion = shared.unshown().conclusion.take();
            let shown = shared.show_failure().and_then(|()| shared.show_where_saved());
            let _ = shown.and_then(|()| conclusion.iter().try_for_each(print::last_line));
        });
        report
    }

    pub fn set(&self, lines: Vec<String>, case: Case, conclusion: Option<Conclusion>) {
        *self.unshown() =
            Unshown { lines, unsaved: Some(case), saved: Saved::default(), conclusion };
    }

    /// The input is saved first, so that a closed pipe does not lose it.
    pub fn show_failure(&self) -> Result<()> {
        let mut unshown = self.unshown();
        if let Some(case) = unshown.unsaved.take() {
            unshown.saved = save_failing_input(&case, self.save_in.as_deref());
        }
        status("");
        say_all(mem::take(&mut unshown.lines))
    }

    /// This ends the report, and leaves the last line to the caller.
    pub fn show_where_saved(&self) -> Result<()> {
        mem::take(&mut *self.unshown()).saved.print()
    }

    fn unshown(&self) -> MutexGuard<'_, Unshown> {
        lock(&self.unshown)
    }
}
