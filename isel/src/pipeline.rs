//! Runs jobs on all cores, and uses their results in order while later ones are still being made.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

/// With less than this much to do beside the largest job, starting a thread takes longer than it saves.
const PARALLEL_FROM: usize = 32 << 10;

/// Gives `consume` the result of `produce` for each index of `sizes`, in order, until it fails.
pub fn in_order<T: Send, E>(
    sizes: &[usize],
    produce: impl Fn(usize) -> T + Sync,
    mut consume: impl FnMut(usize, T) -> Result<(), E>,
) -> Result<(), E> {
    let total: usize = sizes.iter().sum();
    if total - sizes.iter().max().unwrap_or(&0) < PARALLEL_FROM {
        return (0..sizes.len()).try_for_each(|index| consume(index, produce(index)));
    }
    let threads =
        std::thread::available_parallelism().map_or(1, usize::from).min(sizes.len()).min(2 * total / PARALLEL_FROM);
    // A large job that started last would keep the other threads idle.
    let mut jobs: Vec<usize> = (0..sizes.len()).collect();
    jobs.sort_by_key(|&index| std::cmp::Reverse(sizes[index] * 16 * threads / total));
    let taken = AtomicUsize::new(0);
    let work = || jobs.get(taken.fetch_add(1, Ordering::Relaxed)).map(|&index| (index, produce(index)));
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, threads - 1) {
            scope.spawn(move || std::iter::from_fn(work).try_for_each(|done| sender.send(done).ok()));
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
