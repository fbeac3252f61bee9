//! The golden files: every solution replays them, and they are strong enough to matter.

mod common;

use common::*;
use predicates::str::contains;
use std::path::{Path, PathBuf};

fn cases(problem: &str) -> PathBuf {
    repo(&format!("judge-data/{problem}/cases"))
}

fn inputs(folder: &Path) -> Vec<PathBuf> {
    let mut paths = list(folder);
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    assert!(!paths.is_empty(), "no cases in {}", folder.display());
    paths
}

/// A pair that a user adds may have been saved on Windows.
fn text(path: &Path) -> String {
    let bytes = std::fs::read(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let text = match bytes.strip_prefix(b"\xff\xfe") {
        Some(rest) => {
            let units = rest.chunks_exact(2).map(|unit| u16::from_le_bytes([unit[0], unit[1]]));
            String::from_utf16_lossy(&units.collect::<Vec<_>>())
        }
        None => String::from_utf8_lossy(&bytes).into_owned(),
    };
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\x1a']).to_string() + "\n"
}

fn replay(solution: &str, folder: &Path) -> Result<(), String> {
    for input in inputs(folder) {
        let answer = input.with_extension("out");
        let run = program(solution).write_stdin(text(&input)).output().unwrap();
        if !run.status.success() {
            return Err(format!("{}: {}", input.display(), String::from_utf8_lossy(&run.stderr)));
        }
        let (expected, printed) = (text(&answer), String::from_utf8_lossy(&run.stdout));
        let (mut expected, mut printed) = (expected.split('\n'), printed.split('\n'));
        for line in 1.. {
            match (expected.next(), printed.next()) {
                (None, None) => break,
                (want, got) if want == got => {}
                (want, got) => {
                    return Err(format!(
                        "{}:{line}: expected {want:?}, got {got:?}",
                        answer.display()
                    ));
                }
            }
        }
    }
    Ok(())
}

#[test]
fn rust_solutions_replay_every_pair() {
    assert_eq!(replay(HDU2514, &cases("hdu2514")), Ok(()));
    assert_eq!(replay(LANQIAO, &cases("lanqiao")), Ok(()));
}

#[test]
fn c_twins_replay_every_pair_as_c89_and_cpp98() {
    let folder = Folder::new();
    for compiler in [C89, CPP98].into_iter().filter(|compiler| has(compiler[0])) {
        for problem in ["hdu2514", "lanqiao"] {
            assert_eq!(replay(&folder.twin(problem, compiler), &cases(problem)), Ok(()));
        }
    }
}

#[test]
fn a_new_pair_is_replayed_and_a_mismatch_names_file_and_line() {
    let folder = Folder::new();
    judge(&["cases", "hdu2514", &folder.path("")]).assert().success();
    folder.write("99-mine.in", SAMPLE.replace('\n', "\r\n"));
    folder.write("99-mine.out", utf16(&SAMPLE_ANSWER.replace('\n', "\r\n")));
    assert_eq!(replay(HDU2514, &folder.0), Ok(()));
    folder.write("99-mine.out", SAMPLE_ANSWER.replace("Not unique", "No answer"));
    assert!(replay(HDU2514, &folder.0).unwrap_err().contains("99-mine.out:2:"));
}

#[test]
fn published_values_are_committed() {
    assert_eq!(read(cases("hdu2514").join("01-sample.in")), SAMPLE);
    assert_eq!(read(cases("hdu2514").join("01-sample.out")), SAMPLE_ANSWER);
    assert_eq!(read(cases("lanqiao").join("01-count.out")), "1580\n");
}

#[test]
fn every_generated_case_is_committed_unchanged() {
    for problem in ["hdu2514", "lanqiao"] {
        let folder = Folder::new();
        judge(&["cases", problem, &folder.path("")]).assert().success();
        assert_eq!(list(&folder.0).len(), 2 * inputs(&folder.0).len());
        for made in list(&folder.0) {
            let committed = cases(problem).join(name(&made));
            assert_eq!(read(&made), read(committed), "{}: run `make data`", name(&made));
        }
    }
}

#[test]
fn cases_overwrites_only_with_force() {
    let folder = Folder::new();
    let mine = folder.write("02-empty-board.out", "mine");
    let write = || judge(&["cases", "hdu2514", &folder.path("")]);
    write().assert().code(2).stderr(contains("02-empty-board.out differs"));
    assert_eq!((read(&mine).as_str(), list(&folder.0).len()), ("mine", 1));
    write().arg("--force").assert().success();
    assert_eq!(read(&mine), "Case 1: Not unique\n");
    write().assert().success().stdout(contains(" 0 files written"));
}

/// Every generated board with its right answer; checks the contract on the way.
fn golden_boards() -> Vec<(Vec<u8>, String)> {
    let folder = Folder::new();
    judge(&["cases", "hdu2514", &folder.path("")]).assert().success();
    let mut boards = Vec::new();
    for input in inputs(&folder.0) {
        let numbers: Vec<u8> =
            read(&input).split_whitespace().map(|n| n.parse().unwrap()).collect();
        assert!((1..=10).contains(&numbers[0]) && numbers.len() == 1 + 8 * numbers[0] as usize);
        assert!(numbers[1..].iter().all(|&number| number <= 8));
        let answers = read(input.with_extension("out"));
        let answers = answers.lines().map(|line| line.split_once(": ").unwrap().1.to_string());
        boards.extend(numbers[1..].chunks(8).map(<[u8]>::to_vec).zip(answers));
    }
    boards
}

/// A backtracking solver that can be given the usual mistakes.
struct Solver {
    edges: Vec<&'static str>,
    checks_conflicts: bool,
    checks_repeats: bool,
}

impl Solver {
    fn right() -> Solver {
        Solver { edges: EDGES.to_vec(), checks_conflicts: true, checks_repeats: true }
    }

    fn clashes(&self, board: &[u8], circle: usize) -> bool {
        self.edges.iter().any(|edge| {
            let [a, b] = [0, 1].map(|end| (edge.as_bytes()[end] - b'A') as usize);
            (a == circle || b == circle)
                && board[a] * board[b] > 0
                && board[a].abs_diff(board[b]) == 1
        })
    }

    fn complete(&self, board: &mut [u8], found: &mut Vec<String>) {
        let Some(gap) = board.iter().position(|&number| number == 0) else {
            return found.push(board.iter().map(u8::to_string).collect::<Vec<_>>().join(" "));
        };
        for number in 1..=8 {
            if found.len() < 2 && !board.contains(&number) {
                board[gap] = number;
                if !self.clashes(board, gap) {
                    self.complete(board, found);
                }
                board[gap] = 0;
            }
        }
    }

    fn answer(&self, board: &[u8]) -> String {
        let conflict = self.checks_conflicts && (0..8).any(|circle| self.clashes(board, circle));
        let repeat = (0..8).any(|i| board[i] > 0 && board[..i].contains(&board[i]));
        let mut found = Vec::new();
        if !(conflict || self.checks_repeats && repeat) {
            self.complete(&mut board.to_vec(), &mut found);
        }
        match found.len() {
            0 => "No answer".into(),
            1 => found.remove(0),
            _ => "Not unique".into(),
        }
    }
}

#[test]
fn the_data_catches_every_known_mistake() {
    let boards = golden_boards();
    let passes =
        |solver: Solver| boards.iter().all(|(board, right)| solver.answer(board) == *right);
    assert!(passes(Solver::right()));
    assert!(!passes(Solver { checks_conflicts: false, ..Solver::right() }));
    assert!(!passes(Solver { checks_repeats: false, ..Solver::right() }));
    for missing in EDGES {
        let edges = EDGES.into_iter().filter(|&edge| edge != missing).collect();
        assert!(!passes(Solver { edges, ..Solver::right() }), "missing {missing} passes");
    }
    for extra in EXTRA_EDGES.concat() {
        let edges = EDGES.into_iter().chain([extra]).collect();
        assert!(!passes(Solver { edges, ..Solver::right() }), "extra {extra} passes");
    }
}
