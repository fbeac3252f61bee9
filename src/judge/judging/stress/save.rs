//! Decides where a failing input is kept, and keeps it. Nothing joins a source's own cases that could make
//! a right program fail.

use super::options::{Destination, Saving};
use crate::error::Error;
use crate::judging::cases::save;
use crate::judging::print;
use crate::judging::values::Case;
use crate::terminal::{as_typed, escape};

/// Each case here has an answer only if that is verified.
#[derive(Clone)]
pub struct ToSave {
    /// The report shows this input.
    pub shown: Case,
    /// This is the smallest failing input that the problem is certain to allow, with its size in words.
    pub certain: Option<(Case, String)>,
    /// The search itself found this input.
    pub first: Option<Case>,
    /// This says why such a case would not serve among the source's own.
    pub unfit: Option<&'static str>,
}

#[derive(Default)]
pub struct Saved {
    pub lines: Vec<String>,
    /// This says why the folder of `--save` did not take the input.
    pub refusal: Option<Error>,
}

pub fn save(ToSave { shown, certain, first, unfit }: &ToSave, saving: &Saving) -> Saved {
    let differs = |case: &&Case| case.input.digest().ok() != shown.input.digest().ok();
    let larger = certain.as_ref().filter(|(case, _)| differs(&case));
    let mut saved = Saved { lines: vec![String::new()], refusal: None };
    if larger.is_some() {
        saved.lines.push(
            "Shrinking changed the values, so the statement may not allow the input above.".into(),
        );
    }
    let why_not: Option<String> = match (&saving.destination, certain, unfit) {
        (Destination::Cache(why), ..) => why.map(String::from),
        (Destination::OwnCases(_), _, Some(why)) => Some(why.to_string()),
        (Destination::OwnCases(_), None, _) => Some("the statement may not allow it".into()),
        (Destination::OwnCases(folder), Some((case, _)), None) => {
            match save::in_folder(folder, "stress", case) {
                Ok((case, is_new)) => {
                    saved.lines.extend(larger.map(|(_, size)| format!("So another failing input joins your cases, with its values as they were drawn. It is {size}.")));
                    saved.lines.push(print::saved_as(&case, is_new));
                    saved.lines.extend(larger.and_then(|_| kept_as("The input above", shown)));
                    return saved;
                }
                Err(error) => Some(format!("it could not be written: {}", escape(error.message()))),
            }
        }
        (Destination::Asked(folder), ..) => {
            match save::in_folder(folder, "stress", shown) {
                Ok((case, is_new)) => saved.lines.push(print::saved_as(&case, is_new)),
                Err(error) => saved.refusal = Some(error),
            }
            None
        }
    };
    if saved.refusal.is_some() || !matches!(saving.destination, Destination::Asked(_)) {
        saved.lines.extend(in_cache(shown, why_not, &saving.words_to_save));
    }
    // A smaller input may break a promise of the problem, and the user can then go back to a larger one.
    saved.lines.extend(match larger {
        Some((case, _)) => kept_as("A failing input with its values as they were drawn", case),
        None => {
            first.as_ref().filter(differs).and_then(|case| kept_as("The first failing input", case))
        }
    });
    saved
}

fn in_cache(case: &Case, why_not: Option<String>, words_to_save: &str) -> Vec<String> {
    let Ok(case) = save::in_cache(case) else {
        return vec!["The input could not be saved.".into()];
    };
    let path = as_typed(case.path.clone().unwrap_or_default());
    let advice = why_not.map(|why| {
        format!("It was not added to your cases, since {why}. To add it, run:\n  judge test {path} {words_to_save}")
    });
    [print::saved_as(&case, true)].into_iter().chain(advice).collect()
}

fn kept_as(what: &str, case: &Case) -> Option<String> {
    Some(format!("{what} is kept as {}", print::path_of(&save::in_cache(case).ok()?)))
}
