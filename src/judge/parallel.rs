//! Does several pieces of work at once.

use crate::error::{Context, Result};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};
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

/// Does two different things at once. If both fail, the first one's error counts.
pub fn both<A, B: Send>(
    first: impl FnOnce() -> Result<A>,
    second: impl FnOnce() -> Result<B> + Send,
) -> Result<(A, B)> {
    thread::scope(|scope| {
        let thread =
            thread::Builder::new().spawn_scoped(scope, second).at("cannot start a thread")?;
        Ok((first()?, thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?))
    })
}

/// So many results may wait for an earlier one before the workers pause.
const MOST_WAITING: usize = 32;

/// Work on numbered items, whose results are handed on in order.
pub trait OrderedWork: Sync {
    type Worker: Send;
    type Output: Send;

    fn run(&self, worker: &mut Self::Worker, index: usize) -> Self::Output;

    /// Says whether the other workers may have spoilt this result, so that it must be made alone.
    fn may_be_disturbed(&self, output: &Self::Output) -> bool;
}

struct Queue<Output, Take> {
    unclaimed: Range<usize>,
    next_to_take: usize,
    waiting: BTreeMap<usize, Output>,
    take: Take,
    /// No further item is claimed until all the workers have stopped.
    is_paused: bool,
    is_finished: bool,
}

/// Gives `take` what one worker would give it, until it breaks off. The workers run in rounds. A
/// round ends at a result that may be disturbed, and that item is then run again alone.
pub fn in_order<W: OrderedWork>(
    work: &W,
    workers: Vec<W::Worker>,
    items: Range<usize>,
    take: impl FnMut(usize, W::Output) -> ControlFlow<()> + Send,
) -> Result<()> {
    let workers: Vec<Mutex<W::Worker>> = workers.into_iter().map(Mutex::new).collect();
    let is_disturbed = |output: &W::Output| workers.len() > 1 && work.may_be_disturbed(output);
    let queue = Mutex::new(Queue {
        next_to_take: items.start,
        unclaimed: items,
        waiting: BTreeMap::new(),
        take,
        is_paused: false,
        is_finished: false,
    });
    loop {
        parallel_map(&workers, |worker| {
            while let Some(index) = claim(&queue) {
                let output = work.run(&mut lock(worker), index);
                let mut queue = lock(&queue);
                queue.is_paused |= is_disturbed(&output) || queue.waiting.len() >= MOST_WAITING;
                queue.waiting.insert(index, output);
                while let Some(output) = queue.pop_if(|output| !is_disturbed(output)) {
                    queue.hand_on(output);
                }
            }
        })?;
        let mut queue = lock(&queue);
        while let Some(mut output) = queue.pop_if(|_| true) {
            if is_disturbed(&output) {
                output = work.run(&mut lock(&workers[0]), queue.next_to_take);
            }
            queue.hand_on(output);
        }
        if queue.is_finished || queue.unclaimed.is_empty() {
            return Ok(());
        }
        queue.is_paused = false;
    }
}

fn claim<Output, Take>(queue: &Mutex<Queue<Output, Take>>) -> Option<usize> {
    let mut queue = lock(queue);
    if queue.is_paused || queue.is_finished { None } else { queue.unclaimed.next() }
}

impl<Output, Take: FnMut(usize, Output) -> ControlFlow<()>> Queue<Output, Take> {
    /// Takes out the result that is due next, if it is there and is wanted.
    fn pop_if(&mut self, is_wanted: impl Fn(&Output) -> bool) -> Option<Output> {
        self.waiting
            .get(&self.next_to_take)
            .filter(|output| !self.is_finished && is_wanted(output))?;
        self.waiting.remove(&self.next_to_take)
    }

    fn hand_on(&mut self, output: Output) {
        self.is_finished = (self.take)(self.next_to_take, output).is_break();
        self.next_to_take += 1;
    }
}

/// A panic in another thread ends the judge anyway, so a poisoned lock needs no handling.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
