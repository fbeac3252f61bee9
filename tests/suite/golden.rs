//! The golden files: every solution replays them, and they are strong enough to matter.

use crate::common::*;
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

/// Through the judge, which also reads a pair that a user saved on Windows.
fn replay(solution: &str, problem: &str) {
    let folder = cases(problem);
    earns("AC", judge(&["test"]).arg(&folder).args(["--", solution]));
    // The judge forgives a missing final newline, and so cannot speak for the contract alone.
    let sample = &inputs(&folder)[0];
    let run = program(solution).write_stdin(read(sample)).assert().success();
    let printed = String::from_utf8_lossy(&run.get_output().stdout).replace("\r\n", "\n");
    assert_eq!(printed, read(sample.with_extension("out")));
}

#[test]
fn rust_solutions_replay_every_pair() {
    replay(HDU2514, "hdu2514");
    replay(LANQIAO, "lanqiao");
}

#[test]
fn c_twins_replay_every_pair_as_c89_and_cpp98() {
    let folder = Folder::new();
    for compiler in [C89, CPP98].into_iter().filter(|compiler| has(compiler[0])) {
        for problem in ["hdu2514", "lanqiao"] {
            replay(&folder.twin(problem, compiler), problem);
        }
    }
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
