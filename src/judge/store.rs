//! The judge's cache folder: entries of a few files each, of which the least recently used go.
//!
//! An entry appears whole, by renaming, and nothing is run or read in place. So other judges may
//! add and drop entries at any moment, and the user may delete the folder.

use crate::runner::host;
use crate::runner::limits::MIB;
use crate::text::scratch::{Scratch, make_private_folders};
use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{self, Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

/// The bounds hold for each kind of entry by itself, so that builds never push out failing inputs.
const MOST_BYTES: u64 = 1024 * MIB;
/// Every entry of a kind is looked at whenever one is added, so there must not be too many.
const MOST_ENTRIES: usize = 1000;
/// A smaller file is copied, since Windows cannot remove any link to a program that is running.
const LINKED_BYTES: u64 = 32 * MIB;
/// Holds the size and the digest of an entry's other files. Its time is that of the last use.
const CHECKSUM_FILE: &str = ".checksum";
const NUMBERS_FILE: &str = "numbers";
/// Backup programs skip a folder whose `CACHEDIR.TAG` begins with this line.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

#[derive(Clone, Copy)]
pub enum EntryKind {
    Build,
    /// An entry that only records that something happened, or a few numbers.
    Marker,
    FailingInput,
    /// Cargo works in such an entry, in place.
    Crates,
}

impl EntryKind {
    fn prefix(self) -> &'static str {
        match self {
            EntryKind::Build => "build-",
            EntryKind::Marker => "marker-",
            EntryKind::FailingInput => "input-",
            EntryKind::Crates => "crates-",
        }
    }

    /// Says whether this is the name of such an entry, or of a draft that a killed judge left.
    fn owns(self, name: &str) -> bool {
        let is_key =
            |key: &str| key.len() == 16 && key.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_draft = matches!(self, EntryKind::Build) && Scratch::could_be_named(name);
        is_draft || name.strip_prefix(self.prefix()).is_some_and(is_key)
    }
}

fn usual_place() -> Option<PathBuf> {
    let absolute =
        |name: &str| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let caches = if cfg!(windows) {
        absolute("LOCALAPPDATA")
    } else if cfg!(target_os = "macos") {
        absolute("HOME").map(|home| home.join("Library/Caches"))
    } else {
        absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")))
    };
    Some(caches?.join("judge"))
}

/// The entries lie one folder down, since the user's choice of folder may not be private.
fn folder() -> io::Result<&'static Path> {
    static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let chosen = env::var_os("JUDGE_CACHE").filter(|path| !path.is_empty());
        let place = path::absolute(chosen.map(PathBuf::from).or_else(usual_place)?).ok()?;
        let folder = place.join("kept");
        make_private_folders(&folder).ok()?;
        // A folder that holds other things of the user's must not be left out of backups.
        let mut neighbours = fs::read_dir(&place).ok()?.flatten().map(|entry| entry.file_name());
        let is_all_ours = neighbours.all(|name| name == "kept" || name == "CACHEDIR.TAG");
        let tag = if is_all_ours { &place } else { &folder }.join("CACHEDIR.TAG");
        let _ = File::create_new(tag).and_then(|mut tag| tag.write_all(CACHE_TAG.as_bytes()));
        Some(folder)
    });
    FOLDER.as_deref().ok_or(io::Error::other("the cache folder cannot be used"))
}

pub fn is_open() -> bool {
    folder().is_ok()
}

fn entry(kind: EntryKind, key: u64) -> io::Result<PathBuf> {
    Ok(folder()?.join(format!("{}{key:016x}", kind.prefix())))
}

pub fn key_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn has(kind: EntryKind, key: u64) -> bool {
    entry(kind, key).is_ok_and(|entry| entry.is_dir())
}

/// Records that something happened. Nothing depends on it but speed, so a failure is ignored.
pub fn mark(key: u64) {
    let _ = open_entry(EntryKind::Marker, key);
}

