//! A build folder, and what the compiler said as it filled it.

use super::spec::CompileSpec;
use crate::error::{Context, Result};
use crate::text::scratch::Scratch;
use crate::text::spool::Spool;
use crate::toolchain::languages::location::Location;
use crate::toolchain::languages::messages::{self, Warning};
use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The compiler calls the first lines of a source by this name, when they are precompiled.
pub const OPENING_NAME: &str = "<opening>";

pub struct Artifact {
    pub spec: CompileSpec,
    folder: Scratch,
    /// A kept program still names the folder in which it was compiled in its messages.
    pub made_in: PathBuf,
    pub stdout: Spool,
    pub stderr: String,
    pub warnings: Vec<Warning>,
    /// The compiler read these files outside the build folder. `None` means that they are not
    /// known.
    pub inputs: Option<Vec<PathBuf>>,
    /// A build that came from the cache has no time.
    pub took: Option<Duration>,
    /// Two kept builds have the same identity only if all that went into them is the same.
    pub identity: Option<u64>,
}

impl Artifact {
    pub fn empty(spec: &CompileSpec) -> Result<Artifact> {
        let folder = Scratch::new()?;
        Ok(Artifact {
            spec: spec.clone(),
            made_in: folder.path().into(),
            folder,
            stdout: Spool::default(),
            stderr: String::new(),
            warnings: Vec::new(),
            inputs: None,
            took: None,
            identity: None,
        })
    }

    /// Writes what the compiler is to read.
    pub fn write_files(&self) -> Result<()> {
        let source = &self.spec.source;
        let supplied =
            source.language.supplied.iter().map(|(name, text)| (Path::new(name), text.as_bytes()));
        let own_files = source.own_files.iter().map(|file| (&*file.copy, &*file.text));
        for (name, text) in supplied.chain(own_files) {
            let path = self.folder().join(name);
            let written =
                fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, text));
            written.at(path.display())?;
        }
        fs::write(self.source_copy(), &source.text).at(self.source_copy().display())
    }

    pub fn printed(&self) -> String {
        String::from_utf8_lossy(self.stdout.head()).trim_end().replace("\r\n", "\n")
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn file(&self, extension: &str) -> PathBuf {
        self.folder().join(&self.spec.entry).with_extension(extension)
    }

    /// Lists the files that the compiler says it read, apart from those in the build folder.
    pub fn listed_inputs(&self) -> Option<Vec<PathBuf>> {
        if self.spec.source.language.class_rule.is_some() {
            // javac lists nothing, so its inputs are known only where it has nowhere to look.
            return self.spec.import_folders().is_empty().then(Vec::new);
        }
        let listed = messages::prerequisites(&fs::read_to_string(self.file("d")).ok()?)?;
        let base = self.spec.working_folder().unwrap_or(self.folder().into());
        let paths = listed.into_iter().map(|input| base.join(input));
        Some(paths.filter(|path| !path.starts_with(self.folder())).collect())
    }

    pub fn source_copy(&self) -> PathBuf {
        self.file(self.spec.source.language.extensions[0])
    }

    /// Gives the name that the compiler and the runtime use for the source.
    pub fn our_name(&self) -> String {
        format!("{}.{}", self.spec.entry, self.spec.source.language.extensions[0])
    }

    /// Finds the line of the source, or of one of its own files, that a compiler or a runtime names here.
    pub fn location_in(&self, said: &str) -> Option<Location> {
        let own_files = self.spec.source.own_files.iter().map(|file| {
            (
                file.copy.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                Some(&file.name),
            )
        });
        let mut files = [(self.our_name(), None)].into_iter().chain(own_files);
        self.location_in_library(said).or_else(|| {
            files.find_map(|(copy, file)| {
                Some(Location { line: messages::line_in(said, &copy)?, file: file.cloned() })
            })
        })
    }

    /// A library that cargo built is named by its full path.
    fn location_in_library(&self, said: &str) -> Option<Location> {
        self.spec.crates.as_ref()?.libraries().find_map(|(_, root)| {
            let from_path = &said[said.find(root.parent()?.to_str()?)?..];
            let file = &from_path[..from_path.find(".rs:")? + ".rs".len()];
            Some(Location { line: messages::line_in(from_path, file)?, file: Some(file.into()) })
        })
    }

    pub fn in_users_terms(&self, text: &str) -> String {
        let (ours, theirs) = (self.our_name(), self.spec.source.file_name());
        let mut text = text.replace(&self.made_in.join("").display().to_string(), "");
        for file in &self.spec.source.own_files {
            text = text.replace(&file.copy.display().to_string(), &file.name);
        }
        text.replace(&format!("{OPENING_NAME}:"), &format!("{theirs}:"))
            .replace(&format!("{ours}:"), &format!("{theirs}:"))
            .replace(&format!("File \"{ours}\""), &format!("File \"{theirs}\""))
    }

    /// Fills in the placeholders of one of the language's command lines.
    pub fn expand(&self, words: &[&str], memory_limit: u64) -> Vec<OsString> {
        let CompileSpec { source, entry, flags, includes, .. } = &self.spec;
        let all = |words: &[String]| words.iter().map(OsString::from).collect();
        let expand_one = |&word: &&str| match word {
            "{source}" => vec![self.source_copy().into()],
            "{program}" => vec![self.file(EXE_EXTENSION).into()],
            "{inputs}" => vec![self.file("d").into()],
            "{entry}" => vec![OsString::from(entry)],
            "{original}" => vec![source.path.clone().into()],
            "{flags}" => all(flags),
            "{includes}" => {
                includes.iter().flat_map(|folder| ["-I".into(), folder.into()]).collect()
            }
            "{import_path}" => vec![self.import_path()],
            "{printed}" => vec![self.printed().lines().next().unwrap_or_default().into()],
            "{runtime}" => all(&(source.language.runtime_options)(memory_limit)),
            "{dir}" => vec![self.folder().into()],
            _ => match word.strip_prefix("{dir}/") {
                Some(within) => vec![self.folder().join(within).into()],
                None => vec![word.into()],
            },
        };
        words.iter().flat_map(expand_one).collect()
    }

    /// The compiler is called in a helper's own folder, so that folder is `.` here.
    fn import_path(&self) -> OsString {
        let own = if self.spec.role.is_helper() { Path::new(".") } else { self.folder() };
        let folders = [own].into_iter().chain(self.spec.includes.iter().map(PathBuf::as_path));
        env::join_paths(folders).unwrap_or_else(|_| own.into())
    }
}
