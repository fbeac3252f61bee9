//! The headers and modules of the user's that belong to a source.

use std::path::PathBuf;

/// The compiler reads a copy of it in the build folder, and never the user's own folders.
#[derive(Clone, Hash)]
pub struct OwnFile {
    /// The report calls it by this name.
    pub name: String,
    /// The path is relative to the build folder.
    pub copy: PathBuf,
    pub text: Vec<u8>,
}

/// This is a source with its own files written in.
#[derive(Clone, Default)]
pub struct Pasted {
    pub parts: Vec<Part>,
}

#[derive(Clone)]
pub struct Part {
    /// The text comes from an own file, and not from the source itself.
    pub is_library: bool,
    pub text: Vec<u8>,
}

impl Pasted {
    pub fn of(text: &[u8]) -> Pasted {
        Pasted { parts: vec![Part { is_library: false, text: text.into() }] }
    }

    pub fn add(&mut self, is_library: bool, text: &[u8]) {
        match self.parts.last_mut().filter(|last| last.is_library == is_library) {
            Some(last) => last.text.extend(text),
            None => self.parts.push(Part { is_library, text: text.into() }),
        }
    }

    pub fn text(&self) -> Vec<u8> {
        self.parts.iter().flat_map(|part| part.text.iter().copied()).collect()
    }
}
