//! `make bench`: each target as a ratio between programs measured in the same run.

mod editing;
mod measure;
#[allow(dead_code, reason = "only wait4 is needed here")]
#[path = "../judge/runner/host/unix/sys.rs"]
mod sys;
mod workloads;

use measure::{instructions, is_installed, medians};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs, io};
use workloads::{build, in_repository};

const HDU2514: &str = env!("CARGO_BIN_EXE_hdu2514");
const LANQIAO: &str = env!("CARGO_BIN_EXE_lanqiao");
const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

#[derive(Default)]
struct Report {
    missed: u32,
}

impl Report {
    fn target(&mut self, what: &str, figure: f64, target: RangeInclusive<f64>) {
        let met = target.contains(&figure);
        self.missed += u32::from(!met);
        let wanted = match target.into_inner() {
            (least, f64::INFINITY) => format!("at least {least}"),
            (_, most) => format!("at most {most}"),
        };
        println!("  {what:<44}{figure:>8.2}   {wanted}: {}", if met { "met" } else { "MISSED" });
    }
}

fn aside(what: &str, figure: f64) {
    println!("  {what:<44}{figure:>8.2}");
}

fn throughput(report: &mut Report) -> io::Result<()> {
    println!("hdu2514 on 1,000,000 mixed boards, CPU time");
    build("src/bench/baselines/floor.c", "floor")?;
    workloads::mixed_boards(JUDGE, "million", 1_000_000)?;
    workloads::mixed_boards(JUDGE, "ten-million", 10_000_000)?;
    let (million, ten_million) = (Some("million"), Some("ten-million"));
    let [floor, ours, larger] =
        medians(15, [(&["./floor"], million), (&[HDU2514], million), (&[HDU2514], ten_million)])?;
    report.target(
        "times faster than scanf and printf alone",
        floor.cpu / ours.cpu,
        2.0..=f64::INFINITY,
    );
    report.target("MiB", ours.mib, 0.0..=4.0);
    report.target(
        "time a board at 10,000,000, as a ratio",
        larger.cpu / 10.0 / ours.cpu,
        0.0..=1.25,
    );
    report.target("memory at 10,000,000, as a ratio", larger.mib / ours.mib, 0.0..=1.25);
    workloads::with_crlf("million", "crlf")?;
    let [floor, ours] = medians(15, [(&["./floor"], Some("crlf")), (&[HDU2514], Some("crlf"))])?;
    report.target("times faster, with CRLF line ends", floor.cpu / ours.cpu, 2.0..=f64::INFINITY);
    Ok(())
}

fn start_up(report: &mut Report) -> io::Result<()> {
    println!("Instructions, as a ratio to a Rust program that prints one line");
    if !is_installed("valgrind") {
        return Ok(());
    }
    build("src/bench/baselines/one_line.rs", "one-line")?;
    let one_line = instructions("./one-line", None)?;
    let sample = in_repository("judge-data/hdu2514/cases/01-sample.in");
    report.target(
        "hdu2514 on the sample",
        instructions(HDU2514, Some(&sample))? / one_line,
        0.0..=1.25,
    );
    report.target("lanqiao", instructions(LANQIAO, None)? / one_line, 0.0..=2.0);
    for method in ["padded-grid", "used-flags", "swapping", "next-permutation"] {
        build(&format!("judge-data/lanqiao/attempts/accepted/{method}.rs"), "method")?;
        aside(&format!("lanqiao by {method}"), instructions("./method", None)? / one_line);
    }
    Ok(())
}

