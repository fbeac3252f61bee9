// Lanqiao Cup 2016, "Fill the squares": put 0..9 in the cells, each once, so that consecutive
// digits never touch, not even at a corner. No input. Output: the number of fillings.
//
//        [0][1][2]     Idea: place the digits in order. Where the next one may go depends only
//     [3][4][5][6]     on which cells are taken and which was taken last, so fillings that
//     [7][8][9]        agree on those two things can be counted together.
//
// Cost: 2^10 sets of cells, times 10 last cells, times at most 10 next cells.

use std::io::{self, ErrorKind, Write};

const CELLS: usize = 10;
const ALL: usize = (1 << CELLS) - 1; // A set of cells has one bit for each.

/// The cells are those of a grid 4 wide, less its first and its last.
fn touch(a: usize, b: usize) -> bool {
    let (a, b) = (a as i32 + 1, b as i32 + 1);
    (a / 4 - b / 4).abs() <= 1 && (a % 4 - b % 4).abs() <= 1
}

fn count_fillings() -> u32 {
    // ways[taken][last]: the fillings of the set `taken` whose highest digit is in cell `last`.
    let mut ways = vec![[0u32; CELLS]; ALL + 1];
    // apart[cell]: the set of cells that do not touch `cell`.
    let mut apart = [0usize; CELLS];
    for cell in 0..CELLS {
        ways[1 << cell][cell] = 1;
        apart[cell] = (0..CELLS).filter(|&other| !touch(cell, other)).map(|other| 1 << other).sum();
    }
    for taken in 1..ALL {
        for last in 0..CELLS {
            let so_far = ways[taken][last];
            let mut choices = if so_far == 0 { 0 } else { apart[last] & !taken };
            while choices != 0 {
                let next = choices.trailing_zeros() as usize;
                ways[taken | (1 << next)][next] += so_far;
                choices -= 1 << next;
            }
        }
    }
    ways[ALL].iter().sum()
}

fn main() {
    let failure = writeln!(io::stdout(), "{}", count_fillings()).err();
    if let Some(error) = failure.filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        let _ = writeln!(io::stderr(), "lanqiao: {}", error);
        std::process::exit(2);
    }
}
