//! Names the flags under which a failing output would have been accepted.

use crate::error::Result;
use crate::judging::check::{Comparison, Spacing, Tolerance};
use crate::judging::values::Difference;
use crate::text::spool::Spool;

/// Problems use these tolerances. The strictest comes first.
const TOLERANCES: [f64; 4] = [1e-9, 1e-6, 1e-4, 1e-3];

pub fn advice(
    used: Comparison,
    difference: Difference,
    answer: &Spool,
    printed: &Spool,
) -> Result<Option<String>> {
    let accepts = |comparison: Comparison| -> Result<bool> {
        Ok(comparison.difference(answer, printed)?.is_none())
    };
    // Two large whole numbers may be near each other, and one is still simply wrong.
    let suggested = TOLERANCES.map(|error| Some(Tolerance { error, exact_whole_numbers: true }));
    let loosest = used.tolerance.or(suggested[TOLERANCES.len() - 1]);
    let mut needed = Comparison { spacing: Spacing::Ignore, ignore_case: true, tolerance: loosest };
    if difference.only_spacing {
        needed = Comparison { spacing: Spacing::Ignore, ..used };
    } else if accepts(needed)? {
        // Each flag in turn is made as strict as the output allows.
        for tolerance in [used.tolerance].into_iter().chain(suggested) {
            if tolerance == needed.tolerance || accepts(Comparison { tolerance, ..needed })? {
                needed.tolerance = tolerance;
                break;
            }
        }
        needed.ignore_case =
            used.ignore_case || !accepts(Comparison { ignore_case: false, ..needed })?;
    } else {
        return Ok(None);
    }
    for spacing in [used.spacing, Spacing::IgnoreTrailing] {
        if accepts(Comparison { spacing, ..needed })? {
            needed.spacing = spacing;
            break;
        }
    }
    Ok(Some(in_words(used, needed, difference)))
}

fn in_words(used: Comparison, needed: Comparison, difference: Difference) -> String {
    let mut flags: Vec<String> = Vec::new();
    if needed.tolerance != used.tolerance {
        flags
            .extend(needed.tolerance.map(|tolerance| format!("--tolerance {:e}", tolerance.error)));
    }
    if needed.ignore_case != used.ignore_case {
        flags.push("--ignore-case".into());
    }
    if needed.spacing != used.spacing {
        let is_trailing = needed.spacing == Spacing::IgnoreTrailing;
        flags.push(if is_trailing { "--ignore-trailing-spaces" } else { "--ignore-spaces" }.into());
        flags.extend((used.spacing == Spacing::Exact).then(|| "in place of --exact-spaces".into()));
    }
    let flags = flags.join(" ");
    if difference.only_spacing {
        format!("Only white space differs (· is a space). {flags} would accept it.")
    } else {
        format!("{flags} would accept this case, if the problem allows that.")
    }
}
