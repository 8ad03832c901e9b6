//! Work that is spread over threads, and yet comes back in order.

use std::sync::Mutex;
use std::thread;

/// What `work` makes of each of `tasks`, in their order, up to the first for which it gives up.
pub(super) fn in_order<W: Send, T: Sync, R: Send>(
    workers: &mut [W],
    tasks: &[T],
    work: impl Fn(&mut W, &T) -> Option<R> + Sync,
) -> Vec<R> {
    let mut results: Vec<Option<R>> = tasks.iter().map(|_| None).collect();
    let queue = Mutex::new(tasks.iter().zip(&mut results));
    thread::scope(|scope| {
        for worker in workers {
            let (work, next) = (&work, || queue.lock().ok()?.next());
            scope.spawn(move || {
                while let Some((task, result)) = next() {
                    *result = work(worker, task);
                }
            });
        }
    });
    results.into_iter().map_while(|result| result).collect()
}
