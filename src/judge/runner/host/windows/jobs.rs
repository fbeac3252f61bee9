//! Job objects, which hold a program with all its children, and end them with the judge.

use super::exceptions::STATUS_CONTROL_C_EXIT;
use super::sys::{self, JobObject};
use crate::parallel::lock;
use crate::runner::host::last_words;
use crate::text::scratch;
use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// Jobs are listed and struck off under this lock. An interrupt takes it for good, so no thread can
/// give a verdict on an attempt that was killed.
static JOBS: Mutex<Vec<Arc<JobObject>>> = Mutex::new(Vec::new());

fn jobs() -> MutexGuard<'static, Vec<Arc<JobObject>>> {
    lock(&JOBS)
}

/// Call once, before anything is started.
pub fn prepare() -> io::Result<()> {
    sys::suppress_error_dialogs();
    // The judge's own job holds a child in the moment before that has one of its own. It is never
    // closed, which would end the judge. Where the judge may not join one, only that moment is lost.
    let own = JobObject::new()?;
    let _ = own.take_this_process();
    std::mem::forget(own);
    sys::on_console_event(shut_down)
}

fn shut_down() {
    // Under Wine, Ctrl-C can hang a start that holds the lock. The judge's own job then does this.
    let try_lock =
        |_| JOBS.try_lock().inspect_err(|_| thread::sleep(Duration::from_millis(1))).ok();
    let jobs = (0..2000).find_map(try_lock);
    jobs.iter().flat_map(|jobs| jobs.iter()).for_each(|job| end(job));
    scratch::remove_all_for_good();
    last_words::say();
    // Left to itself, Wine would end the judge with 0, which means AC.
    std::process::exit(STATUS_CONTROL_C_EXIT as i32)
}

/// Waits until the processes are gone, as they keep their files locked.
pub fn end(job: &JobObject) {
    job.terminate();
    for _ in 0..1000 {
        if job.process_ids().is_empty() {
            break;
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// Starts a command in a new job, lets `watch` follow it, then ends the whole job.
pub fn with_job<T>(
    command: &mut Command,
    watch: impl FnOnce(&mut Child, &JobObject) -> io::Result<T>,
) -> io::Result<T> {
    let job = Arc::new(JobObject::new()?);
    // Suspended, it can start no child outside the job. In a group of its own, it gets no Ctrl-C.
    command.creation_flags(sys::CREATE_SUSPENDED | sys::CREATE_NEW_PROCESS_GROUP);
    let mut list = jobs();
    let mut child = command.spawn()?;
    let joined = job.take(&child);
    list.push(job.clone());
    drop(list);

    let watched = joined.and_then(|()| sys::resume(&child)).and_then(|()| watch(&mut child, &job));

    let _ = child.kill(); // In case it never joined the job.
    end(&job);
    jobs().retain(|other| !Arc::ptr_eq(other, &job));
    watched
}
