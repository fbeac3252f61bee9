//! The files that went into a build, and whether a new build would read the same.

use crate::store::{digest_of_file, files_under};
use crate::toolchain::artifact::Artifact;
use crate::toolchain::spec::CompileSpec;
use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Where people install headers by hand.
const LOCAL_HEADERS: &str = "/usr/local/include";

/// The folders in which the compiler looks, apart from its own.
pub fn users_folders(spec: &CompileSpec) -> Vec<PathBuf> {
    let in_flags = spec.flags.iter().filter_map(|flag| flag.strip_prefix("-I")).map(PathBuf::from);
    let variables = spec
        .source
        .language
        .cache_policy
        .iter()
        .flat_map(|cache_policy| cache_policy.folder_variables);
    let in_variables = variables
        .filter_map(env::var_os)
        .flat_map(|list| env::split_paths(&list).collect::<Vec<_>>());
    let base = spec.working_folder().unwrap_or_default();
    let mut folders = spec.import_folders();
    folders.extend(in_flags.chain(in_variables).map(|folder| base.join(folder)));
    folders
}

/// The files that the compiler read, apart from those in the build folder.
pub fn of(artifact: &Artifact) -> Option<Vec<PathBuf>> {
    let mut inputs: Vec<PathBuf> = match &artifact.spec.source.language.class_rule {
        Some(class) => sources_of_classes(artifact, class.extension)?,
        None => prerequisites(&fs::read_to_string(artifact.list_of_inputs()).ok()?)?,
    };
    let base = artifact.spec.working_folder().unwrap_or(artifact.folder().into());
    inputs.iter_mut().for_each(|input| *input = base.join(&input));
    inputs.retain(|input| !input.starts_with(artifact.folder()));
    Some(inputs)
}

/// javac lists nothing, but each source that it read has left a class of the same name.
fn sources_of_classes(artifact: &Artifact, class_extension: &str) -> Option<Vec<PathBuf>> {
    let mut classes = files_under(artifact.folder()).ok()?;
    classes.retain(|file| file.extension().is_some_and(|extension| extension == class_extension));
    let extension = artifact.spec.source.language.extensions[0];
    let folders = artifact.spec.import_folders();
    let sources = folders.iter().flat_map(|folder| {
        classes.iter().map(move |class| folder.join(class).with_extension(extension))
    });
    Some(sources.filter(|source| source.is_file()).collect())
}

/// Of the first rule in a makefile.
fn prerequisites(makefile: &str) -> Option<Vec<PathBuf>> {
    // rustc notes in a comment each environment variable that the source reads.
    if makefile.contains("\n# env-dep") {
        return None;
    }
    let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = format!("{} ", joined.lines().next()?);
    let list = rule.split_once(": ")?.1.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    Some(list.split_ascii_whitespace().map(|file| file.replace('\0', " ").into()).collect())
}

pub fn changed_since(file: &Path, time: SystemTime) -> bool {
    !fs::metadata(file).and_then(|file| file.modified()).is_ok_and(|changed| changed <= time)
}

/// Changes when an input does, or when a new file would be found in place of one. `None` in doubt.
pub fn fingerprint(spec: &CompileSpec, inputs: &[PathBuf]) -> Option<u64> {
    let unforeseeable = spec.source.language.cache_policy.as_ref()?.unforeseeable;
    let users_folders = users_folders(spec);
    let mut searched: BTreeSet<PathBuf> = users_folders.iter().cloned().collect();
    let mut hasher = DefaultHasher::new();
    for input in inputs {
        digest_of_file(input).ok()?.hash(&mut hasher);
        if users_folders.iter().any(|folder| input.starts_with(folder)) {
            let text = String::from_utf8_lossy(&fs::read(input).ok()?).into_owned();
            if unforeseeable.iter().any(|words| text.contains(words)) {
                return None;
            }
            searched.insert(input.parent()?.into());
        }
    }
    searched.insert(LOCAL_HEADERS.into());
    for folder in &searched {
        rivals(spec, folder, inputs)?.hash(&mut hasher);
    }
    Some(hasher.finish())
}

/// The files in a folder that the compiler might take for one of the inputs.
fn rivals(spec: &CompileSpec, folder: &Path, inputs: &[PathBuf]) -> Option<BTreeSet<PathBuf>> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names: BTreeSet<OsString> = entries.map(|entry| entry.file_name()).collect();
    let with_extension = |extension: &'static str| {
        let paths = names.iter().map(PathBuf::from);
        paths.filter(move |path| path.extension().is_some_and(|own| own == extension))
    };
    // GCC takes a user's own precompiled header without listing it.
    if with_extension("gch").next().is_some() {
        return None;
    }
    let language = spec.source.language;
    if language.class_rule.is_some() {
        // Any of them may hide a class of the library.
        return Some(with_extension(language.extensions[0]).collect());
    }
    let mut rivals: BTreeSet<PathBuf> = BTreeSet::new();
    for input in inputs {
        // It may have been included by any end of its path.
        let mut parts = input.iter();
        while parts.next().is_some() {
            let end = parts.as_path();
            let is_listed = end.iter().next().is_some_and(|first| names.contains(first));
            if is_listed && folder.join(end).is_file() {
                rivals.insert(end.into());
            }
        }
    }
    Some(rivals)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_rule_with_odd_names() {
        let rule = "C:\\b\\main.exe: a.c my\\ lib/x\\#1.h \\\r\n C:\\y$$.h\nz.h:\n";
        assert_eq!(
            prerequisites(rule).unwrap(),
            ["a.c", "my lib/x#1.h", "C:\\y$.h"].map(PathBuf::from)
        );
        assert!(prerequisites("main:\n").unwrap().is_empty());
    }
}
