//! Knows the files beside a source that its own runs may have written. Taken for an answer, such a
//! file would accept any program.

use super::cargo::package_folder;
use crate::error::Result;
use crate::text::is_in_name;
use crate::toolchain::{Source, is_source};
use std::path::{Path, PathBuf};

/// A name of at most this many digits counts cases. A longer one may be that of a problem.
const MOST_CASE_DIGITS: usize = 3;

#[derive(Default)]
pub struct OwnOutput {
    /// The user runs the program in these folders: the source's, and that of its Cargo package.
    folders: Vec<PathBuf>,
    stem: String,
    /// These are the file names in the source's strings, and the output of `--files`.
    names: Vec<String>,
    /// The source could put a file's name together from these words. It has none unless one of its
    /// strings ends in `.out`.
    words: Vec<String>,
}

impl OwnOutput {
    pub fn of(file: &Path, named_output: Option<&str>) -> Result<OwnOutput> {
        // What is wrong with any other FILE is said when it is built.
        if !is_source(file) || !file.is_file() {
            return Ok(OwnOutput::default());
        }
        let source = Source::read(file)?;
        // Comments count too, since a `freopen` that is switched off now has left its file behind.
        let text = source.text();
        let last_parts = text.split(['"', '\'']).filter_map(|path| path.rsplit(['/', '\\']).next());
        let package = package_folder(file).map(|folder| Path::new(".").join(folder));
        let folders = package.into_iter().chain([source.folder().into()]);
        let has_extension = [".out\"", ".out'"].iter().any(|end| text.to_lowercase().contains(end));
        let words =
            text.split(|next| !is_in_name(next)).filter(|word| has_extension && !word.is_empty());
        Ok(OwnOutput {
            words: words.map(String::from).collect(),
            folders: folders.flat_map(|folder| folder.canonicalize()).collect(),
            stem: file.file_stem().unwrap_or_default().to_string_lossy().into(),
            names: last_parts.chain(named_output).map(String::from).collect(),
        })
    }

    /// Says whether the source names this file. The name may stand in two strings, as in `NAME ".out"`.
    pub fn is_named(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_named = |part: &str| self.names.iter().any(|name| name == part);
        let is_named_in_halves = name.rfind('.').is_some_and(|dot| {
            let (stem, extension) = name.split_at(dot);
            is_named(extension) && (stem == self.stem || is_named(stem))
        });
        (is_named(&name) || is_named_in_halves) && self.is_beside(file)
    }

    /// Says whether `./a > a.out`, or a name that a macro puts together, may have left this file.
    pub fn may_be(&self, file: &Path) -> bool {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let digits = stem.bytes().filter(u8::is_ascii_digit).count();
        let is_case_number = digits == stem.len() && digits <= MOST_CASE_DIGITS;
        let is_put_together = || {
            stem.split(|next| !is_in_name(next))
                .all(|part| self.words.iter().any(|word| word == part))
        };
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("out"))
            && (digits == 0
                || stem.eq_ignore_ascii_case(&self.stem)
                || (!is_case_number && is_put_together()))
            && self.is_beside(file)
    }

    fn is_beside(&self, file: &Path) -> bool {
        self.is_sources_folder(&Path::new(".").join(file).with_file_name(""))
    }

    /// Says whether the file lies in the source's folder, or anywhere below it.
    pub fn is_near(&self, file: &Path) -> bool {
        Path::new(".").join(file).ancestors().any(|folder| self.is_sources_folder(folder))
    }

    fn is_sources_folder(&self, folder: &Path) -> bool {
        folder.canonicalize().is_ok_and(|folder| self.folders.contains(&folder))
    }
}

pub fn why_no_answer(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let (start, end) = name.rsplit_once("out").unwrap_or((&name, ""));
    let remedy = if start == name {
        "move the case into a folder named tests".into()
    } else {
        format!("rename it to {start}ans{}", end.trim_start_matches("put"))
    };
    format!(
        "{} is not taken for an answer, since your program may have written it. \
         If it is the right answer, {remedy}",
        file.display()
    )
}
