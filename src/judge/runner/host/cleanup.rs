//! Process groups and scratch folders that end with their owner, or with the judge on a signal.

use super::signals;
use super::sys::{self, Pid, Reaped};
use crate::runner::limits::STACK_BYTES;
use std::fs::{self, DirBuilder, Permissions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{self, Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, thread};

/// Things are made and ended under this lock. The signal thread takes it for good, so nothing
/// is missed, and no other thread can go on to give a verdict on an attempt that it killed.
static LEFTOVERS: Mutex<Leftovers> =
    Mutex::new(Leftovers { watched: false, groups: vec![], folders: vec![], last_words: None });

struct Leftovers {
    watched: bool,
    groups: Vec<Pid>,
    folders: Vec<PathBuf>,
    last_words: Option<Box<dyn Fn() + Send>>,
}

fn leftovers() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The list, with a thread that will clear it on a terminating signal.
fn watched_leftovers() -> io::Result<MutexGuard<'static, Leftovers>> {
    let mut list = leftovers();
    if !list.watched {
        sys::prepare_for_children(STACK_BYTES);
        let mut caught = sys::catch(signals::terminating())?;
        thread::Builder::new().spawn(move || {
            let mut signal = [0];
            if caught.read_exact(&mut signal).is_ok() {
                shut_down(signal[0].into());
            }
        })?;
        list.watched = true;
    }
    Ok(list)
}

fn shut_down(signal: i32) -> ! {
    let list = leftovers();
    for &leader in &list.groups {
        let _ = end_group(leader);
    }
    list.folders.iter().for_each(|folder| remove(folder));
    signals::terminating().for_each(sys::release);
    if let Some(say) = &list.last_words {
        say();
    }
    sys::die_by(signal)
}

/// Runs `last_words` if a signal ends the judge, once all is cleaned up.
pub fn on_interrupt(last_words: impl Fn() + Send + 'static) {
    leftovers().last_words = Some(Box::new(last_words));
}

/// Kills before it reaps: an unreaped leader keeps the group's id from being reused.
fn end_group(leader: Pid) -> io::Result<Reaped> {
    sys::kill_group(leader);
    let mut total = sys::reap(leader)?;
    while let Ok(orphan) = sys::reap(-leader) {
        total.cpu += orphan.cpu;
        total.peak_bytes = total.peak_bytes.max(orphan.peak_bytes);
    }
    Ok(total)
}

/// Starts a command in a new process group, lets `watch` follow it, then ends the whole group.
pub fn with_group<T>(
    command: &mut Command,
    watch: impl FnOnce(Child) -> T,
) -> io::Result<(T, Reaped)> {
    let mut list = watched_leftovers()?;
    let child = command.process_group(0).spawn()?;
    let leader = child.id() as Pid;
    list.groups.push(leader);
    drop(list);

    let watched = watch(child);

    let mut list = leftovers();
    list.groups.retain(|&group| group != leader);
    Ok((watched, end_group(leader)?))
}

/// A private temporary folder.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let mut list = watched_leftovers()?;
        let parent = Some(env::temp_dir()).filter(|parent| parent != Path::new(""));
        let parent = path::absolute(parent.unwrap_or("/tmp".into()))?;
        let mut number = list.folders.len();
        loop {
            let folder = parent.join(format!("judge-{}-{number}", process::id()));
            match DirBuilder::new().mode(0o700).create(&folder) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(error),
                Ok(()) => {
                    list.folders.push(folder.clone());
                    return Ok(Scratch(folder));
                }
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut list = leftovers();
        remove(&self.0);
        list.folders.retain(|folder| *folder != self.0);
    }
}

fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        unlock(folder);
        let _ = fs::remove_dir_all(folder);
    }
}

/// An attempt may leave folders that even their owner cannot empty.
fn unlock(folder: &Path) {
    if folder.symlink_metadata().is_ok_and(|entry| entry.is_dir()) {
        let _ = fs::set_permissions(folder, Permissions::from_mode(0o700));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.for_each(|entry| unlock(&entry.path()));
    }
}
