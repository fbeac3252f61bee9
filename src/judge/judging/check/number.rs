//! Says whether a printed number is near enough to the expected one.

/// Below this error, an `f64` is too coarse to tell, and the digits themselves are compared.
const FINEST_FLOAT_ERROR: f64 = 1e-12;
/// testlib allows this much too, so that 0.1 and 0.2 are within 0.1 although binary fractions
/// round.
const ROUNDING: f64 = 1e-15;
/// An `i128` holds this many digits.
const MOST_DIGITS: i64 = 37;

#[derive(Clone, Copy, PartialEq)]
pub struct Tolerance {
    /// The error may be absolute, or relative to the expected number.
    pub error: f64,
    /// Two whole numbers must be equal, however large they are.
    pub exact_whole_numbers: bool,
}

impl Tolerance {
    pub fn new(error: f64) -> Tolerance {
        Tolerance { error, exact_whole_numbers: false }
    }

    pub fn accepts(self, wanted: &[u8], given: &[u8]) -> bool {
        let Some((wanted, given)) = Number::read(wanted).zip(Number::read(given)) else {
            return false;
        };
        let are_whole = || wanted.value.fract() == 0.0 && given.value.fract() == 0.0;
        let scale = wanted.value.abs().max(1.0);
        if self.error == 0.0 || (self.exact_whole_numbers && are_whole()) {
            wanted.decimal() == given.decimal()
        } else if self.error < FINEST_FLOAT_ERROR {
            wanted.decimal().distance(&given.decimal()) <= self.error * scale * (1.0 + ROUNDING)
        } else {
            (given.value - wanted.value).abs() <= (self.error + ROUNDING) * scale
        }
    }
}

struct Number<'a> {
    text: &'a str,
    value: f64,
}

impl Number<'_> {
    fn read(word: &[u8]) -> Option<Number<'_>> {
        let text = std::str::from_utf8(word).ok()?;
        let value: f64 = text.parse().ok()?;
        value.is_finite().then_some(Number { text, value })
    }

    fn decimal(&self) -> Decimal {
        let unsigned = self.text.trim_start_matches(['+', '-']);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all_digits = format!("{whole}{fraction}");
        let digits = all_digits.trim_start_matches('0');
        if digits.is_empty() {
            return Decimal::default();
        }
        // The number is finite, so an exponent that does not fit is far below zero.
        let exponent: i32 = exponent.parse().unwrap_or(i32::MIN);
        Decimal {
            is_negative: self.text.starts_with('-'),
            digits: digits.trim_end_matches('0').into(),
            exponent: i64::from(exponent) + digits.len() as i64 - fraction.len() as i64,
        }
    }
}

/// The value is exactly 0.DIGITS times ten to the exponent. The digits have no zero at either end.
#[derive(Default, PartialEq)]
struct Decimal {
    is_negative: bool,
    digits: String,
    exponent: i64,
}

impl Decimal {
    fn distance(&self, other: &Decimal) -> f64 {
        let unit = self.exponent.max(other.exponent) - MOST_DIGITS;
        let units = self.in_units_of(unit) - other.in_units_of(unit);
        units.abs() as f64 * 10f64.powi(unit as i32)
    }

    /// Says how many times the number holds ten to the power of `unit`.
    fn in_units_of(&self, unit: i64) -> i128 {
        let digits = self.digits.bytes().chain(std::iter::repeat(b'0'));
        let kept = digits.take((self.exponent - unit).max(0) as usize);
        let size = kept.fold(0, |size: i128, digit| 10 * size + i128::from(digit - b'0'));
        if self.is_negative { -size } else { size }
    }
}
