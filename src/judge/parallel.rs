//! Does several pieces of work at once.

use crate::error::{Context, Result};
use std::{io, panic, thread};

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Each item gets a thread, and the first item gets this one. The results are in the items' order.
pub fn parallel_map<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>> {
    let Some((first, others)) = items.split_first() else { return Ok(Vec::new()) };
    thread::scope(|scope| {
        let work = &work;
        let start = |item| thread::Builder::new().spawn_scoped(scope, move || work(item));
        let threads: io::Result<Vec<_>> = others.iter().map(start).collect();
        let threads = threads.at("cannot start a thread")?;
        let mut results = vec![work(first)];
        for thread in threads {
            results.push(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        Ok(results)
    })
}
