//! Hints for a program that counts on files which an online judge does not have.

use super::context::HintContext;
use super::habits;
use crate::judging::values::{Hint, Relevance, Verdict};
use crate::terminal::{as_typed, escape, escape_path};
use crate::toolchain::Source;
use std::env;
use std::path::Path;

pub fn missing_import(source: &Source, errors: &str) -> Option<Hint> {
    let (missing, file) =
        (escape_path(&source.missed_neighbour(errors)?), escape(source.file_name()));
    let text = format!(
        "{missing} lies beside {file}, but an online judge will not have it.\n\
         To use it here all the same, add --include {}",
        as_typed_here(source.folder())
    );
    Some(Hint::labelled("Hint:", text).with_relevance(Relevance::Conclusive))
}

pub fn missing_library(source: &Source, errors: &str) -> Option<Hint> {
    let name = source.missed_header(errors).filter(|name| !habits::is_windows_header(name))?;
    let header = escape(name);
    let advice = if source.is_c_with_cpp_header(name) {
        "is a header of C++. Rename the file so that it ends in .cpp.".into()
    } else if name.starts_with('.') || Path::new(name).has_root() {
        "was not found. Correct that path. It must be in quotes, and\n\
         a relative one starts from the folder of the file that includes it."
            .into()
    } else if let Some(root) = source.folder().ancestors().find(|root| root.join(name).is_file()) {
        format!(
            "was not found. To use the one near your source, add --include {}",
            as_typed_here(root)
        )
    } else {
        format!(
            "was not found. If it belongs to a library, add --include DIR,\nwhere DIR is the folder that holds {header}."
        )
    };
    Some(Hint::labelled("Hint:", format!("{header} {advice}")))
}

pub fn missing_crate(source: &Source, errors: &str) -> Option<Hint> {
    // With these words rustc offers a name that it has, so the source has a slip.
    let is_slip = |error: &&str| {
        ["similar name", "similar path", "consider importing"]
            .iter()
            .any(|words| error.contains(words))
    };
    let is_crate = |name: &&str| {
        let is_imported =
            ["use", "crate"].iter().any(|word| source.mentions(&format!("{word} {name}")));
        (is_imported || *name == "proconio" || *name == "rand")
            && !source.folder().join(name).with_extension("rs").exists()
    };
    let name = errors
        .split("\nerror")
        .filter(|error| !is_slip(error))
        .find_map(|error| source.missed_crates(error).find(is_crate))?;
    let text = format!(
        "this needs the crate {}, so it must lie in a Cargo package whose Cargo.toml lists that.",
        escape(name)
    );
    Some(Hint::labelled("Hint:", text))
}

fn as_typed_here(folder: &Path) -> String {
    let folder = folder.strip_prefix(env::current_dir().unwrap_or_default()).unwrap_or(folder);
    as_typed(if folder.as_os_str().is_empty() { ".".as_ref() } else { folder })
}

pub fn missing_import_at_run_time(
    HintContext { attempt, failure, .. }: &HintContext,
) -> Option<Hint> {
    let built =
        attempt.program.built().filter(|_| failure.outcome.verdict == Verdict::RuntimeError)?;
    missing_import(built.source(), &failure.outcome.run.stderr)
}
