//! Finds a source's own cases, for `judge test FILE`.

use super::cargo::{BINARIES, MAIN_BINARY, folder_in_package, package_folder};
use super::folder::{Folder, Unanswered};
use super::listing::{self, Entry};
use super::names::{Name, WordScope};
use super::own_output::OwnOutput;
use super::ownership::{Claim, Ownership, first_words};
use crate::error::Result;
use crate::toolchain::is_source;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Downloaders and people keep cases in folders of these names.
pub const USUAL_FOLDERS: [&str; 7] =
    ["tests", "test", "samples", "sample", "cases", "testcases", "data"];
/// These folders count only together.
const PAIRED_FOLDERS: [[&str; 2]; 2] = [["in", "out"], ["input", "output"]];

/// These are all the cases around a source, with the names that decide whose they are.
struct Around {
    found: Folder,
    root: PathBuf,
    file: String,
    /// The other sources have these paths, and these names.
    paths: Vec<PathBuf>,
    sources: Vec<String>,
}

/// The result may have no case at all.
pub fn find(source: &Path, own_output: &OwnOutput) -> Result<Folder> {
    let Around { mut found, file, sources, .. } = around(source, own_output)?;
    keep_own(&mut found, &file, &sources);
    found.validate(Unanswered::Kept)?;
    Ok(found)
}

/// Finds a folder in which a new case is the source's own, and takes none of its others away. A first
/// case in `sum2/`, for example, would end the sharing of the cases of `sum.cpp`.
pub fn folder_for_new_case(source: &Path, own_output: &OwnOutput) -> Result<Option<PathBuf>> {
    let Around { found, root, file, paths, sources } = around(source, own_output)?;
    let cases = found.case_names();
    let ownership = Ownership::new(&file, &sources, &cases);
    let own: Vec<&String> =
        cases.iter().filter(|case| ownership.claim(case) == Claim::Runs).collect();
    let is_paired = |folder: &&Path| {
        folder
            .iter()
            .any(|part| PAIRED_FOLDERS.concat().iter().any(|name| part.eq_ignore_ascii_case(name)))
    };
    let in_use = own
        .iter()
        .filter_map(|case| Path::new(case).parent())
        .filter(|folder| *folder != Path::new("") && !is_paired(folder));
    let mut folders: Vec<PathBuf> = in_use.map(|folder| root.join(folder)).collect();
    folders.dedup();
    folders.insert(
        if ownership.has_named_cases() { 0 } else { folders.len() },
        folder_to_save_in(source),
    );
    folders.extend(
        paths
            .iter()
            .filter(|path| file.starts_with(&stem(path)))
            .map(|path| folder_to_save_in(&source.with_file_name(path))),
    );
    Ok(folders.into_iter().find(|folder| {
        let new_case =
            Name::of(&folder.strip_prefix(&root).unwrap_or(folder).join("01-stress.in")).shown();
        let after =
            Ownership::new(&file, &sources, &[cases.clone(), vec![new_case.clone()]].concat());
        own.iter().copied().chain([&new_case]).all(|case| after.claim(case) == Claim::Runs)
    }))
}

fn around(source: &Path, own_output: &OwnOutput) -> Result<Around> {
    let beside = source.parent().unwrap_or(source);
    let package = package_folder(source);
    let (root, to_source) =
        package.as_ref().map_or((beside, ""), |folder| (folder, folder_in_package(source)));
    // In a package, the other files of `src` are only modules.
    let among = if package.is_some() { root.join(BINARIES) } else { Path::new(".").join(root) };
    let mut names = listing::sorted_names(&among).unwrap_or_default();
    names.extend(Some(root.join(MAIN_BINARY)).filter(|main| package.is_some() && main.exists()));
    names.retain(|name| is_source(name));
    let sources: Vec<String> = names.iter().map(|name| stem(name)).collect();
    let file = stem(source);

    let mut entries = entries_around(root, Path::new(to_source), &file, &sources)?;
    if package.is_some() {
        entries.extend(entries_around(root, Path::new(""), &file, &sources)?);
    }
    let found = Folder::paired(root, entries, Unanswered::Kept, own_output);
    Ok(Around { found, root: root.into(), file, paths: names, sources })
}

