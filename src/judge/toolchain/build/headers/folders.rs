//! Asks the compiler where it looks for headers, to tell a user's library from the compiler's own.

use crate::error::Result;
use crate::toolchain::compile::compile;
use crate::toolchain::compile::spec::{CompileSpec, LOCAL_HEADERS};
use crate::toolchain::source::lines::Header;
use std::path::{Path, PathBuf};

/// A header in any other subfolder of the system's was installed there as a library. Boost is one
/// too, but it is far too large to be written in, and some online judges have it.
const SYSTEM_SUBFOLDERS: &str =
    "bits ext debug parallel experimental tr1 tr2 backward sys arpa net netinet linux asm boost";

pub struct Folders {
    searched: Vec<PathBuf>,
    /// These are searched even without the user's options and variables.
    compilers_own: Vec<PathBuf>,
}

impl Folders {
    /// `bare` is the same toolchain as `spec`, as an online judge would call it.
    pub fn ask(spec: &CompileSpec, bare: &CompileSpec) -> Result<Folders> {
        let mut compilers_own = searched_by(bare)?;
        let local = Path::new(LOCAL_HEADERS).canonicalize().ok();
        compilers_own.retain(|folder| Some(folder) != local.as_ref());
        Ok(Folders { searched: searched_by(spec)?, compilers_own })
    }

    /// Finds the real path of a header that the file `includer` names.
    pub fn locate(&self, header: &Header, includer: &Path) -> Option<PathBuf> {
        let beside = includer.parent().filter(|_| header.is_quoted);
        let folders = beside.into_iter().chain(self.searched.iter().map(PathBuf::as_path));
        folders
            .map(|folder| folder.join(header.name))
            .find(|path| path.is_file())?
            .canonicalize()
            .ok()
    }

    /// The path must be a real one.
    pub fn is_users(&self, header: &Path) -> bool {
        let holding = self.searched.iter().filter(|folder| header.starts_with(folder));
        let Some(folder) = holding.max_by_key(|folder| folder.as_os_str().len()) else {
            return true;
        };
        let within = header.strip_prefix(folder).unwrap_or(header);
        let is_systems = self.compilers_own.contains(folder) || folder.join("stdio.h").exists();
        !within.starts_with("boost") && (!is_systems || is_in_a_librarys_subfolder(within))
    }
}

pub fn is_in_a_librarys_subfolder(header: &Path) -> bool {
    let first = header.parent().and_then(|subfolders| subfolders.iter().next());
    first.is_some_and(|first| !SYSTEM_SUBFOLDERS.split(' ').any(|known| first == known))
}

fn searched_by(spec: &CompileSpec) -> Result<Vec<PathBuf>> {
    let mut on_nothing = spec.with_goal(&["-E", "-v"]);
    on_nothing.source.text.clear();
    let said = compile(&on_nothing, &[])?.map(|artifact| artifact.stderr).unwrap_or_default();
    let list = said.lines().skip_while(|line| !line.ends_with("search starts here:"));
    let names = list
        .take_while(|line| !line.starts_with("End of"))
        .filter_map(|line| line.strip_prefix(' '));
    Ok(names.filter_map(|name| Path::new(name).canonicalize().ok()).collect())
}
