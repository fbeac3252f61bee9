//! The report of a failing input. It is shown once, whether the judge ends or is interrupted.

use super::options::Saving;
use super::save::{Saved, ToSave, save};
use crate::error::Result;
use crate::judging::print;
use crate::judging::values::Conclusion;
use crate::parallel::lock;
use crate::runner::host::on_interrupt;
use std::mem;
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub struct FailureReport {
    saving: Saving,
    unshown: Arc<Mutex<Unshown>>,
}

/// Each part is taken out as it is shown, so an interrupt shows just what is left.
#[derive(Default)]
struct Unshown {
    lines: Vec<String>,
    unsaved: Option<ToSave>,
    saved: Saved,
    conclusion: Option<Conclusion>,
}

impl FailureReport {
    pub fn shown_on_interrupt(saving: &Saving) -> FailureReport {
        let report = FailureReport { saving: saving.clone(), unshown: Arc::default() };
        let shared = report.clone();
        on_interrupt(move || {
            let conclusion = lock(&shared.unshown).conclusion.take();
            let shown = shared.show_failure().and_then(|()| shared.show_where_saved());
            let _ = shown.and_then(|()| conclusion.iter().try_for_each(print::conclusion));
        });
        report
    }

    pub fn set(&self, lines: Vec<String>, to_save: ToSave, conclusion: Option<Conclusion>) {
        *lock(&self.unshown) =
            Unshown { lines, unsaved: Some(to_save), saved: Saved::default(), conclusion };
    }

    /// The input is saved first, so that a closed pipe does not lose it.
    pub fn show_failure(&self) -> Result<()> {
        let mut unshown = lock(&self.unshown);
        if let Some(to_save) = unshown.unsaved.take() {
            unshown.saved = save(&to_save, &self.saving);
        }
        print::lines(&mem::take(&mut unshown.lines))
    }

    /// This ends the report, and leaves the last line to the caller.
    pub fn show_where_saved(&self) -> Result<()> {
        let Saved { lines, refusal } = mem::take(&mut *lock(&self.unshown)).saved;
        print::lines(&lines)?;
        refusal.map_or(Ok(()), Err)
    }
}
