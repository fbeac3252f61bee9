//! A Lanqiao program that lists its fillings is shown one that is wrong or missing.

use crate::common::*;

/// Written out, so as to share nothing with the judge's geometry.
const TOUCHING: &str = "01 12 34 45 56 78 89 04 15 26 37 48 59 05 16 38 49 03 14 25 47 58 69";

/// Lists the fillings in packed form, for a program that leaves these pairs unchecked.
fn fillings(unchecked: &[&str]) -> Vec<String> {
    let mut found = vec![String::new()];
    for cell in b'0'..=b'9' {
        let pairs = TOUCHING.split(' ').filter(|pair| !unchecked.contains(pair)).map(str::as_bytes);
        let earlier: Vec<_> =
            pairs.filter(|pair| pair[1] == cell).map(|pair| pair[0] - b'0').collect();
        let fits = |start: &String, digit: u8| {
            let start = start.as_bytes();
            !start.contains(&digit)
                && earlier.iter().all(|&at| start[at as usize].abs_diff(digit) != 1)
        };
        let longer = |start: &String| -> Vec<_> {
            (b'0'..=b'9')
                .filter(|&digit| fits(start, digit))
                .map(|digit| format!("{start}{}", digit as char))
                .collect()
        };
        found = found.iter().flat_map(longer).collect();
    }
    found
}

fn report_on(verdict: &str, lines: &[String]) -> String {
    let folder = Folder::new();
    let printed = folder.write("printed", lines.join("\n") + "\n");
    earns(verdict, &mut test_actor(&["lanqiao"], &["show", &printed]))
}

fn with(mut lines: Vec<String>, line: &str) -> Vec<String> {
    lines.push(line.into());
    lines
}

#[test]
fn a_right_list_is_told_to_print_only_the_count() {
    let right = fillings(&[]);
    for lines in [right.clone(), with(right.clone(), "1580")] {
        assert_has(&report_on("WA", &lines), "is right. Now print only their count.");
    }
    assert_has(&report_on("WA", &with(right, "1581")), "is right, but the count after it is 1581");
}

#[test]
fn each_kind_of_wrong_filling_is_drawn_with_no_cause() {
    let right = fillings(&[]);
    for (filling, words) in [
        (
            "0 2 6 5 7 9 4 3 1 -10",
            "no digit from 0 to 9:\n      0  2  6\n   5  7  9  4\n   3  1 [-10]\n",
        ),
        (
            "0 2 6 5 7 9 4 3 1 0",
            "repeats the digit 0:\n     [0] 2  6\n   5  7  9  4\n   3  1 [0]\n",
        ),
        (
            "0 2 6 5 7 9 4 3 1 8",
            "digits 7 and 8 in cells that touch:\n      0  2  6\n   5 [7] 9  4\n   3  1 [8]\n",
        ),
        (&right[1], "Filling 1581 of your list was printed before, as filling 2:\n"),
    ] {
        let report = report_on("WA", &with(right.clone(), filling));
        assert_has(&report, words);
        assert_causes(&report, &[]);
    }
    let report = report_on("WA", &right[1..]);
    assert_has(&report, &format!("missing from your list:\n      0  {}  ", &right[0][1..2]));
    assert_causes(&report, &[]);
}

#[test]
fn a_cause_is_named_only_if_it_explains_the_whole_list() {
    let without_one_at_the_top = |mut lines: Vec<String>| {
        lines.retain(|filling| !filling[..3].contains('1'));
        lines
    };
    let (pairs, digit) =
        ("never checked: 0 and 1, 6 and 9 (", "digit 1 never stands in these cells: 0, 1, 2 (");
    let unchecked = fillings(&["01", "69"]);
    let mut circular = fillings(&[]);
    circular.retain(|filling| {
        let (zero, nine) = (filling.find('0').unwrap(), filling.find('9').unwrap());
        !TOUCHING.contains(&format!("{}{}", zero.min(nine), zero.max(nine)))
    });
    for (lines, causes) in [
        (unchecked.clone(), &[pairs][..]),
        (without_one_at_the_top(fillings(&[])), &[digit]),
        (without_one_at_the_top(unchecked), &[pairs, digit]),
        (circular, &["9 and 0"]),
    ] {
        let report = report_on("WA", &with(lines.clone(), &lines.len().to_string()));
        assert_causes(&report, causes);
        assert_translated(&report);
        assert_causes(&report_on("WA", &lines[1..]), &[]);
    }
}

#[test]
fn the_start_of_a_list_that_is_too_long_is_used() {
    let lines = vec!["0 1 2 3 4 5 6 7 8 9".to_string(); 500_000];
    assert_has(
        &report_on("OLE", &lines),
        "Filling 1 of your list has the consecutive digits 0 and 1",
    );
}

#[test]
fn a_list_that_may_be_partial_is_not_said_to_miss_a_filling() {
    let some = fillings(&[])[..5].to_vec();
    let report = report_on("WA", &with(some.clone(), "62"));
    assert_has(&report, "Your list has 5 fillings, but the count after it is 62.");
    assert_lacks(&report, "missing");
    let folder = Folder::new();
    let printed = folder.write("printed", some.join("\n"));
    let crashed = earns("RE", &mut test_actor(&["lanqiao"], &["show", &printed, "exit", "1"]));
    assert_lacks(&crashed, "your list");
}
