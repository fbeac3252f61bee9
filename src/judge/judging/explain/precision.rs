//! Notices a number that `cout` has cut down to its default of six digits.

use super::context::HintContext;
use crate::judging::values::{Detail, Hint};

const DEFAULT_DIGITS: i32 = 6;

pub fn hint(HintContext { attempt, failure, .. }: &HintContext) -> Option<Hint> {
    let Detail::Differs(difference) = failure.outcome.detail else { return None };
    let source = attempt.program.built()?.source();
    let expected = failure.case.answer.as_ref()?.word_at(difference.place.expected?)?;
    let printed = failure.outcome.output.word_at(difference.place.printed?)?;
    let is_rounded = !difference.only_spacing
        && parts(&printed) == parts(&as_cout_prints(expected.parse().ok()?)?);
    let places = expected.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let text = format!(
        "{printed} is the answer rounded to six digits, which is all that cout prints by default.\n\
         Write cout << fixed << setprecision({places}) before you print it."
    );
    (is_rounded && source.mentions("cout")).then(|| Hint::likely_cause(text))
}

/// Gives the digits and the exponent, which Windows pads with one more zero.
fn parts(number: &str) -> (&str, Option<i32>) {
    number
        .split_once('e')
        .map_or((number, Some(0)), |(digits, exponent)| (digits, exponent.parse().ok()))
}

/// This is C's `%g`. It gives `None` where no digit is lost and no exponent is printed.
fn as_cout_prints(number: f64) -> Option<String> {
    let scientific = format!("{number:.*e}", DEFAULT_DIGITS as usize - 1);
    let (digits, exponent) = scientific.split_once('e')?;
    let (rounded, exponent): (f64, i32) = (scientific.parse().ok()?, exponent.parse().ok()?);
    if (-4..DEFAULT_DIGITS).contains(&exponent) {
        (rounded != number).then(|| rounded.to_string())
    } else {
        Some(format!("{}e{exponent:+03}", digits.trim_end_matches('0').trim_end_matches('.')))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_cout_writes_them() {
        for (number, printed) in [
            (1234567.0, Some("1.23457e+06")),
            (2e9, Some("2e+09")),
            (-0.00001234567, Some("-1.23457e-05")),
            (12345.678, Some("12345.7")),
            (123456.4, Some("123456")),
            (2.5, None),
        ] {
            assert_eq!(as_cout_prints(number).as_deref(), printed);
        }
    }
}