/// Records these numbers, in place of any that the key had. As for `mark`, a failure is ignored.
pub fn remember(key: u64, numbers: &BTreeSet<u64>) {
    let text: String = numbers.iter().map(|number| number.to_string() + "\n").collect();
    let _ = open_entry(EntryKind::Marker, key)
        .and_then(|entry| write_whole(&entry.join(NUMBERS_FILE), text.as_bytes()));
}

pub fn recall(key: u64) -> BTreeSet<u64> {
    let text = entry(EntryKind::Marker, key)
        .and_then(|entry| fs::read_to_string(entry.join(NUMBERS_FILE)));
    text.unwrap_or_default().lines().filter_map(|line| line.parse().ok()).collect()
}

/// Writes that many bytes as a trial, because std cannot ask how full a disk is.
pub fn has_room(bytes: u64) -> bool {
    let fill = || {
        let trial = Scratch::within(folder()?)?;
        let mut file =
            io::BufWriter::with_capacity(1 << 16, File::create(trial.path().join("room"))?);
        io::copy(&mut io::repeat(0).take(bytes), &mut file)
    };
    fill().is_ok()
}

/// Makes the files of `from` an entry.
pub fn put(kind: EntryKind, key: u64, from: &Path) -> io::Result<()> {
    let draft = Scratch::within(folder()?)?;
    copy_files(from, draft.path())?;
    fs::write(draft.path().join(CHECKSUM_FILE), checksum_of_folder(draft.path())?)?;
    let entry = entry(kind, key)?;
    let _ = fs::remove_dir_all(&entry);
    // Another judge may have been quicker, and its entry is as good.
    fs::rename(draft.path(), &entry)
        .or_else(|error| if entry.is_dir() { Ok(()) } else { Err(error) })?;
    make_room(kind, &entry)
}

/// Makes an entry for files that are used in place, or marks it as used.
pub fn open_entry(kind: EntryKind, key: u64) -> io::Result<PathBuf> {
    let entry = entry(kind, key)?;
    let is_new = !entry.is_dir();
    make_private_folders(&entry)?;
    fs::write(entry.join(CHECKSUM_FILE), "")?;
    if is_new {
        make_room(kind, &entry)?;
    }
    Ok(entry)
}

/// Writes a file so that another judge sees all of it or none.
pub fn write_whole(path: &Path, text: &[u8]) -> io::Result<()> {
    let draft = Scratch::within(&path.with_file_name(""))?;
    fs::write(draft.path().join("file"), text)?;
    fs::rename(draft.path().join("file"), path)
}

/// Copies an entry's files into the empty folder `to`, and fails unless they are undamaged.
pub fn take(kind: EntryKind, key: u64, to: &Path) -> io::Result<()> {
    let entry = entry(kind, key)?;
    copy_files(&entry, to)?;
    if fs::read_to_string(to.join(CHECKSUM_FILE))? != checksum_of_folder(to)? {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let _ = File::options()
        .write(true)
        .open(entry.join(CHECKSUM_FILE))
        .and_then(|file| file.set_modified(SystemTime::now()));
    Ok(())
}

/// The paths are sorted, and relative to `folder`.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = PathBuf::from(entry.file_name());
        if entry.file_type()?.is_dir() {
            files.extend(files_under(&entry.path())?.into_iter().map(|file| name.join(file)));
        } else if entry.file_type()?.is_file() {
            files.push(name);
        }
    }
    files.sort();
    Ok(files)
}

fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    for name in files_under(from)? {
        let (from, to) = (from.join(&name), to.join(&name));
        make_private_folders(&to.with_file_name(""))?;
        if from.metadata()?.len() < LINKED_BYTES || fs::hard_link(&from, &to).is_err() {
            host::copy_file(&from, &to)?;
        }
    }
    Ok(())
}

