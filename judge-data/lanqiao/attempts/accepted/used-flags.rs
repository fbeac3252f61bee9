// Method 2: build all 10! permutations with used-flags, and check each when it is complete.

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

fn count(digits: &mut [u8; 10], used: &mut [bool; 10], cell: usize) -> u32 {
    if cell == 10 {
        return is_valid(digits).into();
    }
    let mut total = 0;
    for digit in 0..10 {
        if !used[digit] {
            (digits[cell], used[digit]) = (digit as u8, true);
            total += count(digits, used, cell + 1);
            used[digit] = false;
        }
    }
    total
}

fn main() {
    println!("{}", count(&mut [0; 10], &mut [false; 10], 0));
}
