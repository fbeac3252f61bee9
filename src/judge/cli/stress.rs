//! `judge stress`

use super::args::{Args, Flag, Spec};
use super::options::{self, ARGS, JUDGING_FLAGS};
use super::source_options;
use crate::error::Result;
use crate::judging::problem::ANY_PROBLEM;
use crate::judging::request::Request;
use crate::judging::stress::{Generator, Plan, at_random, conclude};
use crate::judging::values::Verdict;
use crate::problems::{self, BuiltIn};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

const SEED: Flag = Flag::with_value("--seed", "N", "repeat the inputs of an earlier run");
const SECONDS: Flag =
    Flag::with_value("--seconds", "S", "search this long (5; with --all, to the end)")
        .in_unit("seconds");
const SAVE: Flag =
    Flag::with_value("--save", "DIR", "keep the failing input and its answer in DIR");
const ALL: Flag = Flag::switch("--all", "hdu2514 only: check every possible board");

pub const SPEC: Spec = Spec {
    name: "stress",
    summary: "Try random inputs until your program fails, and make that input small",
    usage: "(hdu2514 | GENERATOR) [OPTIONS] (FILE | -- COMMAND...)",
    details: "GENERATOR is a PROGRAM that prints one random input. Its last argument is a seed.\n\
        Give --reference too, or only crashes and the limits can be checked.\n\
        FILE, COMMAND, PROGRAM and the limits are as in judge test --help.",
    flags: &[&[SEED, SECONDS, SAVE, ARGS, ALL], JUDGING_FLAGS],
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
    let built_in = problems::find(operand);
    let args = &source_options::merge_and_report(args, built_in.is_some(), built_in.is_none())?;
    let verdict = match built_in {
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
    let save_in = options::folder_to_save_in(args, SAVE)?;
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

fn on_built_in(args: &Args, row: &BuiltIn, plan: &Plan) -> Result<Option<Verdict>> {
    let Some(stress) = row.stress else {
        return args.misuse(&format!(
            "only {} has inputs to vary; for {} use judge test",
            with_own_inputs(),
            row.name
        ));
    };
    options::refuse_reference(args, row.name)?;
    if args.has(ARGS) {
        return args.misuse("--args works only with a GENERATOR");
    }
    options::request(args, &row.problem)?
        .run(&row.problem, |programs| stress(&programs.attempt, &row.problem, plan))
}

fn on_generator(args: &Args, path: &Path, plan: &Plan) -> Result<Option<Verdict>> {
    if plan.exhaustive {
        return args.misuse(&format!("--all works only with {}", with_own_inputs()));
    }
    let request = Request { generator: Some(path.into()), ..options::request(args, &ANY_PROBLEM)? };
    request.run(&ANY_PROBLEM, |programs| {
        let generator = Generator::new(programs, args.words(ARGS), plan.seed)?;
        let search = at_random(&programs.attempt, &generator, plan)?;
        conclude(&programs.attempt, &ANY_PROBLEM, &generator, plan, search)
    })
}