/// Gives the files' size, a space, and their digest.
fn checksum_of_folder(folder: &Path) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    let mut bytes: u64 = 0;
    for name in files_under(folder)?.into_iter().filter(|name| name != Path::new(CHECKSUM_FILE)) {
        let path = folder.join(&name);
        let file = path.metadata()?;
        bytes += file.len();
        (name, file.len(), checksum(&path)?).hash(&mut hasher);
        #[cfg(unix)]
        std::os::unix::fs::PermissionsExt::mode(&file.permissions()).hash(&mut hasher);
    }
    Ok(format!("{bytes} {}", hasher.finish()))
}

/// This sum is enough to notice damage, and is quick on the 100 MB of a precompiled header.
fn checksum(path: &Path) -> io::Result<u128> {
    const PIECE_BYTES: usize = 1 << 16;
    let mut file = File::open(path)?;
    let mut piece: Vec<u8> = Vec::with_capacity(PIECE_BYTES);
    let mut sum: u128 = 0;
    while Read::by_ref(&mut file).take(PIECE_BYTES as u64).read_to_end(&mut piece)? > 0 {
        piece.resize(piece.len().next_multiple_of(size_of::<u128>()), 0);
        let mut rest = &piece[..];
        while let Some((word, after)) = rest.split_first_chunk() {
            sum = sum.rotate_left(5).wrapping_add(u128::from_ne_bytes(*word));
            rest = after;
        }
        piece.clear();
    }
    Ok(sum)
}

pub fn digest_of_file(path: &Path) -> io::Result<u64> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = DefaultHasher::new();
    while let piece @ [_, ..] = reader.fill_buf()? {
        hasher.write(piece);
        let count = piece.len();
        reader.consume(count);
    }
    Ok(hasher.finish())
}

fn size_of_entry(entry: &Path) -> u64 {
    let recorded = || {
        fs::read_to_string(entry.join(CHECKSUM_FILE)).ok()?.split_once(' ')?.0.parse::<u32>().ok()
    };
    recorded().map(u64::from).unwrap_or_else(|| {
        let files = files_under(entry).unwrap_or_default();
        files.iter().flat_map(|file| entry.join(file).metadata()).map(|file| file.len()).sum()
    })
}

/// Drops the least recently used entries, other than `newest`, until the rest are within bounds.
fn make_room(kind: EntryKind, newest: &Path) -> io::Result<()> {
    let last_use =
        |entry: &Path| entry.join(CHECKSUM_FILE).metadata().or(entry.metadata())?.modified();
    let mut entries: Vec<(SystemTime, PathBuf)> = Vec::new();
    for entry in fs::read_dir(folder()?)?.flatten() {
        if entry.file_name().to_str().is_some_and(|name| kind.owns(name)) {
            entries.extend(last_use(&entry.path()).ok().map(|time| (time, entry.path())));
        }
    }
    entries.sort();
    let mut bytes: u64 = 0;
    for (newer, (_, entry)) in entries.iter().rev().enumerate() {
        bytes += size_of_entry(entry);
        if (bytes > MOST_BYTES || newer >= MOST_ENTRIES) && entry != newest {
            let _ = fs::remove_dir_all(entry);
        }
    }
    Ok(())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::parallel::parallel_map;
    use crate::runner::limits::Limits;
    use crate::runner::run::{Job, Runner};
    use std::process::Command;
    use std::time::Duration;

    #[test]
    fn a_copied_program_starts_while_other_threads_start_theirs() {
        let kept = Scratch::new().unwrap();
        fs::copy("/bin/true", kept.path().join("true")).unwrap();
        let job = Job::new(Limits::generous(Duration::from_secs(10)));
        let copy_and_run = |_: &()| {
            let mut runner = Runner::new().unwrap();
            for _ in 0..50 {
                let own = Scratch::new().unwrap();
                copy_files(kept.path(), own.path()).unwrap();
                let run = runner.run(&job, |_| Command::new(own.path().join("true"))).unwrap();
                assert!(run.unwrap().succeeded());
            }
        };
        parallel_map(&[(); 8], copy_and_run).unwrap();
    }
}
