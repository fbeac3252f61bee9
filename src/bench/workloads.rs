//! Makes the inputs and the baselines, in the current directory.

use crate::measure::run;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};

pub fn in_repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Rust is built with the options of the release profile.
pub fn build(source: &str, program: &str) -> io::Result<()> {
    let compiler: &[&str] = if source.ends_with(".c") {
        &["cc", "-O2", "-Wall", "-Wextra", "-Werror"]
    } else {
        &["rustc", "--edition=2021", "-Copt-level=3", "-Clto", "-Ccodegen-units=1"]
    };
    run((&[compiler, &[&in_repository(source), "-o", program]].concat(), None)).map(drop)
}

fn write_boards(file: &str, count: u32, mut board: impl FnMut(u32) -> [u8; 8]) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(file)?);
    writeln!(out, "{count}")?;
    let mut line = *b"0 0 0 0 0 0 0 0\n";
    for index in 0..count {
        line.iter_mut()
            .step_by(2)
            .zip(board(index))
            .for_each(|(text, number)| *text = b'0' + number);
        out.write_all(&line)?;
    }
    // Written out now, so that the disk is quiet during the measurement.
    out.into_inner()?.sync_all()
}

/// Seeded draws from the golden boards, so that no answer can be predicted from the last.
pub fn mixed_boards(judge: &str, file: &str, count: u32) -> io::Result<()> {
    run((&[judge, "cases", "hdu2514", "golden"], None))?;
    let mut boards: Vec<[u8; 8]> = Vec::new();
    for entry in fs::read_dir("golden")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "in") {
            let board =
                |line: &str| std::array::from_fn(|circle| line.as_bytes()[2 * circle] - b'0');
            boards.extend(fs::read_to_string(path)?.lines().skip(1).map(board));
        }
    }
    boards.sort();
    let mut state: u64 = 1;
    write_boards(file, count, |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        boards[(state >> 33) as usize % boards.len()]
    })
}

/// Streamed, because this process's peak memory is a floor under its children's.
pub fn with_crlf(from: &str, to: &str) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(to)?);
    BufReader::new(File::open(from)?).lines().try_for_each(|line| write!(out, "{}\r\n", line?))?;
    out.flush()
}

pub fn all_boards(file: &str) -> io::Result<()> {
    let board = |index: u32| std::array::from_fn(|i| (index / 9u32.pow(7 - i as u32) % 9) as u8);
    write_boards(file, 9u32.pow(8), board)
}

pub fn tiny_cases(folder: &str, count: u32) -> io::Result<()> {
    fs::create_dir(folder)?;
    (1..=count).try_for_each(|case| {
        fs::write(format!("{folder}/{case}.in"), format!("{case} 1\n"))?;
        fs::write(format!("{folder}/{case}.out"), format!("{}\n", case + 1))
    })
}
