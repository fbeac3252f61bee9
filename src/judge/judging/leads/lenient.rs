//! Names the flags under which a failing output would have been accepted.

use crate::error::Result;
use crate::judging::cases::Case;
use crate::judging::check::{Comparison, Difference, Excerpt, Spacing, compare};
use crate::report::say;
use crate::text::spool::Spool;

/// Those that problems use.
const TOLERANCES: [f64; 4] = [1e-9, 1e-6, 1e-4, 1e-3];

pub fn show_flags(
    rules: Comparison,
    difference: &Difference,
    case: &Case,
    printed: &Spool,
) -> Result<()> {
    let Some(answer) = &case.answer else { return Ok(()) };
    for words in looser_on_words(rules, difference) {
        let spacing = match compare(answer, printed, words)? {
            None => rules.spacing,
            Some(Difference { only_spacing: false, .. }) => continue,
            Some(_) => {
                let trailing = Comparison { spacing: Spacing::IgnoreTrailing, ..words };
                compare(answer, printed, trailing)?
                    .map_or(Spacing::IgnoreTrailing, |_| Spacing::Ignore)
            }
        };
        return say(advice(rules, Comparison { spacing, ..words }, difference));
    }
    Ok(())
}

/// The strictest first.
fn looser_on_words(rules: Comparison, difference: &Difference) -> Vec<Comparison> {
    if difference.only_spacing {
        return vec![rules];
    }
    let mut tolerances = vec![rules.tolerance];
    // Two large whole numbers may be near each other, and one is still simply wrong.
    if rules.tolerance.is_none()
        && (has_fraction(&difference.expected) || has_fraction(&difference.printed))
    {
        tolerances.extend(TOLERANCES.map(Some));
    }
    let with_either_case = |tolerance| {
        [rules.ignore_case, true].map(|ignore_case| Comparison { tolerance, ignore_case, ..rules })
    };
    tolerances.into_iter().flat_map(with_either_case).collect()
}

fn has_fraction(excerpt: &Excerpt) -> bool {
    let text = excerpt.text.as_deref().unwrap_or_default();
    text.windows(3)
        .any(|three| matches!(three, [b'0'..=b'9', b'.' | b'e', b'0'..=b'9' | b'-' | b'+']))
}

fn advice(used: Comparison, accepting: Comparison, difference: &Difference) -> String {
    let mut flags: Vec<String> = Vec::new();
    if accepting.tolerance != used.tolerance {
        flags.extend(accepting.tolerance.map(|tolerance| format!("--tolerance {tolerance:e}")));
    }
    if accepting.ignore_case != used.ignore_case {
        flags.push("--ignore-case".into());
    }
    match accepting.spacing {
        spacing if spacing == used.spacing => {}
        Spacing::IgnoreTrailing if difference.only_spacing => {
            flags.push("--ignore-trailing-spaces or --ignore-spaces".into())
        }
        Spacing::IgnoreTrailing => flags.push("--ignore-trailing-spaces".into()),
        _ => flags.push("--ignore-spaces".into()),
    }
    let flags = flags.join(" ");
    if difference.only_spacing {
        format!("Only white space differs (· is a space). {flags} would accept it.")
    } else {
        format!("{flags} would accept this case, if the problem allows that.")
    }
}
