//! How the HDU 2514 solutions treat odd input, bad input, and output that cannot be written.

use crate::common::*;
use predicates::str::contains;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

fn start() -> Child {
    let pipe = Stdio::piped;
    Command::new(HDU2514).stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap()
}

#[test]
fn every_form_of_the_sample_gives_its_answers() {
    for form in sample_forms() {
        program(HDU2514).write_stdin(form).assert().success().stdout(SAMPLE_ANSWER).stderr("");
    }
}

#[test]
fn bad_input_gets_one_line_with_place_and_cause() {
    let bad: &[(&[u8], u32, &str)] = &[
        (b"", 1, "the end of input"),
        (b"three\n", 1, "'t'"),
        (b"0\n", 1, "found 0"),
        (b"-1\n", 1, "'-'"),
        (b"1000000001\n", 1, "a larger number"),
        (b"99999999999999999999999999\n", 1, "a larger number"),
        (b"1\n7,3,1,4,5,8,0,0\n", 2, "','"),
        ("1\n7，3".as_bytes(), 2, "'，'"),
        (b"1\r\n\r\n0 0 0 0 0 0 0 9\r\n", 3, "from 0 to 8, found a larger number"),
        (b"1\r\r0 -2", 3, "'-'"),
        (b"1\n18446744073709551617", 2, "a larger number"),
        (b"1\n0 0 0 0 0 0 0 1.5\n", 2, "'.'"),
        (b"1\n0 0 0 0 0 0 0 9\n", 2, "a larger number"),
        (b"1\n0 0 0 0 0 0 0 /\n", 2, "'/'"),
        (b"1\n0 0 0 0 0 0 0 10\n", 2, "a larger number"),
        (b"1\n0 0 0", 2, "the end of input"),
        (b"1\n0 0 0\x1a 0 0 0 0 0", 2, "the end of input"),
        (b"1\n\x1b[2J", 2, r"'\u{1b}'"),
        (b"1\n\xe3\x80", 2, "not UTF-8"),
        (&utf16(SAMPLE), 1, "UTF-16"),
        (&utf16(SAMPLE)[2..], 1, "UTF-16"),
    ];
    for &(input, line, cause) in bad {
        let run = program(HDU2514).write_stdin(input).assert().code(2).stdout("");
        let run = run.stderr(contains(format!("line {line}: "))).stderr(contains(cause));
        assert_eq!(run.get_output().stderr.lines().count(), 1);
    }
}

#[test]
fn answers_already_due_are_printed() {
    let input = SAMPLE.replacen('3', "1000000000", 1);
    program(HDU2514).write_stdin(input).assert().code(2).stdout(SAMPLE_ANSWER);
}

#[test]
fn a_line_may_be_long_and_a_buffer_may_end_inside_a_character() {
    for shift in ["", " ", "  "] {
        let input = format!("1{shift}{}1 0 0 0 0 0 0 0", "\u{3000}".repeat(400_000));
        program(HDU2514).write_stdin(input).assert().success().stdout("Case 1: No answer\n");
    }
}

#[test]
fn lines_are_counted_whatever_their_ends() {
    let (plain, odd) = ("7 3 1 4 5 8 0 0\n", "7 3 1 4\r\n5 8 0 0 \r\n");
    let input = format!("9999\n{}x", [plain, plain, odd].concat().repeat(1000));
    let answers: String = (1..=3000).map(|k| format!("Case {k}: 7 3 1 4 5 8 6 2\n")).collect();
    program(HDU2514).write_stdin(input).assert().stdout(answers).stderr(contains("line 4002: "));
}

#[test]
fn many_boards_are_numbered_rightly_with_any_line_end() {
    let answers: String = (1..=100_001).map(|k| format!("Case {k}: Not unique\n")).collect();
    for end in ["\n", "\r"] {
        let input =
            format!("100001{end}{}", format!("7\u{3000}0 0 0 0 0 0 0{end}").repeat(100_001));
        let run = program(HDU2514).write_stdin(input).assert().success();
        assert!(run.get_output().stdout == answers.as_bytes());
    }
}

#[test]
fn answers_as_boards_are_typed_and_ends_after_the_last() {
    let mut child = start();
    let mut keyboard = child.stdin.take().unwrap();
    let (sender, screen) = mpsc::channel();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
    let next_line = || screen.recv_timeout(Duration::from_secs(10));
    keyboard.write_all(b"2\n7 0 0 0 0 0 0 0\n").unwrap();
    assert_eq!(next_line().unwrap(), "Case 1: Not unique");
    keyboard.write_all(b"1 0 0 0 0 0 0 0\n\xff junk").unwrap();
    assert_eq!(next_line().unwrap(), "Case 2: No answer");
    assert_eq!(next_line(), Err(mpsc::RecvTimeoutError::Disconnected));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(SAMPLE.as_bytes()).unwrap();
    let run = child.wait_with_output().unwrap();
    assert_eq!((run.status.code(), run.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for solution in [HDU2514, LANQIAO] {
        let sample = std::fs::File::open(repo("judge-data/hdu2514/cases/01-sample.in")).unwrap();
        let full = std::fs::File::create("/dev/full").unwrap();
        let run = Command::new(solution).stdin(sample).stdout(full).output().unwrap();
        assert_cmd::assert::Assert::new(run).code(2).stderr(contains("No space left"));
    }
}

#[test]
fn the_c_twin_stops_on_a_bad_or_missing_number() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let twin = folder.twin("hdu2514", C89);
    for input in ["", "0", "1 x", "1 0 0", "1 9 0 0 0 0 0 0 0", "1 -1 0 0 0 0 0 0 0", "4294967297"]
    {
        program(&twin).write_stdin(input).assert().code(2).stdout("").stderr(contains("expected"));
    }
}
