//! Finds out which files a program opens, by running it among files of the names that it may use.

use crate::judging::run::Attempt;
use crate::judging::values::Case;
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Run, Runner};
use crate::terminal::as_typed;
use crate::text::spool::Spool;
use crate::toolchain::Source;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

const INPUT_EXTENSIONS: [&str; 3] = ["in", "inp", "txt"];
const MOST_NAMES: usize = 100;
const LONGEST_NAME: usize = 40;
/// A program opens its files first, so it need not run to its end.
const TRIAL_TIME: Duration = Duration::from_millis(500);

pub struct OpenedFiles {
    pub input: Option<String>,
    output: Option<String>,
    /// With those files there, the program ends in another way.
    pub makes_a_difference: bool,
}

impl OpenedFiles {
    /// `run` is how the program did on `case` with no files.
    pub fn find(attempt: &Attempt, case: &Case, run: &Run) -> Option<OpenedFiles> {
        let names = likely_names(attempt.program.built()?.source(), case, run);
        let input: Spool = case.input.head().to_vec().into();
        let files: Vec<(&str, &Spool)> = names.iter().map(|name| (name.as_str(), &input)).collect();
        let limits = Limits::new(TRIAL_TIME, attempt.limits.memory);
        let job = Job { stdin: input.clone(), files: Some(&files), ..Job::new(limits) };
        let mut runner = Runner::new().ok()?;
        let trial = attempt.program.run(&mut runner, &job).ok()?;
        let is_changed = |name: &&String| {
            runner.left_file(name).ok().flatten().is_some_and(|text| text.head() != input.head())
        };
        let new = trial.new_files.first().map(|name| name.to_string_lossy().into_owned());
        Some(OpenedFiles {
            input: trial.read_files.first().cloned(),
            output: new.or_else(|| names.iter().find(is_changed).cloned()),
            makes_a_difference: !trial.is_late() && trial.measured.ending != run.measured.ending,
        })
    }

    /// Gives the value for `--files`, if both files are known.
    pub fn as_option(&self) -> Option<String> {
        let (input, output) = (self.input.as_ref()?, self.output.as_ref()?);
        let stem = input
            .strip_suffix(".in")
            .filter(|stem| !stem.contains('.') && *output == format!("{stem}.out"));
        Some(as_typed(stem.map_or(format!("{input},{output}"), String::from)))
    }
}

/// A name is either written out in a string, or put together from a stem that shows elsewhere.
fn likely_names(source: &Source, case: &Case, run: &Run) -> Vec<String> {
    let strings = source.strings();
    let strings = strings.iter().map(|text| text.trim_start_matches("./"));
    let known = [source.path.as_path()]
        .into_iter()
        .chain(case.path.as_deref())
        .chain(run.new_files.iter().map(Path::new));
    let stems = known.filter_map(|file| file.file_stem()?.to_str());
    let stems = stems.chain(strings.clone().filter(|text| !text.contains('.')));
    let joined =
        stems.flat_map(|stem| INPUT_EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
    let written = strings.filter(|text| text.contains('.')).map(String::from);
    // Some systems take names that differ only in capitals for one.
    let mut names: BTreeMap<String, String> = BTreeMap::new();
    for name in written.chain(joined).filter(|name| is_plain_name(name)).take(MOST_NAMES) {
        names.entry(name.to_lowercase()).or_insert(name);
    }
    names.into_values().collect()
}

fn is_plain_name(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.starts_with(char::is_alphanumeric)
        && name.ends_with(char::is_alphanumeric)
        && name.chars().all(|next| next.is_alphanumeric() || "._-".contains(next))
}
