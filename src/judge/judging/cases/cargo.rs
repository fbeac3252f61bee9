//! Knows where a Rust source lies in a Cargo package, whose own folder usually holds the cases.

use std::path::{self, Path, PathBuf};

pub const BINARIES: &str = "src/bin";
pub const MAIN_BINARY: &str = "src/main.rs";

/// Gives the way from the package's folder to that of the source.
pub fn folder_in_package(source: &Path) -> &'static str {
    if path::absolute(source).is_ok_and(|source| source.ends_with(MAIN_BINARY)) {
        "src"
    } else {
        BINARIES
    }
}

/// The path is relative if the source's is.
pub fn package_folder(source: &Path) -> Option<PathBuf> {
    let (absolute, to_source) = (path::absolute(source).ok()?, folder_in_package(source));
    let mut folder = source.parent()?.to_owned();
    for _ in Path::new(to_source) {
        if folder.file_name().is_none() || !folder.pop() {
            folder.push("..");
        }
    }
    let is_in_place = absolute.parent()?.ends_with(to_source) && source.extension()? == "rs";
    (is_in_place && folder.join("Cargo.toml").is_file()).then_some(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tests run in this project's own package.
    #[test]
    fn only_a_binary_below_a_manifest_has_a_package() {
        let folder = |source: &str| package_folder(source.as_ref());
        assert_eq!(folder("src/bin/a.rs"), Some("".into()));
        assert_eq!(folder("./src/main.rs"), Some(".".into()));
        for source in ["src/a.rs", "src/bin/a.cpp", "docs/src/main.rs"] {
            assert_eq!(folder(source), None, "{source}");
        }
    }
}
