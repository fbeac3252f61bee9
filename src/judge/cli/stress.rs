//! `judge stress`

use super::args::{Args, Flag, Spec};
use super::options::{self, ARGS, GENERATOR_FLAGS, JUDGING_FLAGS, NO_LEAN};
use super::source_options;
use crate::error::{Context, Result, fail};
use crate::judging::cases::folder::Folder;
use crate::judging::cases::own;
use crate::judging::cases::own_output::OwnOutput;
use crate::judging::companions::{GENERATOR, REFERENCE};
use crate::judging::problem::ANY_PROBLEM;
use crate::judging::request::Request;
use crate::judging::stress::{self, Destination, Generator, Options, Saving, try_own_cases};
use crate::judging::values::{Cases, Verdict};
use crate::problems::{self, BuiltIn};
use crate::terminal::{as_typed, escape_path, say};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

const SEED: Flag = Flag::with_value("--seed", "N", "repeat the inputs of an earlier run");
const SECONDS: Flag =
    Flag::with_value("--seconds", "S", "search this long (10 to 20; with --all, to the end)")
        .in_unit("seconds");
const SAVE: Flag =
    Flag::with_value("--save", "DIR", "keep the failing input and its answer in DIR");
const NO_SAVE: Flag = Flag::switch("--no-save", "do not add the failing input to FILE's own cases");
const ALL: Flag = Flag::switch("--all", "hdu2514 only: check every possible board");

pub const SPEC: Spec = Spec {
    name: "stress",
    summary: "Try random inputs until your program fails, and make that input small",
    usage: "[hdu2514 | GENERATOR] [OPTIONS] (FILE | -- COMMAND...)",
    details: "With FILE alone, the generator and the reference are found beside it: for a.cpp,\n\
        a_gen or gen, and a_brute, brute, bf, naive or slow, in any of the five languages.\n\
        FILE's own cases are tried first, and a failing input joins them.\n\
        GENERATOR is a PROGRAM that prints one random input. Its last argument is a seed.\n\
        Give it the statement's own limits: the judge leans its random numbers, so that\n\
        it prints the smallest and the largest inputs too.\n\
        Give --reference too, or only crashes and the limits can be checked.\n\
        FILE, COMMAND, PROGRAM and the limits are as in judge test --help.",
    flags: &[&[SEED, SECONDS, SAVE, NO_SAVE, ALL], GENERATOR_FLAGS, JUDGING_FLAGS],
    takes_command: true,
    examples: &[
        "judge stress a.cpp",
        "judge stress hdu2514 mine.cpp",
        "judge stress hdu2514 --all -- ./a.out",
        "judge stress gen.py mine.cpp --reference brute.py --seed 7 --save my-cases",
    ],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let is_file_alone = options::is_file_alone(args);
    if let (None, [_, _, third]) = (&args.command, &args.operands[..]) {
        let third = as_typed(third);
        return args.misuse(&format!(
            "unexpected '{third}'; if it is the reference, write --reference {third}"
        ));
    }
    let operand = options::first_operand(args, "FILE")?;
    let built_in = problems::find(operand);
    let args = &source_options::merge_and_report(args, built_in.is_some(), built_in.is_none())?;
    let options = search_options(args)?;
    let verdict = match built_in {
        Some(row) => on_built_in(args, row, &options)?,
        None => on_generator(args, Path::new(operand), is_file_alone, options)?,
    };
    Ok(options::exit_code(verdict))
}

fn search_options(args: &Args) -> Result<Options> {
    let seed = args.number(SEED, 0..=u64::MAX)?;
    if seed.is_some() && args.has(ALL) {
        return args.misuse("--all takes the boards in order, so it has no use for --seed");
    }
    if args.has(SAVE) && args.has(NO_SAVE) {
        return args.misuse("--save does not go with --no-save");
    }
    let asked = options::folder_to_save_in(args, SAVE)?;
    let saving = Saving {
        destination: asked.map_or(Destination::Cache(None), Destination::Asked),
        words_to_save: String::new(),
    };
    Ok(Options {
        seed: seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
        time: args.number(SECONDS, 0.001..=1e9)?.map(Duration::from_secs_f64),
        exhaustive: args.has(ALL),
        leans: !args.has(NO_LEAN),
        saving,
    })
}

