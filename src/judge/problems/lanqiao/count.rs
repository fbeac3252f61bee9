//! The Lanqiao count, by filling cells in reading order.

/// Row and column.
pub type Cell = (i32, i32);

pub const CELLS: [Cell; 10] =
    [(0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (1, 3), (2, 0), (2, 1), (2, 2)];

pub fn touch(a: Cell, b: Cell) -> bool {
    (a.0 - b.0).abs() <= 1 && (a.1 - b.1).abs() <= 1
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

    pub fn count(&self) -> u64 {
        self.count_from(0, &mut [0; 10], (1 << 10) - 1)
    }

    fn count_from(&self, cell: usize, digits: &mut [usize; 10], unused: u16) -> u64 {
        if cell == CELLS.len() {
            return 1;
        }
        let mut allowed = unused & !self.barred[cell];
        for &neighbour in &self.earlier[cell] {
            allowed &= !self.clashes[digits[neighbour]];
        }
        let mut count = 0;
        while allowed != 0 {
            digits[cell] = allowed.trailing_zeros() as usize;
            allowed &= allowed - 1;
            count += self.count_from(cell + 1, digits, unused & !(1 << digits[cell]));
        }
        count
    }
}

pub fn count() -> u64 {
    Reading::new(touch).count()
}
