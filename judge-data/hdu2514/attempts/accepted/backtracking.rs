// Method 5: backtracking for each board, which stops at the second completion.
//
// Givens take the same path as guesses: a given circle just has one candidate. So repeated
// and conflicting givens are caught by the checks that are there anyway.

use std::io::{self, Read};

/// For each circle, its neighbours that come before it: 17 edges in all.
const EARLIER: [&[usize]; 8] =
    [&[], &[0], &[0, 1], &[0, 2], &[1, 2], &[1, 2, 3, 4], &[2, 3, 5], &[4, 5, 6]];

fn search(givens: &[u8], placed: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
    let circle = placed.len();
    if circle == 8 {
        return found.push(placed.clone());
    }
    let candidates = if givens[circle] == 0 { 1..=8 } else { givens[circle]..=givens[circle] };
    for number in candidates {
        let clashes = EARLIER[circle].iter().any(|&other| placed[other].abs_diff(number) == 1);
        // Two completions settle the answer, so a third is never sought.
        if found.len() < 2 && !clashes && !placed.contains(&number) {
            placed.push(number);
            search(givens, placed, found);
            placed.pop();
        }
    }
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<u8> = text.split_whitespace().skip(1).map(|n| n.parse().unwrap()).collect();
    for (givens, case) in numbers.chunks(8).zip(1..) {
        let mut found: Vec<Vec<u8>> = Vec::new();
        search(givens, &mut Vec::new(), &mut found);
        let answer: String = match &found[..] {
            [] => "No answer".into(),
            [filling] => filling.iter().map(u8::to_string).collect::<Vec<_>>().join(" "),
            _ => "Not unique".into(),
        };
        println!("Case {case}: {answer}");
    }
}
