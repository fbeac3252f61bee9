//! Does what its arguments say, one after another. The tests' stand-in for a shell, on any system.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::process::{self, Command, Stdio};
use std::time::Duration;

fn main() -> io::Result<()> {
    act(std::env::args().skip(1).collect())
}

fn act(words: Vec<String>) -> io::Result<()> {
    let mut words = words.into_iter();
    while let Some(verb) = words.next() {
        let mut word = || words.next().unwrap();
        match verb.as_str() {
            "print" => print!("{}", word()),
            "eprint" => eprint!("{}", word()),
            "cat" => drop(io::copy(&mut io::stdin(), &mut io::stdout())?),
            "show" => drop(io::copy(&mut File::open(word())?, &mut io::stdout())?),
            "flood" => drop(io::copy(&mut filler(word()), &mut io::stdout())?),
            "eflood" => drop(io::copy(&mut filler(word()), &mut io::stderr())?),
            "sleep" => std::thread::sleep(Duration::from_secs_f64(word().parse().unwrap())),
            "hold" => std::mem::forget(std::hint::black_box(vec![
                1u8;
                word().parse::<usize>().unwrap()
                    << 20
            ])),
            "exit" => process::exit(word().parse().unwrap()),
            "append" => append(&word(), word().as_bytes())?,
            // Shows for half a minute that it is alive.
            "beat" => {
                let file = word();
                for _ in 0..3000 {
                    append(&file, b".")?;
                    std::thread::sleep(Duration::from_millis(10));
                }
                append(&file, b"done")?;
            }
            "await" => {
                let file = word();
                while !fs::exists(&file)? {
                    std::thread::sleep(Duration::from_millis(10));
                }
            }
            // Fails once the file has more bytes than that.
            "unless-longer" => {
                let bytes = fs::metadata(word()).map_or(0, |file| file.len());
                if bytes > word().parse().unwrap() {
                    process::exit(1);
                }
            }
            // Sleeps long if the file has just that many bytes.
            "sleep-if-size" => {
                if fs::metadata(word())?.len() == word().parse::<u64>().unwrap() {
                    std::thread::sleep(Duration::from_secs(9));
                }
            }
            "obey-input" => act(io::read_to_string(io::stdin())?
                .split_whitespace()
                .map(String::from)
                .collect())?,
            // Runs a program, and appends its input and its output to two files.
            "relay" => relay(&word(), &word(), &word())?,
            // Leaves a child to do the rest.
            "leave" => drop(Command::new(std::env::current_exe()?).args(&mut words).spawn()?),
            _ => panic!("unknown verb {verb}"),
        }
        io::stdout().flush()?;
    }
    Ok(())
}

fn filler(bytes: String) -> impl Read {
    io::repeat(b'y').take(bytes.parse().unwrap())
}

fn append(file: &str, text: &[u8]) -> io::Result<()> {
    File::options().create(true).append(true).open(file)?.write_all(text)
}

fn relay(program: &str, inputs: &str, outputs: &str) -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    append(inputs, input.as_bytes())?;
    let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes()); // It need not read.
    let output = child.wait_with_output()?.stdout;
    append(outputs, &output)?;
    io::stdout().write_all(&output)
}
