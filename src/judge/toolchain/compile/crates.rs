//! The crates that cargo has built for a Rust source.

use std::path::PathBuf;

#[derive(Clone, Hash)]
pub struct Crates {
    /// rustc is called in this folder, as cargo was, since that may choose the toolchain.
    pub folder: PathBuf,
    pub used: Vec<Crate>,
    /// These options link them into the plain build, and into the sanitized one.
    pub options: [Vec<String>; 2],
    /// This changes whenever one of them is built again.
    pub digest: u64,
}

#[derive(Clone, Hash)]
pub struct Crate {
    /// The source calls it by this name.
    pub name: String,
    /// A library of the user's has its first file here.
    pub root: Option<PathBuf>,
    pub has_features: bool,
}

impl Crates {
    /// Lists the libraries of the user's, each with its first file.
    pub fn libraries(&self) -> impl Iterator<Item = (&Crate, &PathBuf)> {
        self.used.iter().filter_map(|used| Some((used, used.root.as_ref()?)))
    }
}
