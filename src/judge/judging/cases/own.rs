//! Finds a source's own cases, for `judge test FILE`.

use super::folder::{Folder, Unanswered};
use super::listing::{self, Entry};
use super::names::{Name, WordScope};
use crate::error::Result;
use crate::judging::case::Cases;
use crate::toolchain::source::is_source;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Downloaders and people keep one problem's cases in folders of these names.
pub const USUAL_FOLDERS: [&str; 4] = ["test", "tests", "samples", "cases"];

/// What lies directly beside the source.
struct Surroundings<'a> {
    root: &'a Path,
    /// The stems of all the sources are in lower case.
    own_stem: String,
    other_stems: Vec<String>,
    folders: Vec<PathBuf>,
    /// These are only the inputs, and the files that could be their answers.
    files: Vec<PathBuf>,
}

/// `named_files` are the input and the output of `--files`.
pub fn find(
    source: &Path,
    named_files: Option<[&str; 2]>,
    unanswered: Unanswered,
) -> Result<Option<Folder>> {
    let around = Surroundings::of(source, named_files)?;
    let is_own = |path: &Path| is_named_after(path, &around.own_stem);
    let is_others = |path: &Path| around.other_stems.iter().any(|stem| is_named_after(path, stem));
    // Beside `a.cpp` and `a2.cpp`, the file `a2.in` fits the longer name better.
    let fits_another_better = |path: &Path| {
        let mut longer =
            around.other_stems.iter().filter(|stem| stem.len() > around.own_stem.len());
        longer.any(|stem| is_named_after(path, stem))
    };

    let own_folders = around.folders.iter().filter(|folder| lower_case(folder) == around.own_stem);
    let mut entries = around.entries_in(own_folders)?;
    let own_files = around.files.iter().filter(|file| is_own(file));
    entries.extend(
        own_files.map(|file| Entry { is_stray: fits_another_better(file), ..Entry::plain(file) }),
    );
    let named = Folder::of_files(around.root, entries, unanswered)?;
    if named.count() > 0 {
        return Ok(Some(named));
    }

    let is_usual = |folder: &&PathBuf| USUAL_FOLDERS.contains(&lower_case(folder).as_str());
    let mut entries = around.entries_in(around.folders.iter().filter(is_usual))?;
    entries.retain(|entry| !is_others(entry.path.iter().nth(1).unwrap_or_default().as_ref()));
    entries
        .extend(around.files.iter().filter(|file| !is_others(file)).map(|file| Entry::plain(file)));
    let unnamed = Folder::of_files(around.root, entries, unanswered)?;
    Ok((unnamed.count() > 0).then_some(unnamed))
}

impl Surroundings<'_> {
    fn of<'a>(source: &'a Path, named_files: Option<[&str; 2]>) -> Result<Surroundings<'a>> {
        let root = source.parent().unwrap_or(source);
        let stem = |file: &Path| lower_case(file.file_stem().unwrap_or_default().as_ref());
        let (folders, mut files): (Vec<PathBuf>, Vec<PathBuf>) =
            listing::sorted_names(&Path::new(".").join(root))?
                .into_iter()
                .partition(|name| root.join(name).is_dir());
        let own_stem = stem(source);
        let stems = files.iter().filter(|file| is_source(file)).map(|file| stem(file));
        let other_stems = stems.filter(|other| *other != own_stem).collect();
        if let Some([input, output]) = named_files.map(|names| names.map(Path::new)) {
            // The user's own run has left these, and only a `.ans` shows that the input is a case.
            let has_answer = files.contains(&input.with_extension("ans"))
                && output != input.with_extension("ans");
            files.retain(|file| file != output && (file != input || has_answer));
        }
        let inputs = files.iter().map(|file| Name::of(file)).filter(Name::may_be_input);
        let wanted: BTreeSet<Name> = inputs
            .flat_map(|name| [name.answers(WordScope::AllWords), vec![name]].concat())
            .collect();
        files.retain(|file| wanted.contains(&Name::of(file)) && root.join(file).is_file());
        Ok(Surroundings { root, own_stem, other_stems, folders, files })
    }

    fn entries_in<'b>(&self, folders: impl Iterator<Item = &'b PathBuf>) -> Result<Vec<Entry>> {
        let mut entries: Vec<Entry> = Vec::new();
        for folder in folders {
            let within = |entry: Entry| Entry { path: folder.join(&entry.path).into(), ..entry };
            entries.extend(listing::files(&self.root.join(folder))?.into_iter().map(within));
        }
        Ok(entries)
    }
}

fn lower_case(name: &Path) -> String {
    name.to_string_lossy().to_lowercase()
}

/// The stem `a` begins `a1.in` and `a_1.in`, but not `ab1.in`. The stem `p1` does not begin `p10.in`.
fn is_named_after(name: &Path, stem: &str) -> bool {
    let continues_the_stem = |next: char| {
        next.is_alphabetic()
            || (next.is_ascii_digit() && stem.ends_with(|last: char| last.is_ascii_digit()))
    };
    lower_case(name).strip_prefix(stem).is_some_and(|rest| !rest.starts_with(continues_the_stem))
}
