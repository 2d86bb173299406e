//! Shares large jobs between the calling thread and a pool of helpers.

mod helpers;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use smallvec::SmallVec;

pub use helpers::dismiss_idle_helpers;

use crate::base::{Tuning, lock};

/// A thread must get this much work to repay waking it.
const BYTES_PER_THREAD: usize = 128 << 10;
/// Shares shrink to this size towards the end of a job, so that the threads finish together.
const SMALLEST_SHARE_BYTES: usize = 32 << 10;

/// Calls `work` on disjoint ranges that cover `0..items`, and returns once all are done.
///
/// `bytes_per_item` estimates the memory traffic of an item. A panic in `work` resumes on the caller.
pub fn for_each_range(tuning: Tuning, items: usize, bytes_per_item: usize, work: impl Fn(Range<usize>) + Sync) {
    let bytes_per_item = bytes_per_item.max(1);
    let threads = tuning.threads.min(items).min(items.saturating_mul(bytes_per_item) / BYTES_PER_THREAD);
    if threads > 1 {
        share_out(threads, tuning.threads - 1, items, SMALLEST_SHARE_BYTES.div_ceil(bytes_per_item), &work);
    } else if items > 0 {
        work(0..items);
    }
}

pub fn is_worth_sharing(tuning: Tuning, bytes: usize) -> bool {
    tuning.threads.min(bytes / BYTES_PER_THREAD) > 1
}

/// The same for the parts of a temporary: `work` gets the number of each chunk of `length` values, and that chunk.
pub fn for_each_chunk<T: Send>(
    tuning: Tuning,
    values: &mut [T],
    length: usize,
    bytes_per_chunk: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    let chunks: Vec<_> = values.chunks_mut(length.max(1)).map(Mutex::new).collect();
    for_each_range(tuning, chunks.len(), bytes_per_chunk, |numbers| {
        numbers.for_each(|number| work(number, &mut lock(&chunks[number])));
    });
}

/// The items that one thread starts with, before it helps the others. So it tends to find in its own cache what it
/// wrote in the job before.
#[repr(align(128))]
struct Home {
    next: AtomicUsize,
    end: usize,
}

fn share_out(threads: usize, pool_size: usize, items: usize, smallest: usize, work: &(dyn Fn(Range<usize>) + Sync)) {
    let boundary = |thread: usize| items / threads * thread + thread.min(items % threads);
    let homes: SmallVec<[_; 4]> =
        (0..threads).map(|it| Home { next: boundary(it).into(), end: boundary(it + 1) }).collect();
    let take_shares = |seat: usize| {
        for Home { next, end } in homes[seat..].iter().chain(&homes[..seat]) {
            let share_end = |start: usize| start + ((end - start) / 4).max(smallest).min(end - start);
            while let Ok(start) = next.fetch_update(Relaxed, Relaxed, |start| (start < *end).then(|| share_end(start)))
            {
                work(start..share_end(start));
            }
        }
    };
    helpers::run_beside_caller(threads - 1, pool_size, &take_shares);
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicU8;
    use std::{panic, thread};

    use super::*;

    fn threads(threads: usize) -> Tuning {
        Tuning { threads, isa: None }
    }

    #[test]
    fn concurrent_callers_each_get_every_item_once() {
        thread::scope(|scope| {
            for count in 1..6 {
                scope.spawn(move || {
                    for (items, bytes) in [(0, 8), (1, usize::MAX), (7, 1 << 20), (10_000, 300), (10_000, 0)] {
                        let visits: Vec<_> = (0..items).map(|_| AtomicU8::new(0)).collect();
                        for_each_range(threads(count), items, bytes, |range| {
                            visits[range].iter().for_each(|visit| _ = visit.fetch_add(1, Relaxed));
                        });
                        assert!(visits.iter().all(|visit| visit.load(Relaxed) == 1));
                    }
                });
            }
        });
    }

    #[test]
    fn a_small_job_stays_on_the_caller() {
        let caller = thread::current().id();
        for_each_range(threads(8), 100, 64, |range| assert_eq!((range, thread::current().id()), (0..100, caller)));
    }

    #[test]
    fn only_helpers_block_signals() {
        let (caller, both_started) = (thread::current().id(), Barrier::new(2));
        for_each_range(threads(2), 2, 1 << 20, |_| {
            both_started.wait();
            // SAFETY: the set is plain data, and a null set changes nothing.
            let is_blocked = unsafe {
                let mut mask = std::mem::zeroed();
                libc::pthread_sigmask(libc::SIG_BLOCK, std::ptr::null(), &mut mask);
                [libc::SIGTERM, libc::SIGSEGV].map(|signal| libc::sigismember(&mask, signal) == 1)
            };
            assert_eq!(is_blocked, [thread::current().id() != caller, false]);
        });
    }

    #[test]
    fn a_panic_in_a_helper_reaches_the_caller() {
        let (caller, both_started) = (thread::current().id(), Barrier::new(2));
        let outcome = panic::catch_unwind(|| {
            for_each_range(threads(2), 2, 1 << 20, |_| {
                both_started.wait();
                assert!(thread::current().id() == caller, "in a helper");
            });
        });
        assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"in a helper"));
    }
}
