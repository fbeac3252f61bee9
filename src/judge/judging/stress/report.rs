//! The report of a failing input. It is shown once, whether the judge ends or is interrupted.

use super::plan::Saving;
use crate::error::{Error, Result};
use crate::judging::cases::save;
use crate::judging::print;
use crate::judging::values::{Case, Caveat, Conclusion};
use crate::parallel::lock;
use crate::runner::host::on_interrupt;
use crate::runner::limits::MIB;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};

const MOST_UNASKED_BYTES: u64 = MIB;

#[derive(Clone)]
pub struct FailureReport {
    saving: Saving,
    first_failing: Option<Case>,
    unshown: Arc<Mutex<Unshown>>,
}

/// Each part is taken out as it is shown, so an interrupt shows just what is left.
#[derive(Default)]
struct Unshown {
    lines: Vec<String>,
    unsaved: Option<Case>,
    /// The input may join the source's own cases without being asked for.
    is_fit_for_a_case: bool,
    where_saved: Vec<String>,
    /// This says why the folder of `--save` did not take the input.
    refusal: Option<Error>,
    conclusion: Option<Conclusion>,
}

impl FailureReport {
    pub fn shown_on_interrupt(saving: Saving, first_failing: Option<Case>) -> FailureReport {
        let report = FailureReport { saving, first_failing, unshown: Arc::default() };
        let shared = report.clone();
        on_interrupt(move || {
            let conclusion = shared.unshown().conclusion.take();
            let shown = shared.show_failure().and_then(|()| shared.show_where_saved());
            let _ = shown.and_then(|()| conclusion.iter().try_for_each(print::conclusion));
        });
        report
    }

    pub fn set(&self, lines: Vec<String>, case: Case, conclusion: Option<Conclusion>) {
        let is_fit_for_a_case = case.input.len() <= MOST_UNASKED_BYTES
            && conclusion
                .as_ref()
                .is_some_and(|conclusion| !conclusion.caveats.contains(&Caveat::RepeatedValues));
        *self.unshown() = Unshown {
            lines,
            unsaved: Some(case),
            is_fit_for_a_case,
            conclusion,
            ..Unshown::default()
        };
    }

    /// The input is saved first, so that a closed pipe does not lose it.
    pub fn show_failure(&self) -> Result<()> {
        let mut unshown = self.unshown();
        if let Some(case) = unshown.unsaved.take() {
            unshown.save(&case, &self.saving);
            self.first_failing.iter().for_each(|first| unshown.save_first(first, &case));
        }
        print::lines(&mem::take(&mut unshown.lines))
    }

    /// This ends the report, and leaves the last line to the caller.
    pub fn show_where_saved(&self) -> Result<()> {
        let Unshown { where_saved, refusal, .. } = mem::take(&mut *self.unshown());
        print::lines(&where_saved)?;
        refusal.map_or(Ok(()), Err)
    }

    fn unshown(&self) -> MutexGuard<'_, Unshown> {
        lock(&self.unshown)
    }
}

impl Unshown {
    /// Saves the case in its folder, or in the cache if it has none or that refuses it.
    fn save(&mut self, case: &Case, saving: &Saving) {
        let save_in = match saving {
            Saving::Asked(folder) => Some(folder),
            Saving::Unasked(folder) => Some(folder).filter(|_| self.is_fit_for_a_case),
            Saving::InCache => None,
        };
        let saved = match save_in.map(|folder| save::in_folder(folder, "stress", case)) {
            Some(Ok(saved)) => Ok(saved),
            refused => {
                self.refusal =
                    refused.and_then(Result::err).filter(|_| matches!(saving, Saving::Asked(_)));
                save::in_cache(case).map(|case| (case, true))
            }
        };
        let words = saved.map(|(case, is_new)| print::saved_as(&case, is_new));
        self.where_saved =
            vec![String::new(), words.unwrap_or("The input could not be saved.".into())];
    }

    /// A smaller input may break a promise of the problem, and the user can then go back to the first.
    fn save_first(&mut self, first: &Case, smallest: &Case) {
        if first.input.digest().ok() != smallest.input.digest().ok() {
            let kept = save::in_cache(first).map(|case| print::path_of(&case));
            self.where_saved
                .extend(kept.map(|path| format!("The first failing input is kept as {path}")));
        }
    }
}
