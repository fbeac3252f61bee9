//! Learns from a reference's times which inputs are too large for it.

use std::time::Duration;

/// A reference is quick on an input that takes it this much longer than it needs to start.
const QUICK_TIME: Duration = Duration::from_millis(500);
/// Up to here one more item can double the time, so no input is given up that was not tried.
const FEW: u64 = 100;
/// Above this length the limit is looked for in long steps, since each step costs a timeout.
const LONG: u64 = 2000;
/// An input of up to this length is not slow for being long.
const SHORT: u64 = 20;

/// A reference may be slow on large numbers as well as on many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// A number counts as 1, and any other word by its bytes.
    pub length: u64,
    pub largest_number: u64,
}

impl Extent {
    fn covers(self, other: Extent) -> bool {
        self.length >= other.length && self.largest_number >= other.largest_number
    }
}

#[derive(Default)]
pub struct Reach {
    /// It was quick on these, and none of them covers another.
    quick: Vec<Extent>,
    /// An input that covers one of these is too large, unless a quick one covers it.
    too_large: Vec<Extent>,
    least_time: Option<Duration>,
}

impl Reach {
    pub fn includes(&self, extent: Extent) -> bool {
        !self.too_large.iter().any(|&limit| extent.covers(limit))
            || (extent.length <= SHORT && self.quick.iter().any(|quick| quick.covers(extent)))
    }

    /// Says how long the reference may take. Until it has answered once, it gets all its time.
    pub fn time(&self) -> Option<Duration> {
        self.least_time.map(|least| QUICK_TIME + 2 * least)
    }

    pub fn add_quick(&mut self, extent: Extent, time: Duration) {
        self.least_time = Some(self.least_time.map_or(time, |least| least.min(time)));
        if !self.quick.iter().any(|quick| quick.covers(extent)) {
            self.quick.retain(|&quick| !extent.covers(quick));
            self.quick.push(extent);
        }
    }

    pub fn add_too_large(&mut self, extent: Extent) {
        let Extent { length, largest_number } = extent;
        // If a much larger input was quick, this one was slow for some other reason.
        let is_odd = |quick: &Extent| {
            quick.covers(extent) && (length <= SHORT || quick.length >= 2 * length)
        };
        if self.quick.is_empty() || self.quick.iter().any(is_odd) {
            return;
        }
        let is_too_long = self.quick.iter().all(|quick| quick.length < length);
        let has_too_large_number =
            self.quick.iter().all(|quick| quick.largest_number < largest_number);
        let mut limit = Extent {
            length: length
                / if length > LONG {
                    4
                } else if length > FEW {
                    2
                } else {
                    1
                },
            largest_number: largest_number / if largest_number > FEW { 2 } else { 1 },
        };
        match (is_too_long, has_too_large_number) {
            (true, false) => limit.largest_number = 0,
            (false, true) => limit.length = 0,
            _ => {}
        }
        self.too_large.push(limit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extent((length, largest_number): (u64, u64)) -> Extent {
        Extent { length, largest_number }
    }

    #[test]
    fn the_limit_is_put_on_what_made_the_input_slow() {
        for (quick, slow, within, beyond) in [
            (vec![(1, 1)], (1, 77), (1, 76), (1, 77)),
            (vec![(12, 999_999)], (3000, 50), (700, 999_999), (800, 1)),
            (vec![(40, 12)], (5, 1_000_000), (900, 12), (1, 600_000)),
            (vec![(5, 9000), (900, 5)], (400, 4000), (900, 9), (300, 3000)),
        ] {
            let mut reach = Reach::default();
            quick.iter().for_each(|&quick| reach.add_quick(extent(quick), Duration::ZERO));
            reach.add_too_large(extent(slow));
            assert!(reach.includes(extent(within)) && !reach.includes(extent(beyond)), "{slow:?}");
        }
    }

    #[test]
    fn one_odd_input_takes_no_others_away() {
        let mut reach = Reach::default();
        reach.add_too_large(extent((1, 1)));
        reach.add_quick(extent((30, 9)), Duration::ZERO);
        reach.add_too_large(extent((3, 1)));
        assert!(reach.includes(extent((99, 99))));
    }
}
