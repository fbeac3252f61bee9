// Method 1: depth-first search that prunes, on a grid with a border of padding.
//
// The border saves all bounds checks. Padding and empty cells hold 0, and the digits are
// shifted up to 2..=11, so that no digit is consecutive with the padding.

type Grid = [[i32; 6]; 5];

/// `cell` counts 1 to 10 through a grid 4 wide, whose cells 0 and 11 are the missing corners.
fn count(grid: &mut Grid, used: &mut [bool; 12], cell: usize) -> u32 {
    if cell == 11 {
        return 1;
    }
    let (row, column) = (1 + cell / 4, 1 + cell % 4);
    let above = grid[row - 1];
    let placed = [above[column - 1], above[column], above[column + 1], grid[row][column - 1]];
    let mut total = 0;
    for digit in 2..=11 {
        // A clash is seen here, before any later cell is tried: that is the pruning.
        if !used[digit] && placed.iter().all(|&other| (other - digit as i32).abs() != 1) {
            (grid[row][column], used[digit]) = (digit as i32, true);
            total += count(grid, used, cell + 1);
            (grid[row][column], used[digit]) = (0, false);
        }
    }
    total
}

fn main() {
    println!("{}", count(&mut [[0; 6]; 5], &mut [false; 12], 1));
}
