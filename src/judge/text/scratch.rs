//! Private temporary folders, which end with their owner or when the judge is interrupted.

use crate::error::{Context, Result};
use crate::parallel::lock;
use std::env;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{self, Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};

/// Folders are made and removed under this lock, so that an interrupt misses none.
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn folders() -> MutexGuard<'static, Vec<PathBuf>> {
    lock(&FOLDERS)
}

/// Calls `make` on a new path in `parent`, and on another while the path is taken.
fn at_free_path<T>(parent: &Path, make: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    loop {
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        match make(&path::absolute(parent)?.join(format!("judge-{}-{number}", process::id()))) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            made => return made,
        }
    }
}

pub fn temp_dir() -> PathBuf {
    let folder = env::temp_dir();
    // MinGW and Java cannot read a path with Chinese in it, such as that of a user's own folders.
    // What a user makes in the system's folder is private too.
    let system =
        env::var_os("SystemRoot").filter(|_| cfg!(windows) && !folder.as_os_str().is_ascii());
    match system {
        Some(system) => Path::new(&system).join("Temp"),
        None if folder.as_os_str().is_empty() => "/tmp".into(),
        None => folder,
    }
}

/// A file that the attempt cannot find and nobody needs to remove.
#[cfg(not(windows))]
pub fn nameless_file() -> io::Result<File> {
    // The folder goes when this returns, and takes the name with it.
    let folder = Scratch::within(&temp_dir())?;
    File::create_new(folder.path().join("file"))
}

/// A file that Windows removes once it is closed, however the judge ends.
#[cfg(windows)]
pub fn nameless_file() -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_ATTRIBUTE_TEMPORARY: u32 = 0x100;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    options.custom_flags(FILE_FLAG_DELETE_ON_CLOSE).attributes(FILE_ATTRIBUTE_TEMPORARY);
    at_free_path(&temp_dir(), |path| options.open(path))
}

fn private_builder() -> DirBuilder {
    #[cfg_attr(not(unix), allow(unused_mut, reason = "there a folder inherits its rights"))]
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder
}

/// Makes the folder and any above it. If it is there already, it must be closed to other users.
pub fn make_private_folders(folder: &Path) -> io::Result<()> {
    private_builder().recursive(true).create(folder)?;
    #[cfg(unix)]
    if folder.metadata()?.permissions().mode() & 0o077 != 0 {
        // Only its owner may do this, so another user's folder is an error.
        fs::set_permissions(folder, PermissionsExt::from_mode(0o700))?;
    }
    Ok(())
}

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let parent = temp_dir();
        let trouble = || {
            format!(
                "cannot make a scratch folder in {} (TMPDIR, or TMP on Windows)",
                parent.display()
            )
        };
        Scratch::within(&parent).or_else(|error| Err(error).at(trouble()))
    }

    pub fn within(parent: &Path) -> io::Result<Scratch> {
        let builder = private_builder();
        let mut folders = folders();
        let folder = at_free_path(parent, |path| builder.create(path).map(|()| path.to_owned()))?;
        folders.push(folder.clone());
        Ok(Scratch(folder))
    }

    pub fn could_be_named(name: &str) -> bool {
        let numbers = name.strip_prefix("judge-").and_then(|numbers| numbers.split_once('-'));
        numbers.is_some_and(|(id, count)| id.parse::<u32>().is_ok() && count.parse::<u64>().is_ok())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut folders = folders();
        remove(&self.0);
        folders.retain(|folder| *folder != self.0);
    }
}

/// Cleans up after an interrupt. The lock is kept, so that no folder is made afterwards.
pub fn remove_all_for_good() {
    let folders = folders();
    folders.iter().for_each(|folder| remove(folder));
    std::mem::forget(folders);
}

fn remove(folder: &Path) {
    // On Windows a program's file stays locked for a moment after it has ended.
    for pause in [0, 10, 100, 500] {
        std::thread::sleep(std::time::Duration::from_millis(pause));
        match fs::remove_dir_all(folder) {
            Err(error) if error.kind() != ErrorKind::NotFound => unlock(folder),
            _ => return,
        }
    }
}

/// An attempt may leave things that even their owner cannot remove.
fn unlock(path: &Path) {
    let Some(entry) = path.symlink_metadata().ok().filter(|entry| !entry.is_symlink()) else {
        return;
    };
    let mut permissions = entry.permissions();
    #[cfg(unix)]
    if entry.is_dir() {
        permissions.set_mode(0o700);
    }
    #[cfg(not(unix))]
    #[allow(clippy::permissions_set_readonly_false, reason = "it is about to be removed")]
    permissions.set_readonly(false);
    let _ = fs::set_permissions(path, permissions);
    fs::read_dir(path).into_iter().flatten().flatten().for_each(|entry| unlock(&entry.path()));
}
