//! A compiler that the user has.

use crate::toolchain::languages::language::{Language, Words};
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;

/// These environment variables hold further folders of headers.
const FOLDER_VARIABLES: Words = &["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

#[derive(Clone)]
pub struct Compiler {
    /// This is the name by which the user knows the compiler.
    pub name: String,
    /// This environment variable chose the compiler, if any did.
    pub chosen_by: Option<&'static str>,
    /// These options came with that choice, as in `CXX="clang++ -stdlib=libc++"`.
    pub flags: Vec<String>,
    /// These variables name folders of headers. The compiler gets no others of their kind.
    pub folder_variables: Vec<(&'static str, Vec<PathBuf>)>,
    program: OsString,
    /// These words go before the options, as in `CXX="ccache g++"`.
    first_words: Vec<String>,
}

impl Compiler {
    /// Lists the compilers to try, the best first.
    pub fn candidates(language: &Language) -> Vec<Compiler> {
        let chosen = language.compiler_variable.and_then(|variable| {
            let value = env::var(variable).ok().filter(|value| !value.trim().is_empty())?;
            Some(Compiler { chosen_by: Some(variable), ..Compiler::from_words(&value) })
        });
        match chosen {
            Some(compiler) => vec![compiler],
            None => language.compilers.iter().map(|name| Compiler::named(name)).collect(),
        }
    }

    fn named(name: &str) -> Compiler {
        // It is called in other folders, where a relative path would mean something else.
        let is_path = Path::new(name).components().count() > 1;
        let absolute = path::absolute(name).ok().filter(|_| is_path);
        Compiler {
            name: name.into(),
            chosen_by: None,
            flags: Vec::new(),
            folder_variables: FOLDER_VARIABLES
                .iter()
                .filter_map(|&name| Some((name, folders_in(name)?)))
                .collect(),
            program: absolute.map_or(name.into(), PathBuf::into_os_string),
            first_words: Vec::new(),
        }
    }

    fn from_words(value: &str) -> Compiler {
        if Path::new(value).is_file() {
            return Compiler::named(value);
        }
        let mut words: Vec<String> = value.split_whitespace().map(String::from).collect();
        let options = words.iter().skip(1).position(|word| word.starts_with('-'));
        let flags = words.split_off(options.map_or(words.len(), |at| at + 1));
        let first_words = words[1..].to_vec();
        Compiler { name: words.join(" "), flags, first_words, ..Compiler::named(&words[0]) }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.first_words);
        for name in FOLDER_VARIABLES {
            command.env_remove(name);
        }
        for (name, folders) in &self.folder_variables {
            command.envs(env::join_paths(folders).map(|value| (name, value)));
        }
        command
    }

    pub fn file(&self) -> Option<PathBuf> {
        let mut with_suffix = self.program.clone();
        with_suffix.push(EXE_SUFFIX);
        let path = env::var_os("PATH")?;
        // Joined to a folder, an absolute path stays as it is.
        let in_folder = |folder: PathBuf| [folder.join(&with_suffix), folder.join(&self.program)];
        env::split_paths(&path).flat_map(in_folder).find(|file| file.is_file())
    }
}

/// The compiler is called in another folder, so relative entries are made absolute. An empty entry
/// means the current folder.
fn folders_in(variable: &str) -> Option<Vec<PathBuf>> {
    let value = env::var_os(variable).filter(|value| !value.is_empty())?;
    let here = env::current_dir().unwrap_or_default();
    Some(env::split_paths(&value).map(|folder| here.join(folder)).collect())
}
