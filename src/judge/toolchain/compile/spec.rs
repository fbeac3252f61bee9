//! One way to compile a source: all that decides what the compiler is told.

use super::compiler::Compiler;
use super::crates::Crates;
use crate::runner::limits::Limits;
use crate::toolchain::languages::language::Words;
use crate::toolchain::languages::messages::is_about_warnings;
use crate::toolchain::source::Source;
use std::env;
use std::path::PathBuf;

/// People install libraries here by hand. The compiler takes them for the system's own.
pub const LOCAL_HEADERS: &str = "/usr/local/include";

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Role {
    /// An attempt is compiled as on an online judge.
    Attempt { class_may_match_file: bool },
    /// A checker, generator or reference may use the files beside it.
    Helper,
    /// This helper is a generator whose random draws are recorded.
    RecordedHelper,
}

impl Role {
    pub fn is_helper(self) -> bool {
        !matches!(self, Role::Attempt { .. })
    }
}

#[derive(Clone)]
pub struct CompileSpec {
    pub source: Source,
    pub role: Role,
    /// These options ask for something other than a program, such as a check of the syntax.
    pub other_goal: Option<Words>,
    pub compiler: Compiler,
    pub standard: Option<String>,
    /// A sanitized build has the options of the language's sanitizers here.
    pub sanitizers: &'static [Words],
    /// These are the user's options, less any standard.
    pub flags: Vec<String>,
    /// These are the folders of `--include`, as absolute paths.
    pub includes: Vec<PathBuf>,
    pub crates: Option<Crates>,
    /// The source is compiled under this name.
    pub entry: String,
    pub limits: Limits,
    /// This is a probe or a file to paste. It gets no header precompiled.
    pub is_one_off: bool,
}

impl CompileSpec {
    /// Gives the same toolchain on a source that cannot be at fault.
    pub fn on_smallest(&self) -> CompileSpec {
        CompileSpec { is_one_off: true, ..self.on_text(self.source.language.smallest) }
    }

    /// Gives the same toolchain on a text of our own, with none of the user's libraries.
    pub fn on_text(&self, text: impl Into<Vec<u8>>) -> CompileSpec {
        CompileSpec {
            source: Source { text: text.into(), own_files: Vec::new(), ..self.source.clone() },
            role: Role::Attempt { class_may_match_file: false },
            includes: Vec::new(),
            crates: None,
            entry: self.source.language.entry.into(),
            ..self.clone()
        }
    }

    pub fn with_goal(&self, options: Words) -> CompileSpec {
        CompileSpec { other_goal: Some(options), ..self.clone() }
    }

    pub fn under(&self, standard: &str) -> CompileSpec {
        CompileSpec { standard: Some(standard.into()), ..self.clone() }
    }

    /// Lists the compiler's options, with their placeholders still in them.
    pub fn options(&self) -> Vec<&'static str> {
        let language = self.source.language;
        let mut words: Vec<&str> = [language.compile, self.sanitizers].concat().concat();
        words.extend((language.processor_options)(env::consts::ARCH, !self.sanitizers.is_empty()));
        if self.role == Role::RecordedHelper {
            words.extend(language.recorder.iter().flat_map(|recorder| recorder.compile));
        }
        let source = if self.role.is_helper() { language.as_helper } else { language.as_attempt };
        words.extend(match self.other_goal {
            None => [source, &language.make_program.concat()].concat(),
            Some(options) => [options, source].concat(),
        });
        if !self.flags.iter().any(|flag| is_about_warnings(flag)) {
            words.extend(language.without_warnings);
        }
        if !words.contains(&"{flags}") {
            words.push("{flags}");
        }
        words
    }

    /// Says where the compiler is called, if not in the build folder.
    pub fn working_folder(&self) -> Option<PathBuf> {
        if let Some(crates) = &self.crates {
            return Some(crates.folder.clone());
        } else if self.role.is_helper() {
            return Some(self.source.folder().into());
        }
        // The user's flags may hold paths, which must mean what they meant when typed.
        env::current_dir().ok().filter(|_| !self.flags.is_empty())
    }

    /// Lists where imports are looked for, apart from the system's folders.
    pub fn import_folders(&self) -> Vec<PathBuf> {
        let own = self.role.is_helper().then(|| self.source.folder().into());
        own.into_iter().chain(self.includes.iter().cloned()).collect()
    }
}
