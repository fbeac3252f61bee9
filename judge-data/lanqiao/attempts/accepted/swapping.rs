// Method 3: build all 10! permutations by swapping, and check each when it is complete.
//
// The digits not yet placed wait in the rest of the array, so no flags are needed.

/// For each cell in reading order, the later cells that it touches: 23 pairs in all.
const LATER: [&[usize]; 9] = [
    &[1, 3, 4, 5],
    &[2, 4, 5, 6],
    &[5, 6],
    &[4, 7, 8],
    &[5, 7, 8, 9],
    &[6, 8, 9],
    &[9],
    &[8],
    &[9],
];

fn is_valid(digits: &[u8; 10]) -> bool {
    (0..9).all(|cell| LATER[cell].iter().all(|&other| digits[cell].abs_diff(digits[other]) != 1))
}

fn count(digits: &mut [u8; 10], cell: usize) -> u32 {
    if cell == 10 {
        return is_valid(digits).into();
    }
    let mut total = 0;
    for other in cell..10 {
        digits.swap(cell, other);
        total += count(digits, cell + 1);
        digits.swap(cell, other);
    }
    total
}

fn main() {
    println!("{}", count(&mut [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], 0));
}
