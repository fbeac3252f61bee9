//! An attempt that is ready to run.

use super::host::Scratch;
use super::language::Language;
use super::limits::{Limits, MIB};
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// Java's heap may pass the memory limit by this much, for its young objects.
const HEAP_SLACK: u64 = 16 * MIB;

pub enum Program {
    Built {
        language: &'static Language,
        folder: Scratch,
        printed: String,
    },
    /// A program and its arguments, as the user typed them.
    Typed(OsString, Vec<OsString>),
}

impl Program {
    /// The problem's limits with this language's extra time and memory.
    pub fn stretch(&self, limits: Limits) -> Limits {
        let Program::Built { language, .. } = self else { return limits };
        Limits::new(limits.cpu * language.time_factor, limits.memory + language.allowance)
    }

    pub fn says_out_of_memory(&self, stderr: &[u8]) -> bool {
        let Program::Built { language, .. } = self else { return false };
        language.out_of_memory.is_some_and(|words| String::from_utf8_lossy(stderr).contains(words))
    }

    pub fn command(&self, limits: Limits, scratch: &Path) -> Command {
        let mut command;
        match self {
            Program::Typed(program, args) => {
                command = Command::new(program);
                command.args(args);
            }
            Program::Built { language, folder, printed } => {
                let heap = ((limits.memory + HEAP_SLACK) / MIB).to_string();
                let fill = |word: &&str| match word.strip_prefix("{dir}") {
                    Some(rest) => folder.path().join(rest.trim_start_matches('/')).into(),
                    None => {
                        OsString::from(word.replace("{heap}", &heap).replace("{printed}", printed))
                    }
                };
                command = Command::new(fill(&language.run[0]));
                command.args(language.run[1..].iter().map(fill));
                command.current_dir(scratch).env("TMPDIR", scratch).env("ONLINE_JUDGE", "1");
            }
        }
        // Printing a backtrace takes some 40 MB, which would turn a panic into MLE.
        command.env_remove("RUST_BACKTRACE");
        command
    }
}
