//! `judge solution`

use super::args::{Args, Flag, Spec};
use super::options::{self, BUILDING_FLAGS, FLAGS};
use super::source_options;
use crate::error::{Result, fail};
use crate::judging::advice_on_missing_files;
use crate::problems;
use crate::terminal::{grouped, note, say, write};
use crate::toolchain::{
    BuildRequest, OneFile, Refusal, Role, Source, USUAL_MOST_BYTES, bundle, is_source,
};
use std::path::Path;
use std::process::ExitCode;

const LANG: Flag = Flag::with_value("--lang", "LANGUAGE", "rust (the default), c or cpp");

pub const SPEC: Spec = Spec {
    name: "solution",
    summary: "Print our solution, or yours as one file, to paste into an online judge",
    usage: "(PROBLEM [--lang rust|c|cpp] | FILE [--include DIR])",
    details: "PROBLEM is {problems}. HDU and lanqiao.cn take no Rust, so use --lang c\n\
        there. The C text is valid C++ too, and is what --lang cpp gives.\n\
        FILE is your source. Your C or C++ headers, or Rust modules, are written into it,\n\
        and the result is printed only if it compiles alone.",
    flags: &[&[LANG], BUILDING_FLAGS],
    takes_command: false,
    examples: &[
        "judge solution hdu2514 --lang c | xclip -selection clipboard",
        "judge solution lanqiao",
        "judge solution a.cpp --include ~/ac-library > submit.cpp",
    ],
};

pub fn run(args: &Args) -> Result<ExitCode> {
    let [problem] = args.exactly(["PROBLEM or FILE"])?;
    if is_source(problem.as_ref()) {
        return print_as_one_file(args, problem.as_ref()).map(|()| ExitCode::SUCCESS);
    }
    if BUILDING_FLAGS.iter().any(|&flag| args.has(flag)) {
        return args.misuse("--include and --flags work only with a FILE");
    }
    let row = problems::named(problem)?;
    let text = match args.word(LANG).as_deref() {
        None | Some("rust") => row.rust_solution,
        Some("c" | "cpp" | "c++") => row.c_solution,
        Some(other) => {
            return args.misuse(&format!("--lang takes rust or c (or cpp), not '{other}'"));
        }
    };
    say(text.trim_end())?;
    if !args.has(LANG) {
        note("this is Rust; HDU and lanqiao.cn need --lang c");
    }
    Ok(ExitCode::SUCCESS)
}

fn print_as_one_file(args: &Args, file: &Path) -> Result<()> {
    let (source, name) = (Source::read(file)?, file.display());
    if args.has(LANG) {
        return args.misuse("--lang works only with a PROBLEM");
    }
    if source.text().trim().is_empty() {
        return fail(format!(
            "{name} is empty. If you sent the output to that same file with >, the shell emptied it \
             before the judge started.\nGet it back with undo in your editor, and send the output to another file."
        ));
    }
    let args = source_options::merge(args, file, |flag| BUILDING_FLAGS.contains(&flag))?;
    let role = Role::Attempt { class_may_match_file: true };
    let request = BuildRequest::new(source, role, args.words(FLAGS), options::includes(&args)?);
    if let Some(module) = request.source.imported_module(&request.includes) {
        return fail(needs_module(file, &module));
    }
    let one_file =
        bundle(&request)?.or_else(|refusal| fail(in_words(refusal, file, &request.source)))?;
    differences(&one_file, &request).iter().for_each(note);
    let text = one_file.text;
    write(&text)?;
    if text.len() > USUAL_MOST_BYTES {
        note(format!(
            "this is {} bytes, and many judges refuse a source of over 64 KiB",
            grouped(text.len() as u64)
        ));
    }
    Ok(())
}

fn differences(one_file: &OneFile, request: &BuildRequest) -> Vec<String> {
    let OneFile { standard, needs_online_judge, crates, dropped_flags, other_editions, .. } =
        one_file;
    let mut notes = Vec::from_iter(
        standard.map(|name| format!("this compiles as {name}, so choose that on the online judge")),
    );
    if !crates.is_empty() {
        notes.push(format!("the online judge must have these crates: {}", crates.join(", ")));
    }
    if *needs_online_judge {
        let lacking =
            if request.source.has_preprocessor() { "Kattis does" } else { "Kattis and Luogu do" };
        notes.push(format!(
            "this compiles only where ONLINE_JUDGE is defined, and {lacking} not define it"
        ));
    }
    let may_differ = "so this program may differ from the one that you tested";
    if !dropped_flags.is_empty() {
        notes.push(format!(
            "an online judge will not have {}, {may_differ}",
            dropped_flags.join(" ")
        ));
    }
    notes.extend(
        other_editions
            .iter()
            .map(|name| format!("your library {name} has another edition, {may_differ}")),
    );
    notes
}

fn in_words(refusal: Refusal, file: &Path, source: &Source) -> String {
    let remedy = "so nothing was printed. Copy the code that you need into your source";
    match refusal {
        Refusal::NeedsFile(needed) => needs_module(file, &needed),
        Refusal::Library { name, built_with } => {
            format!(
                "your library {name} is built with {built_with}, which one file cannot have, {remedy}"
            )
        }
        Refusal::Errors(error, libraries) if !libraries.is_empty() => format!(
            "with your library {} written in, the source does not compile, {remedy}.\n{}",
            libraries.join(", "),
            error.first_lines()
        ),
        Refusal::Errors(error, _) => {
            let advice = advice_on_missing_files(source, &error);
            match source.missed_neighbour(&error.message) {
                Some(module) if advice.is_empty() => needs_module(file, &module),
                _ => format!(
                    "{} does not compile as one file, so nothing was printed:\n{}{advice}",
                    file.display(),
                    error.first_lines()
                ),
            }
        }
    }
}

fn needs_module(file: &Path, module: &Path) -> String {
    let (name, module) = (file.display(), module.display());
    format!(
        "{name} needs your {module}, which an online judge will not have. The judge cannot write \
         that in, so copy its code into {name}"
    )
}
