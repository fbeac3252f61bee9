// Method 4: step through all 10! permutations in dictionary order, with no recursion.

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

/// What std::next_permutation does in C++. False after the last one.
fn next_permutation(digits: &mut [u8; 10]) -> bool {
    // A falling tail is already as large as it can be, so the digit before it must grow.
    let Some(pivot) = (0..9).rfind(|&cell| digits[cell] < digits[cell + 1]) else { return false };
    let next_larger = (0..10).rfind(|&cell| digits[cell] > digits[pivot]).unwrap();
    digits.swap(pivot, next_larger);
    digits[pivot + 1..].reverse();
    true
}

fn main() {
    let mut digits: [u8; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    let mut total = u32::from(is_valid(&digits));
    while next_permutation(&mut digits) {
        total += u32::from(is_valid(&digits));
    }
    println!("{total}");
}
