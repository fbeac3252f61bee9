//! `judge test`

use super::args::{Args, Flag, Spec};
use super::options::{self, HARMLESS_FLAGS, JUDGING_FLAGS, REFERENCE};
use super::{pasted, source_options};
use crate::error::{Context, Result, fail};
use crate::judging::cases;
use crate::judging::cases::folder::{Folder, Unanswered};
use crate::judging::cases::own_output::OwnOutput;
use crate::judging::cases::{own, save, single};
use crate::judging::print::saved_as;
use crate::judging::problem::ANY_PROBLEM;
use crate::judging::request::Request;
use crate::judging::test::one_case;
use crate::judging::test::suite::{self, Schedule};
use crate::judging::values::{Case, Cases, Caveat};
use crate::problems::{self, BuiltIn};
use crate::terminal::{as_typed, escape, escape_path, first_few, note, say};
use crate::toolchain::is_source;
use std::path::Path;
use std::process::ExitCode;

const CASE: Flag =
    Flag::with_value("--case", "NAME", "run one case, and show its input and output");
const INPUT: Flag =
    Flag::with_value("--input", "FILE", "hdu2514 only: judge it on the boards in this file");

const SAVE: Flag =
    Flag::with_value("--save", "DIR", "with a dash or one input file: keep it as a case in DIR");
const ALL: Flag = Flag::switch("--all", "run every case, even after a timeout");
const JOBS: Flag =
    Flag::with_value("--jobs", "N", "run N cases at once (FILE: one a core; COMMAND: 1)");

pub const SPEC: Spec = Spec {
    name: "test",
    summary: "Judge your program on every case of a problem, or try it on one input",
    usage: "[PROBLEM] [OPTIONS] (FILE | -- COMMAND...)",
    details: "With no PROBLEM, the cases are FILE's own, such as tests/a/ or a1.in beside a.cpp.\n\
        PROBLEM is {limits}.\n\
        For any other problem (2 s, 256 MiB), it is one of these:\n  \
          a folder of inputs and answers, such as 1.in with 1.out\n  \
          one input file, with or without an answer beside it\n  \
          a dash (-), to type or paste the input\n\
        FILE is your source file: .c, .cpp, .py, .java or .rs.\n\
        COMMAND runs a program that is already built. It gets 256 MiB.\n\
        PROGRAM is a source file or an executable.\n\
        A comment in FILE, such as // judge: --tolerance 1e-6, gives options too.\n\
        This is not a sandbox: your program runs with your rights.",
    flags: &[JUDGING_FLAGS, &[SAVE, CASE, ALL, JOBS, INPUT]],
    takes_command: true,
    examples: &[
        "judge test - a.cpp --save tests/a",
        "judge test a.cpp",
        "judge test hdu2514 mine.cpp",
        "judge test lanqiao -- node mine.js",
        "judge test big.in mine.cpp",
        "judge test ./cases mine.cpp --tolerance 1e-6 --flags \"-std=c++20 -DLOCAL\"",
        "judge test ./cases Main.java --checker check.py --case 3",
    ],
};

enum Work {
    All(Box<dyn Cases>),
    One(Case),
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let is_file_alone = options::is_file_alone(args);
    let operand = options::first_operand(args, "PROBLEM")?;
    let built_in = problems::find(operand);
    let problem = built_in.map_or(&ANY_PROBLEM, |row| &row.problem);
    let args = &source_options::merge_and_report(args, built_in.is_some(), false)?;
    let mut request = options::request(args, problem)?;
    let rules = args.words_from_source(HARMLESS_FLAGS);
    if !is_file_alone && !rules.is_empty() {
        request.caveats.push(Caveat::RulesFromSource(rules));
    }
    let schedule = schedule(args)?;
    let is_one_input =
        operand == "-" || (built_in.is_none() && !is_file_alone && Path::new(operand).is_file());
    if args.has(SAVE) && (!is_one_input || args.has(CASE)) {
        return args.misuse("--save keeps a pasted input or one input file, as in: judge test - a.cpp --save tests/a");
    }
    let named_output = request.files.as_ref().map(|files| files.output.as_str());
    let own_output = OwnOutput::of(request.file(), named_output)?;
    let work = if is_file_alone && !args.has(INPUT) {
        own_cases(&request, &own_output)?
    } else {
        work(args, built_in, operand.as_ref(), &own_output)?
    };
    let work = match (work, args.value(CASE)) {
        (Work::All(all), Some(name)) => Work::One(cases::find(&*all, Path::new(name))?),
        (Work::One(_), Some(_)) => return args.misuse("--case has no use with a single input"),
        (work, None) => work,
    };
    let verdict = request.run(problem, |programs| match work {
        Work::One(case) => one_case::run(programs, problem, case),
        Work::All(cases) => suite::run(programs, problem, &*cases, schedule),
    })?;
    Ok(options::exit_code(verdict))
}

