//! Names the habits from Windows judges that the compiler at hand does not take.
//!
//! `docs/submitting.md` has the same table.

use super::context::HintContext;
use crate::judging::values::{Hint, Relevance};
use crate::runner::limits::Ending;
use crate::runner::run::Run;
use crate::terminal::escape;
use crate::toolchain::{CompileError, CompileSpec, first_compiled_line};

struct Habit {
    /// A line has the habit if it holds one of these.
    spellings: &'static [&'static str],
    symptom: Symptom,
    trouble: &'static str,
    portable_form: &'static str,
}

/// A habit is named only if this shows that it does harm here.
#[derive(PartialEq)]
enum Symptom {
    /// The compiler says that it does not know the name.
    Unknown,
    /// The source does not compile, and has no definition of its own for the habit's word.
    CompileErrorOffWindows,
    /// The C library takes the format for another one, with no error.
    FailureOffWindows,
    /// A shell does not know the command, or on Windows the command prints its prompt.
    Pauses,
    /// C++ refuses it, and in C the exit code is whatever was left in a register.
    BadMain,
}

const NOT_HERE: &str = "which this compiler does not have";

const HABITS: [Habit; 9] = [
    Habit {
        spellings: &["%I64d", "%I64u", "%I64x", "%I64X", "%I64i", "%I64o"],
        symptom: Symptom::FailureOffWindows,
        trouble: "which means a 64-bit number only on Windows",
        portable_form: "Write ll in place of I64, as in %lld",
    },
    Habit {
        spellings: &["__int64"],
        symptom: Symptom::CompileErrorOffWindows,
        trouble: NOT_HERE,
        portable_form: "Write long long",
    },
    Habit {
        spellings: &["gets("],
        symptom: Symptom::Unknown,
        trouble: "which was removed from C and C++",
        portable_form: "Write fgets(s, sizeof s, stdin), which keeps the newline",
    },
    Habit {
        spellings: &["itoa("],
        symptom: Symptom::Unknown,
        trouble: NOT_HERE,
        portable_form: "Write sprintf(s, \"%d\", n)",
    },
    Habit {
        spellings: &["strrev("],
        symptom: Symptom::Unknown,
        trouble: NOT_HERE,
        portable_form: "Write std::reverse(s, s + strlen(s)), or in C a loop",
    },
    Habit {
        spellings: &["conio.h"],
        symptom: Symptom::Unknown,
        trouble: NOT_HERE,
        portable_form: "Leave it out, and getch() with it",
    },
    Habit {
        spellings: &["windows.h", "Windows.h"],
        symptom: Symptom::Unknown,
        trouble: NOT_HERE,
        portable_form: "Leave it out",
    },
    Habit {
        spellings: &["system(\"pause\")", "system(\"PAUSE\")", "system(\"Pause\")"],
        symptom: Symptom::Pauses,
        trouble: "which only keeps a window open on Windows",
        portable_form: "Leave it out",
    },
    Habit {
        spellings: &["void main("],
        symptom: Symptom::BadMain,
        trouble: "but main must return an exit code",
        portable_form: "Write int main(), and end it with return 0",
    },
];

/// Compilers and linkers say one of these of a name that they do not know.
const UNKNOWN_WORDS: [&str; 6] = [
    "not declared",
    "undeclared",
    "undefined reference",
    "implicit declaration",
    "No such file",
    "file not found",
];

pub fn of_compile_error(CompileError { spec, message, .. }: &CompileError) -> Option<Hint> {
    // Lines with a bar quote the source.
    let said = || message.lines().filter(|line| !line.contains(" | "));
    hint(spec, |habit| match habit.symptom {
        Symptom::Unknown => said().any(|line| {
            // What follows a semicolon is only the compiler's guess at another name.
            let line = line.split(';').next().unwrap_or_default();
            habit.spellings.iter().any(|name| names(line, name.trim_end_matches('(')))
                && UNKNOWN_WORDS.iter().any(|words| line.contains(words))
        }),
        Symptom::CompileErrorOffWindows => !cfg!(windows) && !defines(spec, habit.spellings[0]),
        Symptom::BadMain => {
            said().any(|line| line.contains("main") && line.contains("must return"))
        }
        Symptom::FailureOffWindows => !cfg!(windows),
        Symptom::Pauses => false,
    })
}

pub fn of_failure(HintContext { attempt, failure, .. }: &HintContext) -> Option<Hint> {
    let run: &Run = &failure.outcome.run;
    let hint = hint(attempt.program.built()?.spec(), |habit| match habit.symptom {
        Symptom::FailureOffWindows => !cfg!(windows),
        Symptom::Pauses => cfg!(windows) || run.stderr.to_lowercase().contains("pause"),
        Symptom::BadMain => matches!(run.measured.ending, Ending::ExitCode(_)),
        Symptom::Unknown | Symptom::CompileErrorOffWindows => false,
    })?;
    // The program may well have another fault besides.
    Some(hint.with_relevance(Relevance::Incidental))
}

pub fn is_windows_header(header: &str) -> bool {
    HABITS.iter().any(|habit| habit.spellings.contains(&header))
}

/// Says whether the source prints numbers with a format that pads them and cuts them short here.
pub fn garbles_numbers(spec: &CompileSpec) -> bool {
    hint(spec, |habit| habit.symptom == Symptom::FailureOffWindows && !cfg!(windows)).is_some()
}

fn hint(spec: &CompileSpec, does_harm: impl Fn(&Habit) -> bool) -> Option<Hint> {
    let source = &spec.source;
    let in_words = |habit: &Habit| {
        let line_with = |spelling: &'static str| {
            Some((first_compiled_line(spec, |line| has(&line.code, spelling))?, spelling))
        };
        let (line, spelling) = habit.spellings.iter().copied().filter_map(line_with).min()?;
        let closing = if spelling.ends_with('(') { ")" } else { "" };
        let Habit { trouble, portable_form, .. } = habit;
        let file = escape(source.file_name());
        Some(format!("line {line} of {file} has {spelling}{closing}, {trouble}.\n{portable_form}."))
    };
    let habits = HABITS.iter().filter(|habit| source.has_preprocessor() && does_harm(habit));
    let found: Vec<String> = habits.filter_map(in_words).collect();
    (!found.is_empty()).then(|| Hint::labelled("Hint:", found.join("\nAlso, ")))
}

/// Spaces do not matter, and `fgets(` is not `gets(`.
fn has(line: &str, spelling: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    let line = words.join(" ").replace(" (", "(").replace("( ", "(").replace(" )", ")");
    if spelling.starts_with('%') { line.contains(spelling) } else { names(&line, spelling) }
}

/// Says whether `name` stands in the text, other than as a part of a longer name.
fn names(text: &str, name: &str) -> bool {
    let in_a_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    text.match_indices(name).any(|(at, _)| {
        let goes_on = name.ends_with(in_a_name) && text[at + name.len()..].starts_with(in_a_name);
        !text[..at].ends_with(in_a_name) && !goes_on
    })
}

fn defines(spec: &CompileSpec, word: &str) -> bool {
    let definitions = [format!("define {word}"), format!("{word};"), format!("using {word}")];
    first_compiled_line(spec, |line| {
        definitions.iter().any(|definition| has(&line.code, definition))
    })
    .is_some()
}