/// `folder` is the one in which a new case would be FILE's own.
fn words_to_save(args: &Args, folder: Option<PathBuf>) -> String {
    match (&args.command, args.operands.last()) {
        (None, Some(file)) => {
            let folder = folder.unwrap_or_else(|| own::folder_to_save_in(file.as_ref()));
            format!("{} --save {}", as_typed(file), as_typed(folder))
        }
        (command, _) => {
            let words: Vec<String> = command.iter().flatten().map(as_typed).collect();
            format!("--save {} -- {}", own::USUAL_FOLDERS[0], words.join(" "))
        }
    }
}

fn with_own_inputs() -> String {
    problems::names(|row| row.stress.is_some()).join(" or ")
}

fn on_built_in(args: &Args, row: &BuiltIn, search: &Options) -> Result<Option<Verdict>> {
    let Some(stress) = row.stress else {
        return args.misuse(&format!(
            "only {} has inputs to vary; for {} use judge test",
            with_own_inputs(),
            row.name
        ));
    };
    options::refuse_reference(args, row.name)?;
    if let Some(flag) = GENERATOR_FLAGS.iter().find(|&&flag| args.has(flag)) {
        return args.misuse(&format!("{} works only with a GENERATOR", flag.name));
    }
    options::request(args, &row.problem)?
        .run(&row.problem, |programs| stress(programs, &row.problem, search))
}

fn on_generator(
    args: &Args,
    operand: &Path,
    is_file_alone: bool,
    mut search: Options,
) -> Result<Option<Verdict>> {
    if search.exhaustive {
        return args.misuse(&format!("--all works only with {}", with_own_inputs()));
    }
    let mut request = options::request(args, &ANY_PROBLEM)?;
    let mut own_cases: Option<Folder> = None;
    let (folder, destination) = if is_file_alone {
        add_companions(&mut request, operand)?;
        let named_output = request.files.as_ref().map(|files| files.output.as_str());
        let own_output = OwnOutput::of(operand, named_output)?;
        own_cases = Some(own::find(operand, &own_output)?).filter(|cases| cases.count() > 0);
        let folder = own::folder_for_new_case(operand, &own_output)?;
        let nowhere =
            Destination::Cache(Some("a new case would take others away from your source"));
        (folder.clone(), folder.map_or(nowhere, Destination::OwnCases))
    } else {
        request.generator = Some(operand.into());
        let folder_of =
            |file: &Path| own::folder_for_new_case(file, &OwnOutput::of(file, None).ok()?).ok()?;
        let folder = args.command.is_none().then(|| folder_of(request.file())).flatten();
        (folder, Destination::Cache(Some("you named the generator yourself")))
    };
    search.saving.words_to_save = words_to_save(args, folder);
    if args.has(NO_SAVE) {
        search.saving.destination = Destination::Cache(Some("you gave --no-save"));
    } else if !args.has(SAVE) {
        search.saving.destination = destination;
    }
    request.run(&ANY_PROBLEM, |programs| {
        let tried = own_cases.as_ref().map(|cases| try_own_cases(programs, &ANY_PROBLEM, cases));
        if let Some(failure) = tried.transpose()?.flatten() {
            return Ok(failure);
        }
        let Some(helper) = &programs.generator else { return fail("GENERATOR is missing") };
        stress::run(
            programs,
            &ANY_PROBLEM,
            &Generator::new(helper, args.words(ARGS), &search)?,
            &search,
        )
    })
}

fn add_companions(request: &mut Request, file: &Path) -> Result<()> {
    file.metadata().at(file.display())?;
    let Some(generator) = GENERATOR.find_beside(file)? else {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        return fail(format!(
            "{} has no generator. Write a program that prints one random input, and save it beside \
             that file as {stem}_gen.py or gen.py, or with the extension of another language.\n\
             You can also name it yourself: judge stress GENERATOR FILE",
            file.display()
        ));
    };
    if request.reference.is_none() {
        request.reference = REFERENCE.find_beside(file)?;
    }
    let reference = request.reference.as_deref().map(escape_path);
    let reference = reference.map_or("no reference".into(), |name| format!("the reference {name}"));
    say(format!("using the generator {} and {reference}", escape_path(&generator)))?;
    request.generator = Some(generator);
    Ok(())
}
