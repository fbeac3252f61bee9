//! A build folder, and what the compiler said as it filled it.

use super::messages::Warning;
use super::spec::CompileSpec;
use crate::error::{Context, Result};
use crate::text::scratch::Scratch;
use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub struct Artifact {
    pub spec: CompileSpec,
    folder: Scratch,
    pub begun: SystemTime,
    /// The folder in which it was compiled, which a kept program still names in its messages.
    pub made_in: PathBuf,
    pub printed: String,
    pub warnings: Vec<Warning>,
    /// The files that the compiler read outside the build folder, or `None` if that is not known.
    pub inputs: Option<Vec<PathBuf>>,
    /// `None` if it came from the cache.
    pub took: Option<Duration>,
}

impl Artifact {
    pub fn empty(spec: &CompileSpec) -> Result<Artifact> {
        let folder = Scratch::new()?;
        Ok(Artifact {
            spec: spec.clone(),
            begun: SystemTime::now(),
            made_in: folder.path().into(),
            folder,
            printed: String::new(),
            warnings: Vec::new(),
            inputs: None,
            took: None,
        })
    }

    /// Writes what the compiler is to read.
    pub fn write_files(&self) -> Result<()> {
        let source = &self.spec.source;
        for (name, text) in source.language.supplied {
            let path = self.folder().join(name);
            let written =
                fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, text));
            written.at(path.display())?;
        }
        fs::write(self.source_copy(), &source.text).at(self.source_copy().display())
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn file(&self, extension: &str) -> PathBuf {
        self.folder().join(&self.spec.entry).with_extension(extension)
    }

    /// Where the compiler lists the files that it read, as a rule for make.
    pub fn list_of_inputs(&self) -> PathBuf {
        self.file("d")
    }

    fn source_copy(&self) -> PathBuf {
        self.file(self.spec.source.language.extensions[0])
    }

    /// What the compiler and the runtime call the source.
    pub fn our_name(&self) -> String {
        let language = self.spec.source.language;
        match language.helper_alias.filter(|_| self.spec.role.is_helper()) {
            Some(alias) => alias.into(),
            None => format!("{}.{}", self.spec.entry, language.extensions[0]),
        }
    }

    pub fn in_users_terms(&self, text: &str) -> String {
        let (ours, theirs) = (self.our_name(), self.spec.source.file_name());
        text.replace(&self.made_in.join("").display().to_string(), "")
            .replace(&format!("{ours}:"), &format!("{theirs}:"))
            .replace(&format!("File \"{ours}\""), &format!("File \"{theirs}\""))
    }

    /// A command line of the language's, with its placeholders filled.
    pub fn expand(&self, words: &[&str], memory_limit: u64) -> Vec<OsString> {
        let CompileSpec { source, entry, flags, includes, .. } = &self.spec;
        let all = |words: &[String]| words.iter().map(OsString::from).collect();
        let expand_one = |&word: &&str| match word {
            "{source}" => vec![self.source_copy().into()],
            "{program}" => vec![self.file(EXE_EXTENSION).into()],
            "{inputs}" => vec![self.list_of_inputs().into()],
            "{entry}" => vec![OsString::from(entry)],
            "{original}" => vec![source.path.clone().into()],
            "{flags}" => all(flags),
            "{includes}" => {
                includes.iter().flat_map(|folder| ["-I".into(), folder.into()]).collect()
            }
            "{import_path}" => vec![self.import_path()],
            "{printed}" => vec![self.printed.lines().next().unwrap_or_default().into()],
            "{runtime}" => all(&(source.language.runtime_options)(memory_limit)),
            "{dir}" => vec![self.folder().into()],
            _ => match word.strip_prefix("{dir}/") {
                Some(within) => vec![self.folder().join(within).into()],
                None => vec![word.into()],
            },
        };
        words.iter().flat_map(expand_one).collect()
    }

    /// For the compiler, which is called in a helper's own folder.
    fn import_path(&self) -> OsString {
        let own = if self.spec.role.is_helper() { Path::new(".") } else { self.folder() };
        let folders = [own].into_iter().chain(self.spec.includes.iter().map(PathBuf::as_path));
        env::join_paths(folders).unwrap_or_else(|_| own.into())
    }
}
