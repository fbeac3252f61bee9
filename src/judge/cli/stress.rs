//! `judge stress`

use super::args::{Args, Flag, Spec};
use super::options::{self, JUDGING_FLAGS};
use crate::error::{Result, fail};
use crate::judging::problem::ANY_PROBLEM;
use crate::judging::stress::generator::Generator;
use crate::judging::stress::{self, Plan};
use crate::judging::verdict::Verdict;
use crate::problems::{self, BuiltIn};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

const REFERENCE: Flag =
    Flag::with_value("--reference", "PROGRAM", "gives the answers to a GENERATOR's inputs");
const SEED: Flag = Flag::with_value("--seed", "N", "repeat the inputs of an earlier run");
const SECONDS: Flag =
    Flag::with_value("--seconds", "S", "how long to search (5; with --all, to the end)");
const SAVE: Flag =
    Flag::with_value("--save", "DIR", "write the failing input there, with its answer");
const ALL: Flag = Flag::switch("--all", "hdu2514 only: check every possible board");

pub const SPEC: Spec = Spec {
    name: "stress",
    summary: "Search random inputs for the smallest failing one",
    usage: "(hdu2514 | GENERATOR) [OPTIONS] (FILE | -- COMMAND...)",
    details: "GENERATOR is a PROGRAM that gets a seed as its one argument, and prints an input.\n\
        With no --reference, only crashes and the limits are looked for.\n\
        FILE, COMMAND, PROGRAM and the limits are those of judge test.",
    flags: &[&[REFERENCE, SEED, SECONDS, SAVE, ALL], JUDGING_FLAGS],
    takes_command: true,
    examples: &[
        "judge stress hdu2514 mine.cpp",
        "judge stress hdu2514 --all -- ./a.out",
        "judge stress gen.py mine.cpp --reference brute.py --seed 7 --save my-cases",
    ],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let operand = options::first_operand(args, "PROBLEM or GENERATOR")?;
    let plan = plan(args)?;
    let verdict = match problems::find(operand) {
        Some(row) => on_built_in(args, row, &plan)?,
        None => on_generator(args, Path::new(operand), &plan)?,
    };
    Ok(options::exit_code(verdict))
}

fn plan(args: &Args) -> Result<Plan> {
    let seed = args.number(SEED, 0..=u64::MAX)?;
    if seed.is_some() && args.has(ALL) {
        return args.misuse("--all takes the boards in order, so it has no use for --seed");
    }
    let save_in = args.value(SAVE).map(PathBuf::from);
    if let Some(file) =
        save_in.iter().flat_map(|folder| folder.ancestors()).find(|path| path.is_file())
    {
        return fail(format!("--save needs a folder, but {} is a file", file.display()));
    }
    Ok(Plan {
        seed: seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
        time: args.number(SECONDS, 0.001..=1e9)?.map(Duration::from_secs_f64),
        exhaustive: args.has(ALL),
        save_in,
    })
}

fn with_own_inputs() -> String {
    problems::names(|row| row.stress.is_some()).join(" or ")
}

fn on_built_in(args: &Args, row: &BuiltIn, plan: &Plan) -> Result<Verdict> {
    let Some(stress) = row.stress else {
        return args.misuse(&format!(
            "only {} has inputs to vary; for {} use judge test",
            with_own_inputs(),
            row.name
        ));
    };
    if args.has(REFERENCE) {
        return args.misuse(&format!(
            "the judge knows the answers to {}, so it has no use for --reference",
            row.name
        ));
    }
    options::request(args)?.carry_out(&row.problem, |attempt| stress(attempt, plan))
}

fn on_generator(args: &Args, path: &Path, plan: &Plan) -> Result<Verdict> {
    if plan.exhaustive {
        return args.misuse(&format!("--all works only with {}", with_own_inputs()));
    }
    let request = options::request(args)?;
    let reference = args.value(REFERENCE).map(Path::new);
    let generator = Generator::new(path, reference, request.limits(&ANY_PROBLEM), plan.seed)?;
    request.carry_out(&ANY_PROBLEM, |attempt| {
        let search = stress::search(attempt, &generator, plan)?;
        stress::conclude(attempt, &ANY_PROBLEM, &generator, plan, search)
    })
}
