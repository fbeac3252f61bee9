//! Users' own cases: folders, and `--input`.

mod common;

use common::*;
use predicates::str::contains;

fn cat(folder: &Folder) -> assert_cmd::Command {
    judge(&["test", &folder.path(""), "--", "cat"])
}

#[test]
fn folders_are_searched_deeply_in_natural_order() {
    let folder = Folder::new();
    for (case, answer) in [("secret/10", "ans"), ("secret/2", "OUT"), ("sample/题 1.a", "out")] {
        folder.write(&format!("{case}.in"), case);
        folder.write(&format!("{case}.{answer}"), case);
    }
    folder.write("secret/._2.in", "");
    folder.write("secret/testdata.yaml", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path("secret/loop")).unwrap();
    let report = earns("AC", &mut cat(&folder));
    let places =
        ["sample/题 1.a", "secret/2", "secret/10", "3 of 3"].map(|s| report.find(s).unwrap());
    assert!(places.is_sorted(), "{report}");
}

#[test]
fn incomplete_folders_are_errors() {
    let folder = Folder::new();
    refuses("no cases", &mut cat(&folder));
    folder.write("1.in", "a");
    refuses("1.in: no answer", &mut cat(&folder));
    folder.write("1.out", "a");
    folder.write("1.ans", "b");
    refuses("different answers", &mut cat(&folder));
    folder.write("1.ans", "a\n");
    folder.write("2.out", "");
    cat(&folder).assert().success().stderr(contains("2.out: skipped"));
}

#[test]
fn cases_saved_on_windows_reach_the_attempt_clean() {
    let folder = Folder::new();
    let (clean, windows) = ("1 2\n3\n", "1 2\r\n3\r\n");
    for saved in [format!("\u{feff}{windows}\x1a").into_bytes(), utf16(windows)] {
        folder.write("cases/1.in", &saved);
        folder.write("cases/1.out", &saved);
        let copy = folder.path("copy");
        earns("AC", &mut judge(&["test", &folder.path("cases"), "--", "tee", &copy]));
        assert_eq!(read(copy), clean);
    }
}

/// Judges the solution on `input`, and gives all the text that reached it.
fn delivered(input: &[u8]) -> String {
    let folder = Folder::new();
    let mut test = judge(&["test", "hdu2514", "--input", &folder.write("boards", input)]);
    earns(
        "AC",
        test.args(["--", "sh", "-c", r#"tee -a copy | "$0""#, HDU2514]).current_dir(&folder.0),
    );
    read(folder.path("copy"))
}

#[test]
fn input_takes_every_form_and_delivers_clean_ascii() {
    for form in sample_forms() {
        assert_eq!(delivered(form.as_bytes()), SAMPLE);
        assert_eq!(delivered(&utf16(&form)), SAMPLE);
    }
}

#[test]
fn input_is_delivered_ten_boards_at_a_time() {
    let boards = |count: usize| format!("{count}\n{}", "7 0 0 0 0 0 0 0\n".repeat(count));
    assert_eq!(delivered(boards(23).as_bytes()), boards(10) + &boards(10) + &boards(3));
}

#[test]
fn bad_input_is_refused_with_place_and_cause() {
    let folder = Folder::new();
    for (input, words) in [
        (String::new(), "line 1: expected T"),
        ("0\n".into(), "line 1: expected T"),
        (SAMPLE.replacen('3', "4", 1), "line 4: T is 4, but the count of boards is 3"),
        (SAMPLE.replacen('3', "2", 1), "line 4: T is 2, but the count of boards is 3"),
        (format!("{SAMPLE}1 2"), "line 5: T is 3, but the count of boards is 3 and 2/8"),
        (SAMPLE.replace('8', "9"), "line 2: expected a number from 0 to 8, found '9'"),
        (SAMPLE.replace('8', "+8"), "found '+8'"),
        (SAMPLE.replace('8', "\x1b[2J"), r"found '\x1b[2J'"),
        (SAMPLE.replace(' ', ","), "line 2: expected a number"),
        ("1\n".to_string() + &"0".repeat(1 << 21), "line 2: the line is over 1 MiB"),
    ] {
        let file = folder.write("boards", input);
        refuses(words, &mut judge(&["test", "hdu2514", "--input", &file, "--", HDU2514]));
    }
    refuses("only with hdu2514", &mut judge(&["test", "lanqiao", "--input", "x", "--", LANQIAO]));
}
