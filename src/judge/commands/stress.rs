//! `judge stress`

use super::attempt::{self, Attempt, conclude, judge_boards};
use super::failure;
use super::sweep::{self, Search};
use crate::args::{Args, Flag, Spec};
use crate::error::{Context, Result, fail};
use crate::puzzles::board::{Board, input_text};
use crate::puzzles::random::Random;
use crate::puzzles::shrink::shrink;
use crate::puzzles::{Problem, oracle};
use crate::report::progress::status;
use crate::report::{escape, plural, say};
use crate::runner::desk::Desk;
use crate::runner::on_interrupt;
use crate::runner::verdict::{Outcome, Verdict};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

pub const SPEC: Spec = Spec {
    name: "stress",
    summary: "Search random boards, or all of them, for the smallest failing input",
    usage: "hdu2514 [OPTIONS] (FILE | -- COMMAND...)",
    details: "FILE, COMMAND and the limits are those of judge test.",
    flags: &[
        Flag("--seed", "N", "repeat the inputs of an earlier run"),
        Flag("--seconds", "S", "how long to search (5; with --all, to the end)"),
        Flag("--save", "DIR", "write the failing input there, with its answer"),
        Flag("--all", "", "check every possible board, on all cores"),
        attempt::TIME_LIMIT,
        attempt::MEMORY_LIMIT,
        attempt::IGNORE_SPACES,
    ],
    examples: &[
        "judge stress hdu2514 mine.cpp",
        "judge stress hdu2514 mine.py --seed 7 --save my-cases",
        "judge stress hdu2514 --all -- ./a.out",
    ],
};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
const SHRINK_TIME: Duration = Duration::from_secs(20);

pub fn run(args: &Args) -> Result<ExitCode> {
    if attempt::problem_operand(args)? != "hdu2514" {
        return args.misuse("only hdu2514 has boards to vary; for other problems use judge test");
    }
    let seed = args.number("--seed", 0..=u64::MAX)?;
    let time = args.number("--seconds", 0.001..=1e9)?.map(Duration::from_secs_f64);
    let folder = args.value("--save").map(Path::new);
    if seed.is_some() && args.has("--all") {
        return args.misuse("--all takes the boards in order, so it has no use for --seed");
    }
    if let Some(file) = folder.and_then(|folder| folder.ancestors().find(|path| path.is_file())) {
        return fail(format!("--save needs a folder, but {} is a file", file.display()));
    }
    Attempt::with(args, Some(Problem::Hdu2514), |attempt| {
        let desk = &mut attempt.desk()?;
        let search = if args.has("--all") {
            sweep::check_all(attempt, desk, time)
        } else {
            let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
            check_random(desk, seed, time.unwrap_or(DEFAULT_TIME))
        };
        status("");
        match search? {
            Search::Passed(summary) => conclude(Verdict::Accepted, &summary),
            Search::Failed(boards, outcome) => report(desk, boards, *outcome, folder),
        }
    })
}

fn check_random(desk: &mut Desk, seed: u64, time: Duration) -> Result<Search> {
    say(format!("seed {seed}"))?;
    let (mut random, started) = (Random::new(seed), Instant::now());
    let (mut inputs, mut boards_passed) = (0, 0);
    loop {
        let boards = random.input();
        let outcome = judge_boards(desk, &boards)?;
        if !outcome.passed() {
            return Ok(Search::Failed(boards, Box::new(outcome)));
        }
        inputs += 1;
        boards_passed += boards.len() as u64;
        let summary = format!(
            "{} passed, {}",
            plural(inputs, "random input"),
            plural(boards_passed, "board")
        );
        if started.elapsed() >= time {
            return Ok(Search::Passed(summary));
        }
        status(&summary);
        on_interrupt(move || sweep::last_words(&summary));
    }
}

fn report(
    desk: &mut Desk,
    boards: Vec<Board>,
    first: Outcome,
    folder: Option<&Path>,
) -> Result<ExitCode> {
    on_interrupt(|| status(""));
    status("Shrinking a failing input");
    let (verdict, started) = (first.verdict(), Instant::now());
    let size =
        |boards: &[Board]| (boards.len(), boards.iter().map(|b| b.given_count()).sum::<usize>());
    let mut smallest = (boards.clone(), first);
    let shrunk = shrink(&boards, &mut |candidate| {
        if started.elapsed() > SHRINK_TIME {
            return Ok(false);
        }
        let outcome = judge_boards(desk, candidate)?;
        let fails = outcome.verdict() == verdict;
        if fails && size(candidate) < size(&smallest.0) {
            smallest = (candidate.to_vec(), outcome);
        }
        Ok(fails)
    });
    status("");
    shrunk?;
    let (boards, outcome) = smallest;
    let (count, givens) = size(&boards);
    let size = format!("{} with {}", plural(count as u64, "board"), plural(givens as u64, "given"));
    let unfinished = if started.elapsed() > SHRINK_TIME { " before time ran out" } else { "" };
    say(format!("A failing input was shrunk to {size}{unfinished}."))?;
    // Saved before the slower diagnosis, but a folder that refuses must not cost the report.
    let saved = folder.map(|folder| save(folder, &boards));
    if outcome.difference.is_some() {
        failure::show_input(&boards)?;
    }
    failure::show(desk, Some(Problem::Hdu2514), "the shrunk input", &boards, &outcome)?;
    if let Some(input) = saved.transpose()? {
        say(format!("\nSaved as {} and .out", escape(input.as_os_str().as_encoded_bytes())))?;
    }
    conclude(verdict, &format!("on {size}"))
}

/// Writes `NN-stress.in` and `.out`, under the first number that has neither.
fn save(folder: &Path, boards: &[Board]) -> Result<PathBuf> {
    fs::create_dir_all(folder).at(folder.display())?;
    let mut number = 0;
    loop {
        number += 1;
        let path = |extension: &str| folder.join(format!("{number:02}-stress.{extension}"));
        if ["out", "ans"].iter().any(|extension| path(extension).symlink_metadata().is_ok()) {
            continue;
        }
        let write = |path: &Path, text: String| File::create_new(path)?.write_all(text.as_bytes());
        match write(&path("in"), input_text(boards)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            written => written.at(path("in").display())?,
        }
        write(&path("out"), oracle::output_text(boards)).at(path("out").display())?;
        return Ok(path("in"));
    }
}
