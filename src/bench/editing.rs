//! What someone who practises waits for, from one edit to the next.

use crate::measure::{median, run, run_expecting};
use crate::workloads::in_repository;
use crate::{JUDGE, Report, aside};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};

const ROUNDS: usize = 7;

struct Edit<'a> {
    title: &'a str,
    /// Text of the right program, and what takes its place.
    change: (&'a str, &'a str),
    is_new_each_time: bool,
    command: &'a [&'a str],
    exit_code: i32,
    target: f64,
}

pub fn edit_and_run(report: &mut Report) -> io::Result<()> {
    println!("A short C++ program and a warm cache, wall time, as a ratio to g++ -O2");
    let reference = in_repository("src/bench/baselines/smallest.cpp");
    let generator = in_repository("src/bench/baselines/array.cpp");
    let right = fs::read_to_string(&reference)?;
    fs::create_dir("short")?;
    fs::write("short/1.in", "3\n5 2 7\n")?;
    fs::write("short/1.out", "2\n")?;
    let test = [JUDGE, "test", "short", "mine.cpp"];
    let stress =
        [JUDGE, "stress", &generator, "mine.cpp", "--reference", &reference, "--seconds=0.2"];
    let plain = Edit {
        title: "edited, AC",
        change: ("", ""),
        is_new_each_time: true,
        command: &test,
        exit_code: 0,
        target: 0.4,
    };
    let edits = [
        Edit { ..plain },
        Edit { title: "unchanged", is_new_each_time: false, target: 0.05, ..plain },
        Edit {
            title: "edited, WA, with the checked build",
            change: ("[0]", "[1]"),
            exit_code: 1,
            target: 0.9,
            ..plain
        },
        Edit {
            title: "edited, a syntax error",
            change: ("int n;", "int n"),
            exit_code: 1,
            target: 1.0,
            ..plain
        },
        Edit { title: "edited, stress for 0.2 s", command: &stress, target: 0.6, ..plain },
    ];
    let mut compiles: Vec<f64> = Vec::new();
    let mut times: Vec<Vec<f64>> = vec![Vec::new(); edits.len()];
    // The first round only warms the cache.
    for round in 0..=ROUNDS {
        compiles.push(run((&["g++", "-O2", &reference, "-o", "plain"], None))?.wall);
        for (edit, times) in edits.iter().zip(&mut times) {
            let version = if edit.is_new_each_time { round } else { 0 };
            let source = right.replacen(edit.change.0, edit.change.1, 1);
            fs::write("mine.cpp", format!("{source}// {}, {version}\n", edit.title))?;
            times.push(run_expecting(edit.exit_code, (edit.command, None))?.wall);
        }
    }
    let compile = median(compiles.split_off(1));
    for (edit, mut times) in edits.iter().zip(times) {
        report.target(edit.title, median(times.split_off(1)) / compile, 0.0..=edit.target);
    }
    aside("seconds for g++ -O2", compile);
    Ok(())
}

pub fn late_difference(report: &mut Report) -> io::Result<()> {
    println!("A WA on the last number of 15 MB, wall time, as a ratio to an AC");
    fs::create_dir("long")?;
    fs::write("long/1.in", "")?;
    for (title, separator) in [("on many lines", '\n'), ("on one line", ' ')] {
        write_numbers("long/1.out", separator, "7")?;
        write_numbers("wrong", separator, "70")?;
        let time = |file: &str, exit_code: i32| {
            run_expecting(exit_code, (&[JUDGE, "test", "long", "--", "cat", file], None))
        };
        let mut ratios: Vec<f64> = Vec::new();
        for _ in 0..ROUNDS {
            ratios.push(time("wrong", 1)?.wall / time("long/1.out", 0)?.wall);
        }
        report.target(title, median(ratios), 0.0..=5.0);
    }
    Ok(())
}

fn write_numbers(file: &str, separator: char, last: &str) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(file)?);
    (1_000_000..2_875_000).try_for_each(|number| write!(out, "{number}{separator}"))?;
    writeln!(out, "{last}")?;
    out.flush()
}
