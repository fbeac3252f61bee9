//! `judge test`

use super::args::{Args, Flag, Spec};
use super::options::{self, JUDGING_FLAGS};
use crate::error::{Result, fail};
use crate::judging::cases::Cases;
use crate::judging::cases::folder::Folder;
use crate::judging::problem::ANY_PROBLEM;
use crate::judging::suite;
use crate::problems::{self, BuiltIn};
use std::path::Path;
use std::process::ExitCode;

const CASE: Flag =
    Flag::with_value("--case", "NAME", "run one case, and show its input and output");
const INPUT: Flag = Flag::with_value("--input", "FILE", "hdu2514 only: judge these boards instead");

pub const SPEC: Spec = Spec {
    name: "test",
    summary: "Judge an attempt on every case",
    usage: "PROBLEM [OPTIONS] (FILE | -- COMMAND...)",
    details: "PROBLEM is {limits}, or a folder of inputs\n\
        and answers, such as NAME.in with NAME.out or NAME.ans (2 s, 256 MiB).\n\
        FILE is a source file: .rs, .c, .cpp, .py or .java.\n\
        COMMAND is run as typed, in this directory, by default with 256 MiB.\n\
        PROGRAM is a source file or an executable.\n\
        This is not a sandbox: the attempt runs with your rights.",
    flags: &[JUDGING_FLAGS, &[CASE, INPUT]],
    takes_command: true,
    examples: &[
        "judge test hdu2514 mine.cpp",
        "judge test hdu2514 mine.py --input boards.txt",
        "judge test lanqiao -- node mine.js",
        "judge test ./cases mine.cpp --tolerance 1e-6 --flags \"-std=c++20 -DLOCAL\"",
        "judge test ./cases Main.java --checker check.py --case 3",
    ],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let operand = options::first_operand(args, "PROBLEM")?;
    let built_in = problems::find(operand);
    let problem = built_in.map_or(&ANY_PROBLEM, |row| &row.problem);
    let cases = cases(args, built_in, Path::new(operand))?;
    let only = args.value(CASE).map(|name| suite::find(&*cases, Path::new(name))).transpose()?;
    let verdict = options::request(args)?.carry_out(problem, |attempt| match only {
        Some(case) => suite::run_one(attempt, problem, case),
        None => suite::run_all(attempt, problem, &*cases),
    })?;
    Ok(options::exit_code(verdict))
}

fn cases(args: &Args, built_in: Option<&BuiltIn>, operand: &Path) -> Result<Box<dyn Cases>> {
    if let Some(file) = args.value(INPUT) {
        let Some(read) = built_in.and_then(|row| row.cases_from_input) else {
            let able = problems::names(|row| row.cases_from_input.is_some()).join(" or ");
            return args.misuse(&format!("--input works only with {able}"));
        };
        return read(Path::new(file));
    }
    match built_in {
        Some(row) => Ok(Box::new((row.cases)())),
        None if operand.is_dir() => Ok(Box::new(Folder::open(operand)?)),
        None => {
            let names = problems::names(|_| true).join(", ");
            fail(format!("'{}' is not {names} or a folder of cases", operand.display()))
        }
    }
}