fn schedule(args: &Args) -> Result<Schedule> {
    // A COMMAND runs in the user's folder, where two runs could spoil each other's files.
    let usual_jobs = if args.command.is_some() { 1 } else { Schedule::for_a_source().jobs };
    Ok(Schedule { jobs: args.number(JOBS, 1..=64)?.unwrap_or(usual_jobs), runs_all: args.has(ALL) })
}

fn work(
    args: &Args,
    built_in: Option<&BuiltIn>,
    operand: &Path,
    own_output: &OwnOutput,
) -> Result<Work> {
    if let Some(row) = built_in {
        options::refuse_reference(args, row.name)?;
    }
    if let Some(file) = args.value(INPUT) {
        let Some(read) = built_in.and_then(|row| row.cases_from_input) else {
            let able = problems::names(|row| row.cases_from_input.is_some()).join(" or ");
            return args.misuse(&format!("--input works only with {able}"));
        };
        return read(Path::new(file)).map(Work::All);
    }
    match built_in {
        Some(row) => Ok(Work::All(Box::new((row.cases)()))),
        None if operand == Path::new("-") => {
            pasted::read(options::folder_to_save_in(args, SAVE)?.as_deref()).map(Work::One)
        }
        None if operand.is_dir() => folder(args, operand, own_output),
        None if is_source(operand) => args
            .misuse(&format!("'{}' is a source file, but PROBLEM comes first", operand.display())),
        None if operand.exists() => {
            let (case, notes) = single::from_file(operand, own_output)?;
            notes.iter().for_each(note);
            if let Some(folder) = options::folder_to_save_in(args, SAVE)? {
                let (saved, is_new) = save::in_folder(&folder, "sample", &case)?;
                say(saved_as(&saved, is_new))?;
            }
            Ok(Work::One(case))
        }
        None => {
            let names = problems::names(|_| true).join(", ");
            fail(format!(
                "'{}' is not {names} or a folder of cases, and no file has that name",
                operand.display()
            ))
        }
    }
}

fn folder(args: &Args, path: &Path, own_output: &OwnOutput) -> Result<Work> {
    let needs_no_answers = args.has(REFERENCE) || args.has(CASE);
    let unanswered = if needs_no_answers { Unanswered::Kept } else { Unanswered::Refused };
    let folder = Folder::open(path, unanswered, own_output)?;
    folder.notes().iter().for_each(note);
    Ok(Work::All(Box::new(folder)))
}

fn own_cases(request: &Request, own_output: &OwnOutput) -> Result<Work> {
    let file = request.file();
    file.metadata().at(file.display())?;
    let mut cases = own::find(file, own_output)?;
    cases.notes().iter().for_each(note);
    if let Some(files) = &request.files {
        // The user's own run has left this input, and it may be no more than a trial.
        cases.leave_out_unanswered(files.input.as_ref());
    }
    if cases.count() == 0 {
        return no_cases_error(file, &cases.left_out);
    }
    let places = first_few(cases.places().iter().map(|place| escape_path(place)));
    let left_out = first_few(cases.left_out.iter().map(escape)).join(", ");
    let left_out = if left_out.is_empty() { left_out } else { format!(" (not {left_out})") };
    say(format!("cases from {}{left_out}", places.join(", ")))?;
    Ok(Work::All(Box::new(cases)))
}

fn no_cases_error(file: &Path, left_out: &[String]) -> Result<Work> {
    let mut message = format!(
        "{} has no cases. To add one, run this and paste a sample:\n  judge test - {} --save {}\n\
         Cases may also lie beside it, or in a folder named {}.\n\
         For a built-in problem, name it first: judge test {} {1}",
        file.display(),
        as_typed(file),
        as_typed(own::folder_to_save_in(file)),
        own::USUAL_FOLDERS.join(", "),
        problems::BUILT_IN[0].name,
    );
    if !left_out.is_empty() {
        let names = first_few(left_out).join(", ");
        message += &format!("\nThese cases may belong to another problem: {names}");
    }
    fail(message)
}
