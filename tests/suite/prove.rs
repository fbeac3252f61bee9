//! `make prove`: the whole space as one input, against independently known totals.
//!
//! `judge stress --all` then holds the oracle equal to this solution on every board, so these
//! totals check the oracle too.

use crate::common::*;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::process::{Command, Stdio};

#[test]
#[ignore = "takes a release build; run by `make prove`"]
fn the_whole_space_has_the_known_counts_and_digest() {
    let start =
        |command: &mut Command| command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut solution = start(&mut Command::new(HDU2514)).unwrap();
    let mut hasher = start(&mut Command::new("sha256sum"))
        .or_else(|_| start(Command::new("shasum").args(["-a", "256"])))
        .expect("needs sha256sum or shasum");
    let mut input = BufWriter::new(solution.stdin.take().unwrap());
    let feeder = std::thread::spawn(move || {
        writeln!(input, "{}", 9u32.pow(8)).unwrap();
        let mut line = *b"0 0 0 0 0 0 0 0\n";
        for mut index in 0..9u32.pow(8) {
            for circle in (0..8).rev() {
                (line[2 * circle], index) = (b'0' + (index % 9) as u8, index / 9);
            }
            input.write_all(&line).unwrap();
        }
    });
    let mut output = BufReader::new(solution.stdout.take().unwrap());
    let mut hashed = BufWriter::new(hasher.stdin.take().unwrap());
    let (mut line, mut bytes, mut counts) = (Vec::new(), 0, [0; 3]);
    while output.read_until(b'\n', &mut line).unwrap() > 0 {
        let kind =
            [&b"Not unique\n"[..], b"No answer\n"].iter().position(|end| line.ends_with(end));
        counts[kind.map_or(0, |kind| kind + 1)] += 1;
        bytes += line.len();
        hashed.write_all(&line).unwrap();
        line.clear();
    }
    drop(hashed);
    feeder.join().unwrap();
    assert!(solution.wait().unwrap().success());
    assert_eq!((counts, bytes), ([960, 31, 43_045_730], 1_065_062_713));
    let digest = String::from_utf8(hasher.wait_with_output().unwrap().stdout).unwrap();
    assert_has(&digest, "0a183b8cdb12097213fa615ed0e72d05f6692502b46b7c1c54d031f3ab70e394");
}
