//! The Lanqiao count, by filling cells in reading order.

use std::collections::BTreeSet;

const ALL_DIGITS: u16 = (1 << 10) - 1;

/// A cell is a row and a column.
pub type Cell = (i32, i32);

pub const CELLS: [Cell; 10] =
    [(0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (1, 3), (2, 0), (2, 1), (2, 2)];

pub fn touch(a: Cell, b: Cell) -> bool {
    (a.0 - b.0).abs() <= 1 && (a.1 - b.1).abs() <= 1
}

/// A filling holds the number of each cell. A wrong program may put any number there.
pub type Filling = [i32; 10];

/// Lists the pairs of cells that touch, by their numbers in reading order.
pub fn touching_pairs() -> impl Iterator<Item = (usize, usize)> {
    let pairs = (0..CELLS.len()).flat_map(|a| (a + 1..CELLS.len()).map(move |b| (a, b)));
    pairs.filter(|&(a, b)| touch(CELLS[a], CELLS[b]))
}

/// A reading of the statement. A set of digits has one bit for each.
pub struct Reading {
    /// Each cell has a list of the earlier cells that it touches.
    earlier: [Vec<usize>; 10],
    /// Each digit has a set of the digits that may not touch it.
    pub clashes: [u16; 10],
    /// Each cell has a set of the digits that it may never hold.
    pub barred: [u16; 10],
}

impl Reading {
    /// `touching` gets the cell that comes first in reading order first.
    pub fn new(touching: impl Fn(Cell, Cell) -> bool) -> Reading {
        let earlier = |cell| (0..cell).filter(|&i| touching(CELLS[i], CELLS[cell])).collect();
        let clashes = std::array::from_fn(|digit| 0b101 << digit >> 1);
        Reading { earlier: std::array::from_fn(earlier), clashes, barred: [0; 10] }
    }

    /// This is the right reading, except that these pairs of cells are not checked.
    pub fn without(pairs: &[(usize, usize)]) -> Reading {
        let is_left_out =
            |a: Cell, b: Cell| pairs.iter().any(|&(i, j)| (CELLS[i], CELLS[j]) == (a, b));
        Reading::new(|a, b| touch(a, b) && !is_left_out(a, b))
    }

    pub fn count(&self) -> u64 {
        let mut count: u64 = 0;
        self.fill_from(0, &mut [0; 10], ALL_DIGITS, &mut |_| count += 1);
        count
    }

    pub fn fillings(&self) -> BTreeSet<Filling> {
        let mut fillings: BTreeSet<Filling> = BTreeSet::new();
        self.fill_from(0, &mut [0; 10], ALL_DIGITS, &mut |filling| {
            fillings.insert(*filling);
        });
        fillings
    }

    /// Says whether it allows these fillings and no others.
    pub fn gives(&self, fillings: &BTreeSet<Filling>) -> bool {
        // Counting first keeps millions of fillings out of memory.
        self.count() == fillings.len() as u64 && self.fillings() == *fillings
    }

    fn fill_from(
        &self,
        cell: usize,
        digits: &mut Filling,
        unused: u16,
        found: &mut impl FnMut(&Filling),
    ) {
        if cell == CELLS.len() {
            return found(digits);
        }
        let mut allowed = unused & !self.barred[cell];
        for &neighbour in &self.earlier[cell] {
            allowed &= !self.clashes[digits[neighbour] as usize];
        }
        while allowed != 0 {
            digits[cell] = allowed.trailing_zeros() as i32;
            allowed &= allowed - 1;
            self.fill_from(cell + 1, digits, unused & !(1 << digits[cell]), found);
        }
    }
}

pub fn count() -> u64 {
    Reading::new(touch).count()
}
