//! Leans a generator's draws, so that one with the statement's limits also prints the small, the extreme
//! and the largest inputs. Every draw stays in its range, so the generator could have printed each input.
//!
//! The lean of a turn depends on nothing but its seed and the generator, so that `--seed` repeats it.

use crate::judging::stress::random::SplitMix;
use Place::{Any, Bottom, Ends, Middle, Top};

/// This is the part of its range from which a draw takes its value. The recorders know these numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Any = 0,
    Bottom = 1,
    Middle = 2,
    Top = 3,
    /// Each draw takes the bottom or the top, by chance.
    Ends = 4,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Lean {
    /// The first draws are usually the sizes, and have places of their own.
    pub leading: &'static [Place],
    /// This is for the later draws from a range of up to 1e7, which may be sizes too, and for raw draws,
    /// whose range a later `% n` hides.
    narrow: Place,
    /// This is for the later draws from a wider range, which cannot be sizes.
    wide: Place,
    /// A place holds so many values.
    width: u64,
    /// After so many draws, each further one widens its place. So a loop that draws until its values
    /// differ comes to an end.
    patience: u64,
    /// For each leading draw that is raw, this is the value that gives its top, or 0 if none is known.
    pub raw_tops: [u64; 3],
}

/// Each row has the places of the leading draws, and that of all the others. A first draw at its bottom
/// is for a count of tests, which leaves the most room to one test.
pub const LARGEST: [(&[Place], Place); 7] = [
    (&[Top, Top, Top], Any),
    (&[Top, Top, Top], Top),
    (&[Bottom, Top, Top], Any),
    (&[Top, Top], Bottom),
    (&[Bottom, Top, Top], Top),
    (&[Top, Top], Ends),
    (&[Top], Bottom),
];
const LARGEST_PATIENCE: u64 = 700_000;
const WIDEST_SMALL: u64 = 12;
const WIDEST_MEDIUM: f64 = 2000.0;

/// One turn in so many is for a largest input, and another for a medium one.
const CYCLE: u64 = 6;
/// After this many turns, each of the largest inputs has been tried.
pub const FIRST_ROUND: u64 = CYCLE * LARGEST.len() as u64;
/// Where plain inputs are large, they and the later largest ones come only once in so many turns.
const SLOW_CYCLE: u64 = 8 * CYCLE;

impl Lean {
    /// Gives `None` for a plain run. `is_large` says whether the generator's plain inputs are.
    pub fn of_turn(turn: u64, seed: u64, is_large: bool) -> Option<Lean> {
        let is_thinned = is_large && turn >= FIRST_ROUND;
        match turn % CYCLE {
            _ if turn == 1 => Some(Lean::at_bottom(1)),
            0 | 2 if !is_large || turn % SLOW_CYCLE == 0 => None,
            3 if !is_thinned => Some(Lean::largest(turn / CYCLE)),
            3 if turn % SLOW_CYCLE == 3 => Some(Lean::largest(turn / SLOW_CYCLE)),
            5 => Some(Lean::medium(seed)),
            _ => Some(Lean::small(seed)),
        }
    }

    pub fn at_bottom(width: u64) -> Lean {
        // This leaves room for a dozen tests, each with a list of that many items.
        let patience = 1000 + 20 * width;
        Lean { leading: &[], narrow: Bottom, wide: Bottom, width, patience, raw_tops: [0; 3] }
    }

    pub fn small(seed: u64) -> Lean {
        let mut random = SplitMix::new(seed);
        Lean::of_width(1 + random.next() % WIDEST_SMALL, &mut random)
    }

    /// Some faults need a few dozen items, as `sort` with `<=` does. Each order of size is as likely.
    pub fn medium(seed: u64) -> Lean {
        let mut random = SplitMix::new(seed);
        let share = random.next() as f64 / u64::MAX as f64;
        let least = 2.0 * WIDEST_SMALL as f64;
        Lean::of_width((least * (WIDEST_MEDIUM / least).powf(share)) as u64, &mut random)
    }

    fn of_width(width: u64, random: &mut SplitMix) -> Lean {
        let place = [Any, Any, Any, Bottom, Bottom, Middle, Top, Ends][random.next() as usize % 8];
        let lean = Lean { wide: place, ..Lean::at_bottom(width) };
        // Values have narrow ranges too, so now and then only the first draws are taken for sizes.
        match random.next() as usize % 10 {
            count @ 2..=3 if place != Bottom => {
                Lean { leading: &[Bottom; 3][..count], narrow: place, ..lean }
            }
            _ => lean,
        }
    }

    fn largest(number: u64) -> Lean {
        let (leading, place) = LARGEST[number as usize % LARGEST.len()];
        Lean {
            leading,
            narrow: place,
            wide: place,
            patience: LARGEST_PATIENCE,
            ..Lean::at_bottom(1)
        }
    }

    pub fn is_largest(&self) -> bool {
        self.patience == LARGEST_PATIENCE
    }

    pub fn has_only_low_values(&self) -> bool {
        !self.is_largest() && self.wide == Bottom
    }

    /// Gives the same lean up to this draw, and the bottom from there on.
    pub fn only_before(self, index: usize) -> Lean {
        Lean { leading: &self.leading[..index], raw_tops: self.raw_tops, ..Lean::at_bottom(1) }
    }

    /// Gives the numbers of the recorders' file.
    pub fn numbers(&self) -> Vec<u64> {
        let mut numbers = vec![
            self.width,
            self.patience,
            self.narrow as u64,
            self.wide as u64,
            self.leading.len() as u64,
        ];
        numbers.extend(
            self.leading.iter().zip(self.raw_tops).flat_map(|(&place, top)| [place as u64, top]),
        );
        numbers
    }
}
