//! Times commands side by side, and counts their instructions.

use crate::sys;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::process::{Command, Stdio};
use std::time::Instant;

/// A command line, and the file that it reads as stdin.
pub type Job<'a> = (&'a [&'a str], Option<&'a str>);

pub struct Cost {
    pub cpu: f64,
    pub wall: f64,
    pub mib: f64,
}

fn command((words, input): Job) -> io::Result<Command> {
    let stdin = input.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
    let mut command = Command::new(words[0]);
    // Cargo's library path would add the same search to every start, and so flatter each ratio.
    command.args(&words[1..]).env_remove("LD_LIBRARY_PATH").stdin(stdin).stdout(Stdio::null());
    command.env("JUDGE_CACHE", "cache").env_remove("CC").env_remove("CXX");
    Ok(command)
}

pub fn run(job: Job) -> io::Result<Cost> {
    run_expecting(0, job)
}

pub fn run_expecting(exit_code: i32, job: Job) -> io::Result<Cost> {
    let mut command = command(job)?;
    let started = Instant::now();
    let reaped = sys::reap(command.stderr(Stdio::null()).spawn()?.id() as sys::Pid)?;
    let wall = started.elapsed().as_secs_f64();
    if reaped.status.code() != Some(exit_code) {
        return Err(io::Error::other(format!("{:?} ended with {}", job.0, reaped.status)));
    }
    Ok(Cost { cpu: reaped.cpu.as_secs_f64(), wall, mib: reaped.peak_bytes as f64 / 1_048_576.0 })
}

/// Runs the jobs in turn, round after round, so that a busy moment falls on all alike.
pub fn medians<const N: usize>(rounds: usize, jobs: [Job; N]) -> io::Result<[Cost; N]> {
    let mut costs: [Vec<Cost>; N] = std::array::from_fn(|_| Vec::new());
    for _ in 0..rounds {
        for (job, costs) in jobs.iter().zip(&mut costs) {
            costs.push(run(*job)?);
        }
    }
    Ok(costs.map(|costs| {
        let median = |figure: fn(&Cost) -> f64| median(costs.iter().map(figure).collect());
        Cost { cpu: median(|c| c.cpu), wall: median(|c| c.wall), mib: median(|c| c.mib) }
    }))
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Of a `judge stress` that passes, by the count on its last line.
pub fn inputs_a_second(stress: &[&str]) -> io::Result<f64> {
    let started = Instant::now();
    let report = command((stress, None))?.stdout(Stdio::piped()).output()?.stdout;
    let report = String::from_utf8_lossy(&report).replace(',', "");
    let count = report
        .lines()
        .find_map(|line| line.strip_prefix("AC ")?.split(' ').next()?.parse::<f64>().ok());
    let count = count.ok_or_else(|| io::Error::other(format!("stress did not pass: {report}")))?;
    Ok(count / started.elapsed().as_secs_f64())
}

pub fn instructions(program: &str, input: Option<&str>) -> io::Result<f64> {
    run((&["valgrind", "--tool=callgrind", "--callgrind-out-file=counts", program], input))?;
    let counts = std::fs::read_to_string("counts")?;
    let total = counts.lines().find_map(|line| line.strip_prefix("summary: ")?.parse().ok());
    total.ok_or_else(|| io::Error::other("callgrind wrote no summary"))
}

pub fn is_installed(tool: &str) -> bool {
    let missing = run((&[tool, "--help"], None)).is_err_and(|e| e.kind() == ErrorKind::NotFound);
    if missing {
        println!("  SKIPPED: {tool} is not installed");
    }
    !missing
}
