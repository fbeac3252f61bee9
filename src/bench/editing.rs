//! What someone who practises waits for, from one edit to the next.

use crate::measure::{median, run, run_expecting};
use crate::workloads::in_repository;
use crate::{JUDGE, Report, aside};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::time::SystemTime;

const ROUNDS: usize = 7;
/// The opening lines of a template are precompiled in the second round.
const WARMING_ROUNDS: usize = 2;

const READING_CRATE: &str = "pub fn numbers<T: std::str::FromStr>() -> Vec<T> {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}
";
const PACKAGE_PROGRAM: &str = "fn main() {
    let mut numbers: Vec<i64> = reading::numbers().split_off(1);
    numbers.sort();
    println!(\"{}\", numbers[0]);
}
";

struct Edit<'a> {
    title: &'a str,
    /// The file of the right program.
    program: &'a str,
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
    let generator = in_repository("src/bench/baselines/generator.cpp");
    let template = in_repository("src/bench/baselines/template.cpp");
    let checker = in_repository("src/bench/baselines/checker.cpp");
    fs::create_dir("short")?;
    fs::write("short/1.in", "3\n5 2 7\n")?;
    fs::write("short/1.out", "2\n")?;
    let test = [JUDGE, "test", "short", "mine.cpp"];
    // So short a search ends as soon as it has judged two different inputs.
    let stress =
        [JUDGE, "stress", &generator, "mine.cpp", "--reference", &reference, "--seconds=0.001"];
    let unsanitized_stress = [&stress[..], &["--no-sanitize"]].concat();
    let unsanitized = [JUDGE, "test", "short", "mine.cpp", "--no-sanitize"];
    let with_checker = [JUDGE, "test", "short", "mine.cpp", "--checker", &checker];
    let plain = Edit {
        title: "edited, AC, with both builds",
        program: &reference,
        change: ("", ""),
        is_new_each_time: true,
        command: &test,
        exit_code: 0,
        target: 0.45,
    };
    let edits = [
        Edit { ..plain },
        Edit {
            title: "edited, AC, with --no-sanitize",
            command: &unsanitized,
            target: 0.4,
            ..plain
        },
        Edit { title: "unchanged", is_new_each_time: false, target: 0.05, ..plain },
        Edit {
            title: "edited, WA, with the sanitized build",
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
        Edit {
            title: "edited, a misspelt variable",
            change: ("numbers[0]", "numbres[0]"),
            exit_code: 1,
            target: 0.6,
            ..plain
        },
        Edit { title: "edited, AC, with a pragma first", program: &template, ..plain },
        Edit {
            title: "unchanged, with a checker that has __has_include",
            is_new_each_time: false,
            command: &with_checker,
            target: 0.3,
            ..plain
        },
        Edit {
            title: "edited, stress to its first inputs",
            command: &stress,
            target: 0.6,
            ..plain
        },
        Edit {
            title: "the same with --no-sanitize",
            command: &unsanitized_stress,
            target: 0.6,
            ..plain
        },
    ];
    let mut ratios: Vec<Vec<f64>> = vec![Vec::new(); edits.len()];
    let mut compiles: Vec<f64> = Vec::new();
    for round in 0..WARMING_ROUNDS + ROUNDS {
        let compile = |program: &str| run((&["g++", "-O2", program, "-o", "plain"], None));
        let (on_reference, on_template) = (compile(&reference)?.wall, compile(&template)?.wall);
        compiles.push(on_reference);
        for (edit, ratios) in edits.iter().zip(&mut ratios) {
            let version = if edit.is_new_each_time { round } else { 0 };
            let source =
                fs::read_to_string(edit.program)?.replacen(edit.change.0, edit.change.1, 1);
            fs::write("mine.cpp", format!("{source}// {}, {version}\n", edit.title))?;
            let compile = if edit.program == template { on_template } else { on_reference };
            ratios.push(run_expecting(edit.exit_code, (edit.command, None))?.wall / compile);
        }
    }
    for (edit, mut ratios) in edits.iter().zip(ratios) {
        report.target(edit.title, median(ratios.split_off(WARMING_ROUNDS)), 0.0..=edit.target);
    }
    aside("seconds for g++ -O2", median(compiles));
    Ok(())
}

pub fn edit_in_a_package(report: &mut Report) -> io::Result<()> {
    println!("A short Rust program with a crate, wall time, as a ratio to cargo build --release");
    let manifest = |name: &str| {
        format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n")
    };
    fs::create_dir_all("contest/src/bin")?;
    fs::create_dir_all("contest/reading/src")?;
    fs::write(
        "contest/Cargo.toml",
        manifest("contest") + "[workspace]\n[dependencies]\nreading = { path = \"reading\" }\n",
    )?;
    fs::write("contest/reading/Cargo.toml", manifest("reading"))?;
    fs::write("contest/reading/src/lib.rs", READING_CRATE)?;
    let cargo = [
        "cargo",
        "build",
        "--quiet",
        "--release",
        "--bin=a",
        "--manifest-path=contest/Cargo.toml",
        "--target-dir=contest/target",
    ];
    let test = [JUDGE, "test", "short", "contest/src/bin/a.rs", "--no-sanitize"];
    // Cargo makes one optimised build and uses both cores for it, so a second one nearly doubles the time.
    let rows = [
        ("edited, AC, with --no-sanitize", &test[..], 1.5),
        ("edited, AC, with both builds", &test[..4], 2.75),
    ];
    for (title, command, target) in rows {
        let mut ratios: Vec<f64> = Vec::new();
        for _ in 0..WARMING_ROUNDS + 3 * ROUNDS {
            // The time makes each edit new, also to a cache that an earlier run has filled.
            fs::write(
                "contest/src/bin/a.rs",
                format!("{PACKAGE_PROGRAM}// {:?}\n", SystemTime::now()),
            )?;
            let ours = run((command, None))?.wall;
            ratios.push(ours / run((&cargo, None))?.wall);
        }
        report.target(title, median(ratios.split_off(WARMING_ROUNDS)), 0.0..=target);
    }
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