/// Lists what may belong to a case, directly in the folder `within` and in some of its subfolders.
fn entries_around(
    root: &Path,
    within: &Path,
    file: &str,
    sources: &[String],
) -> Result<Vec<Entry>> {
    let here = root.join(within);
    let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) =
        listing::sorted_names(&Path::new(".").join(&here))?
            .into_iter()
            .partition(|name| here.join(name).is_dir());
    let under =
        |folder: &Path, entry: Entry| Entry { path: folder.join(&entry.path).into(), ..entry };
    let mut entries = inputs_and_answers(&here, files);
    for folder in &folders {
        let name = folder.to_string_lossy().to_lowercase();
        let listed = if is_named_after(&name, file) || is_usual(&name, &folders) {
            listing::files(&here.join(folder))?
        } else if sources.iter().any(|source| is_named_after(&name, source)) {
            // Trouble in another source's folder must not stop this run.
            listing::files(&here.join(folder)).unwrap_or_default()
        } else {
            continue;
        };
        entries.extend(listed.into_iter().map(|entry| under(folder, entry)));
    }
    Ok(entries.into_iter().map(|entry| under(within, entry)).collect())
}

fn keep_own(found: &mut Folder, file: &str, sources: &[String]) {
    let cases = found.case_names();
    let ownership = Ownership::new(file, sources, &cases);
    found.retain(|name| ownership.claim(name) == Claim::Runs);
    let is_anothers_folder = |name: &&str| {
        !USUAL_FOLDERS.contains(&&*name.to_lowercase())
            && sources
                .iter()
                .any(|source| source != file && is_named_after(&name.to_lowercase(), source))
    };
    for case in cases.into_iter().filter(|case| ownership.claim(case) != Claim::Runs) {
        let mut folders = case.match_indices('/').map(|(end, _)| &case[..end]);
        let anothers =
            folders.find(|path| path.rsplit('/').next().filter(is_anothers_folder).is_some());
        // In a contest it goes without saying that another problem's folder is not used.
        match anothers {
            Some(folder) => found.left_out.push(format!("{folder}/")),
            None => {
                found.left_out.push(case.clone());
                found.unused_cases.push(case);
            }
        }
    }
    found.left_out.dedup();
}

fn is_named_after(folder: &str, source: &str) -> bool {
    folder == source || first_words(source).any(|word| word == folder)
}

/// Beside a source lie all kinds of files, and those that can be in no case are not worth a word.
fn inputs_and_answers(root: &Path, mut files: Vec<PathBuf>) -> Vec<Entry> {
    let inputs = files.iter().map(|file| Name::of(file)).filter(Name::may_be_input);
    let wanted: BTreeSet<Name> =
        inputs.flat_map(|name| [name.answers(WordScope::AllWords), vec![name]].concat()).collect();
    files.retain(|file| wanted.contains(&Name::of(file)) && root.join(file).is_file());
    files.iter().map(|file| Entry::plain(file)).collect()
}

fn is_usual(name: &str, folders: &[PathBuf]) -> bool {
    let is_there =
        |name: &&str| folders.iter().any(|folder| folder.as_os_str().eq_ignore_ascii_case(name));
    USUAL_FOLDERS.contains(&name)
        || PAIRED_FOLDERS.iter().any(|pair| pair.contains(&name) && pair.iter().all(is_there))
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Finds a folder in which `--save` would make a case of this source. A folder `a` beside `a.cpp` is used
/// only if it is there already, since a new one would make `g++ a.cpp -o a` fail.
pub fn folder_to_save_in(source: &Path) -> PathBuf {
    let name = source.file_stem().unwrap_or_default();
    if let Some(package) = package_folder(source) {
        return package.join(USUAL_FOLDERS[0]).join(name);
    }
    let beside = Some(source.with_file_name(name)).filter(|folder| folder.is_dir());
    let within = USUAL_FOLDERS.map(|folder| source.with_file_name(folder).join(name));
    let is_free = |path: &&PathBuf| {
        !path.ancestors().any(Path::is_file) && path.parent() != Some(&source.with_file_name(name))
    };
    beside.unwrap_or_else(|| within.iter().find(is_free).unwrap_or(&within[0]).clone())
}
