//! The crates that cargo has built for a Rust source.

use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Clone, Hash)]
pub struct Crates {
    /// rustc is called in this folder, as cargo was, since that may choose the toolchain.
    pub folder: PathBuf,
    pub used: Vec<Crate>,
    /// These are the ids of the user's own packages among them, and among what they need.
    pub users_packages: BTreeSet<String>,
    /// These options link them into a program.
    pub options: Vec<String>,
    /// This changes whenever one of them is built again.
    pub digest: u64,
}

#[derive(Clone, Hash)]
pub struct Crate {
    /// The source calls it by this name.
    pub name: String,
    /// A library of the user's has its first file here.
    pub root: Option<PathBuf>,
    pub edition: String,
    pub has_features: bool,
    pub has_build_script: bool,
}

impl Crates {
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.used.iter().map(|used| used.name.clone())
    }

    /// Lists the libraries of the user's, each with its first file.
    pub fn libraries(&self) -> impl Iterator<Item = (&Crate, &PathBuf)> {
        self.used.iter().filter_map(|used| Some((used, used.root.as_ref()?)))
    }
}
