//! Finds the generator, the reference and the checker that lie beside a source, by their names.

use crate::error::{Context, Result, fail};
use crate::judging::cases::cargo::package_folder;
use crate::toolchain::is_source;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Job {
    title: &'static str,
    /// A source for this job has one of these names, alone or joined to FILE's. The later lists count only
    /// where no name of an earlier one fits.
    words: &'static [&'static [&'static str]],
}

pub const GENERATOR: Job =
    Job { title: "generator", words: &[&["gen", "generator", "generate"], &["data", "rand"]] };
pub const REFERENCE: Job = Job {
    title: "reference",
    words: &[&["brute", "bf", "naive", "slow"], &["good", "correct", "std", "baoli"]],
};
pub const CHECKER: Job = Job { title: "checker", words: &[&["checker"], &["check", "chk", "spj"]] };

impl Job {
    pub fn find_beside(&self, file: &Path) -> Result<Option<PathBuf>> {
        let mut neighbours: Vec<PathBuf> = Vec::new();
        let package = package_folder(file);
        for folder in package.into_iter().chain([file.with_file_name("")]) {
            let listed = Path::new(".").join(&folder);
            for entry in fs::read_dir(&listed).at(listed.display())? {
                neighbours.push(folder.join(entry.at(listed.display())?.file_name()));
            }
        }
        neighbours.retain(|path| is_source(path) && path.is_file());
        neighbours.sort();
        match self.best_for(file, &neighbours)[..] {
            [first, second, ..] => fail(format!(
                "{} and {} could both be the {}. Rename one, or name them yourself:\n  \
                 judge stress GENERATOR {} --reference PROGRAM",
                first.display(),
                second.display(),
                self.title,
                file.display()
            )),
            ref at_most_one => Ok(at_most_one.first().map(PathBuf::from)),
        }
    }

    /// Those that are named after FILE win over the general names.
    fn best_for<'a>(&self, file: &Path, sources: &'a [PathBuf]) -> Vec<&'a PathBuf> {
        let joined_to = |name: &str, words: &[&str]| -> Vec<&PathBuf> {
            let fits = |source: &&PathBuf| {
                let is_joined = |word: &&str| {
                    [format!("{name}{word}"), format!("{word}{name}")].contains(&plain_name(source))
                };
                words.iter().any(is_joined) && source.file_name() != file.file_name()
            };
            sources.iter().filter(fits).collect()
        };
        let own_name = plain_name(file);
        let tries =
            self.words.iter().flat_map(|words| [joined_to(&own_name, words), joined_to("", words)]);
        tries.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    }
}

/// `A_Gen`, `a-gen` and `aGen` are one name.
fn plain_name(source: &Path) -> String {
    let stem = source.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.replace(['_', '-', '.', ' '], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn own_names_come_first_and_another_sources_are_never_taken() {
        for (job, sources, best) in [
            (GENERATOR, "a.cpp gen.py a_gen.cpp b_gen.cpp", "a_gen.cpp"),
            (GENERATOR, "a.cpp gen.py Gen-A.java", "Gen-A.java"),
            (GENERATOR, "a.cpp b_gen.cpp ab_gen.cpp Generator.java", "Generator.java"),
            (GENERATOR, "a.cpp b_gen.cpp general.cpp", ""),
            (GENERATOR, "a.cpp generate.py", "generate.py"),
            (REFERENCE, "a.cpp brute.py naive.cpp b_bf.cpp", "brute.py naive.cpp"),
            (GENERATOR, "a.cpp data.cpp", "data.cpp"),
            (GENERATOR, "a.cpp a_rand.cpp gen.py", "gen.py"),
            (REFERENCE, "a.cpp std.cpp a_baoli.cpp", "a_baoli.cpp"),
            (REFERENCE, "a.cpp good.cpp slow.py", "slow.py"),
            (REFERENCE, "brute.cpp gen.py", ""),
        ] {
            let sources: Vec<PathBuf> = sources.split(' ').map(PathBuf::from).collect();
            let found = job.best_for(&sources[0], &sources);
            let found: Vec<&str> = found.iter().flat_map(|path| path.to_str()).collect();
            assert_eq!(found.join(" "), best);
        }
    }
}
