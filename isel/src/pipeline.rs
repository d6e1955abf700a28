//! Runs jobs on all cores, and uses their results in order while later ones are still being made.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// With less than this much to do beside the largest job, starting a thread takes longer than it saves.
const PARALLEL_FROM: usize = 16 << 10;

/// Gives `consume` the result of `produce` for each index of `sizes`, in order, until it fails.
pub fn in_order<T: Send, E>(
    sizes: &[usize],
    produce: impl Fn(usize) -> T + Sync,
    mut consume: impl FnMut(usize, T) -> Result<(), E>,
) -> Result<(), E> {
    let total: usize = sizes.iter().sum();
    let helpers = (total - sizes.iter().max().unwrap_or(&0)) / PARALLEL_FROM;
    let cores = other_cores(helpers.min(sizes.len().saturating_sub(1)));
    if cores.is_empty() {
        return (0..sizes.len()).try_for_each(|index| consume(index, produce(index)));
    }
    // A large job that started last would keep the other threads idle.
    let mut jobs: Vec<usize> = (0..sizes.len()).collect();
    jobs.sort_by_key(|&index| std::cmp::Reverse(sizes[index] * 16 * (cores.len() + 1) / total));
    let taken = AtomicUsize::new(0);
    let work = || jobs.get(taken.fetch_add(1, Ordering::Relaxed)).map(|&index| (index, produce(index)));
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for (&core, sender) in cores.iter().zip(std::iter::repeat_n(sender, cores.len())) {
            scope.spawn(move || {
                move_to(core);
                std::iter::from_fn(work).try_for_each(|done| sender.send(done).ok())
            });
            std::thread::yield_now();
        }
        let mut results: Vec<Option<T>> = sizes.iter().map(|_| None).collect();
        (0..sizes.len()).try_for_each(|index| {
            loop {
                if let Some(result) = results[index].take() {
                    return consume(index, result);
                }
                let done = receiver.try_recv().ok().or_else(work).or_else(|| receiver.recv().ok());
                let (finished, result) = done.expect("every job that is taken gives a result");
                results[finished] = Some(result);
            }
        })
    })
}

/// Up to `most` of the cores that this thread may use, starting after its own.
fn other_cores(most: usize) -> Vec<usize> {
    let (Ok(allowed), own) = (sched_getaffinity(None), sched_getcpu()) else { return Vec::new() };
    let mut cores: Vec<usize> =
        (own + 1..CpuSet::MAX_CPU).chain(0..own).filter(|&core| allowed.is_set(core)).take(most).collect();
    if cores.len() > 1 {
        // A container may have the time of fewer cores than it sees.
        cores.truncate(std::thread::available_parallelism().map_or(0, |count| count.get() - 1));
    }
    cores
}

/// Moves this thread to `core`, without tying it there. In a virtual machine Linux often starts a thread on its
/// parent's core, and leaves the two to share it for longer than a whole compilation takes.
fn move_to(core: usize) {
    let mut only = CpuSet::new();
    only.set(core);
    // If the kernel refuses, the thread runs where it is.
    _ = sched_getaffinity(None)
        .and_then(|allowed| sched_setaffinity(None, &only).and(sched_setaffinity(None, &allowed)));
}