fn many_cases(report: &mut Report) -> io::Result<()> {
    println!("200 tiny cases, wall time, as a ratio to a loop in sh");
    build("src/bench/baselines/add.c", "add")?;
    workloads::tiny_cases("tiny", 200)?;
    let shell_loop = ["sh", "-c", r#"for case in tiny/*.in; do ./add < "$case"; done"#];
    let judge = [JUDGE, "test", "tiny", "--", "./add"];
    let [bare, ours] = medians(21, [(&shell_loop, None), (&judge, None)])?;
    report.target("judge test", ours.wall / bare.wall, 0.0..=1.5);
    let source = in_repository("src/bench/baselines/add.c");
    let [bare, ours] =
        medians(21, [(&shell_loop, None), (&[JUDGE, "test", "tiny", &source], None)])?;
    report.target("judge test on a FILE, side by side", ours.wall / bare.wall, 0.0..=0.9);
    if is_installed("oj") {
        let oj = ["oj", "test", "-d", "tiny", "-c", "./add"];
        let [bare, theirs] = medians(5, [(&shell_loop, None), (&oj, None)])?;
        aside("oj test", theirs.wall / bare.wall);
    }
    Ok(())
}

fn slow_cases(report: &mut Report) -> io::Result<()> {
    println!("20 cases of 0.2 s, wall time, as a ratio to a loop in sh");
    build("src/bench/baselines/slow_add.c", "slow_add")?;
    workloads::tiny_cases("slow", 20)?;
    let shell_loop = ["sh", "-c", r#"for case in slow/*.in; do ./slow_add < "$case"; done"#];
    let judge = [JUDGE, "test", "slow", &in_repository("src/bench/baselines/slow_add.c")];
    // Each run has time to search only some cases for faults, and remembers those.
    medians(5, [(&judge, None)])?;
    let [bare, ours] = medians(5, [(&shell_loop, None), (&judge, None)])?;
    report.target("judge test on a FILE, side by side", ours.wall / bare.wall, 0.0..=0.6);
    Ok(())
}

fn generator_stress(report: &mut Report) -> io::Result<()> {
    const ROUNDS: usize = 7;
    const LOOP_INPUTS: f64 = 300.0;
    println!("judge stress with a generator, inputs a second, as a ratio to a loop in bash");
    build("src/bench/baselines/two_numbers.c", "gen")?;
    build("src/bench/baselines/add.c", "add")?;
    let script = format!(
        "for ((seed = 0; seed < {LOOP_INPUTS}; seed++)); do \
         ./gen $seed > in; ./add < in > ans; ./add < in > out; diff ans out || exit; done"
    );
    let judge = [JUDGE, "stress", "./gen", "--reference", "./add", "--seconds=1", "--", "./add"];
    let mut ratios: Vec<f64> = Vec::new();
    for _ in 0..ROUNDS {
        let loop_rate = LOOP_INPUTS / measure::run((&["bash", "-c", &script], None))?.wall;
        ratios.push(measure::inputs_a_second(&judge)? / loop_rate);
    }
    report.target("judge stress", measure::median(ratios), 2.0..=f64::INFINITY);
    Ok(())
}

fn python_stress(report: &mut Report) -> io::Result<()> {
    const ROUNDS: usize = 3;
    println!(
        "judge stress for 10 s, inputs a second, as a ratio to the same three programs in C++"
    );
    let rate = |helpers: &str, attempt: &str, seconds: &str| {
        let [generator, reference, attempt] =
            [("generator", helpers), ("smallest", helpers), ("smallest", attempt)].map(
                |(name, extension)| {
                    in_repository(&format!("src/bench/baselines/{name}.{extension}"))
                },
            );
        measure::inputs_a_second(&[
            JUDGE,
            "stress",
            &generator,
            &attempt,
            "--reference",
            &reference,
            "--seconds",
            seconds,
        ])
    };
    // This fills the cache.
    rate("cpp", "cpp", "0.001")?;
    let (mut in_cpp, mut mixed, mut in_python): (Vec<f64>, Vec<f64>, Vec<f64>) = Default::default();
    for _ in 0..ROUNDS {
        let base = rate("cpp", "cpp", "10")?;
        in_cpp.push(base);
        mixed.push(rate("py", "cpp", "10")? / base);
        in_python.push(rate("py", "py", "10")? / base);
    }
    report.target("generator and reference in Python", measure::median(mixed), 0.4..=f64::INFINITY);
    report.target("all three in Python", measure::median(in_python), 0.3..=f64::INFINITY);
    aside("inputs a second in C++", measure::median(in_cpp));
    Ok(())
}

fn every_board(report: &mut Report) -> io::Result<()> {
    println!("judge stress --all on hdu2514, wall time");
    workloads::all_boards("all")?;
    let judge = [JUDGE, "stress", "hdu2514", "--all", "--", HDU2514];
    let [alone, ours] = medians(5, [(&[HDU2514], Some("all")), (&judge, None)])?;
    report.target("as a ratio to hdu2514 alone, from a file", ours.wall / alone.wall, 0.0..=2.0);
    report.target("MiB", ours.mib, 0.0..=16.0);
    aside("seconds", ours.wall);
    Ok(())
}

fn main() -> io::Result<ExitCode> {
    if !env::args().any(|arg| arg == "--bench") {
        println!("SKIPPED: the benchmark needs an optimised build; use `make bench`");
        return Ok(ExitCode::SUCCESS);
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    env::set_current_dir(&folder)?;
    let mut report = Report::default();
    let rows = [
        throughput,
        start_up,
        many_cases,
        slow_cases,
        generator_stress,
        python_stress,
        editing::edit_and_run,
        editing::edit_in_a_package,
        editing::late_difference,
        every_board,
    ];
    let measured = rows.iter().try_for_each(|row| row(&mut report));
    fs::remove_dir_all(&folder)?;
    measured.map(|()| ExitCode::from(u8::from(report.missed > 0)))
}
