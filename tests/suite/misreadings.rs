//! Each known misreading of the Lanqiao statement is run here, and the judge must name it.

use crate::common::*;

/// Cells in reading order. Written out, so as to share nothing with the judge's geometry.
const SIDES: &str = "01 12 34 45 56 78 89 04 15 26 37 48 59";
const FALLING: &str = "05 16 38 49";
const RISING: &str = "03 14 25 47 58 69";

fn pairs(lists: &[&str]) -> Vec<(usize, usize)> {
    let cell = |pair: &str, end: usize| (pair.as_bytes()[end] - b'0') as usize;
    lists
        .iter()
        .flat_map(|list| list.split(' '))
        .map(|pair| (cell(pair, 0), cell(pair, 1)))
        .collect()
}

/// Counts orders of the cells by digit. `barred` is a digit and the cells that it may not take.
fn count(touching: &[(usize, usize)], circular: bool, barred: (u32, &[usize])) -> u64 {
    let mut touch = [[false; 10]; 10];
    touching.iter().for_each(|&(a, b)| (touch[a][b], touch[b][a]) = (true, true));
    let may = |digit: u32, cell: usize| digit != barred.0 || !barred.1.contains(&cell);
    let from = |first: usize| {
        let mut ways = vec![[0u64; 10]; 1024];
        ways[1 << first][first] = 1;
        for (taken, last) in (1..1024usize).flat_map(|taken| (0..10).map(move |last| (taken, last)))
        {
            for next in (0..10).filter(|&next| taken >> next & 1 == 0 && !touch[last][next]) {
                ways[taken | 1 << next][next] +=
                    ways[taken][last] * may(taken.count_ones(), next) as u64;
            }
        }
        (0..10)
            .filter(|&last| !(circular && touch[first][last]))
            .map(|last| ways[1023][last])
            .sum::<u64>()
    };
    (0..10).filter(|&first| may(0, first)).map(from).sum()
}

fn plain(touching: &[(usize, usize)]) -> u64 {
    count(touching, false, (0, &[]))
}

fn report_on(count: u64) -> String {
    earns("WA", &mut test_actor(&["lanqiao"], &["print", &count.to_string()]))
}

#[test]
fn each_misreading_is_named() {
    let right = pairs(&[SIDES, FALLING, RISING]);
    assert_eq!((right.len(), plain(&right)), (23, 1580));
    let wrapping: Vec<_> =
        (0..10).flat_map(|a| [1, 3, 4, 5].map(|step| (a, a + step))).filter(|p| p.1 < 10).collect();
    let left_aligned =
        pairs(&["01 12 34 45 56 78 89 03 04 13 14 15 24 25 26 37 38 47 48 49 58 59 69"]);
    let (by_corners, after_border) = ([0, 3, 4, 5, 6, 9], [0, 1, 2, 3, 4, 6, 7]);
    for (derived, known, words) in [
        (plain(&pairs(&[SIDES])), 143412, "diagonals are ignored"),
        (plain(&pairs(&[SIDES, FALLING])), 37930, "the / diagonals are not"),
        (plain(&pairs(&[SIDES, RISING])), 14372, "the \\ diagonals are not"),
        (plain(&wrapping), 520, "wrap"),
        (count(&right, true, (0, &[])), 460, "9 and 0"),
        (plain(&left_aligned), 772, "left-aligned"),
        (count(&right, false, (1, &after_border)), 317, "cells holds 0"),
        (count(&right, false, (0, &after_border)), 650, "cells holds -1"),
        (count(&right, false, (1, &by_corners)), 678, "corners hold 0"),
        (count(&right, false, (0, &by_corners)), 424, "corners hold -1"),
        (plain(&[]), 3628800, "nothing is checked"),
    ] {
        assert_eq!(derived, known);
        assert_causes(&report_on(derived), &[words]);
    }
}

#[test]
fn a_count_that_two_slips_give_names_both() {
    let right = pairs(&[SIDES, FALLING, RISING]);
    for beside_the_corner in [[0, 3, 4], [5, 6, 9]] {
        assert_eq!(count(&right, false, (1, &beside_the_corner)), 1129);
    }
    let report = report_on(1129);
    assert_causes(&report, &["top corner holds 0"]);
    assert_has(&report, "\nOr the missing bottom corner holds 0");
}

#[test]
fn each_pair_left_out_is_named() {
    let right = pairs(&[SIDES, FALLING, RISING]);
    let mut counts = std::collections::BTreeSet::new();
    for &(a, b) in &right {
        let derived =
            plain(&right.iter().copied().filter(|&pair| pair != (a, b)).collect::<Vec<_>>());
        assert_causes(&report_on(derived), &[&format!("{a} and {b}")]);
        counts.insert(derived);
    }
    assert_eq!(
        counts,
        [1768, 1998, 2068, 2072, 2298, 2552, 2690, 3268, 3310, 3404, 3792, 6440].into()
    );
}

#[test]
fn another_count_gets_no_cause_but_a_next_step() {
    for (count, direction, step) in [
        (1581, "too high", "as ten numbers"),
        (62, "too low", "as ten numbers"),
        (0, "too low", "refused:\n      0  2  4\n   5  9  6  8\n   7  1  3\n"),
    ] {
        let report = report_on(count);
        assert_causes(&report, &[]);
        assert_has(&report, direction);
        assert_has(&report, step);
    }
    let in_a_prompt = |text: &str| earns("WA", &mut test_actor(&["lanqiao"], &["print", text]));
    assert_causes(&in_a_prompt("ans=460"), &["9 and 0"]);
    assert_lacks(&in_a_prompt("1580."), "The count is");
}

#[test]
fn a_listing_before_the_count_is_extra_output() {
    let listing = "1 3 5 8 0 2 6 9 4 7\n".repeat(1580);
    let folder = Folder::new();
    let report = |count: &str| {
        let printed = folder.write("printed", format!("{listing}{count}\n"));
        earns("WA", &mut test_actor(&["lanqiao"], &["show", &printed]))
    };
    assert_has(
        &report("1580"),
        "extra output. The right answer is there, among other text.\n  first on line 1: 1 3 5",
    );
    assert_causes(&report("15800"), &[]);
}
