//! Shares large jobs between the calling thread and a pool of helpers.

use std::any::Any;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::thread::{self, JoinHandle};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::base::{Tuning, lock};
use crate::os;

/// A thread must get this much work to repay waking it.
const BYTES_PER_THREAD: usize = 256 << 10;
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

fn share_out(threads: usize, pool_size: usize, items: usize, smallest: usize, work: &(dyn Fn(Range<usize>) + Sync)) {
    let next = AtomicUsize::new(0);
    let share_end = |start: usize| start + ((items - start) / (4 * threads)).max(smallest).min(items - start);
    let take_shares = || {
        while let Ok(start) = next.fetch_update(Relaxed, Relaxed, |start| (start < items).then(|| share_end(start))) {
            work(start..share_end(start));
        }
    };
    match Helpers::at_least(pool_size) {
        Some(helpers) => helpers.run_beside_caller(threads - 1, &take_shares),
        None => take_shares(),
    }
}

struct Helpers {
    pool: ThreadPool,
    threads: Vec<JoinHandle<()>>,
}

static HELPERS: Mutex<Option<Arc<Helpers>>> = Mutex::new(None);
/// The process that owns the helpers: a forked child inherits their handles but not the threads.
static OWNER: AtomicU32 = AtomicU32::new(0);

/// A job that helpers may join until the caller withdraws it.
///
/// Unlike a rayon scope, it never makes the caller wait for a helper that is still asleep or serving another stream.
struct Offer {
    job: RwLock<Option<&'static (dyn Fn() + Sync)>>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Offer {
    fn join(&self) {
        if let Ok(guard) = self.job.try_read()
            && let Some(job) = *guard
            && let Err(payload) = panic::catch_unwind(AssertUnwindSafe(job))
        {
            *lock(&self.panic) = Some(payload);
        }
    }

    /// Waits for the helpers that have joined.
    fn withdraw(&self) {
        *self.job.write().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

impl Helpers {
    /// `None` if the system refuses the threads.
    fn at_least(count: usize) -> Option<Arc<Helpers>> {
        let mut current = lock(&HELPERS);
        if current.as_ref().is_none_or(|helpers| helpers.threads.len() < count)
            && let Some(helpers) = Helpers::spawn(count)
        {
            OWNER.store(std::process::id(), Relaxed);
            *current = Some(Arc::new(helpers));
        }
        current.clone()
    }

    fn spawn(count: usize) -> Option<Helpers> {
        let mut threads = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
            threads.push(os::spawn(thread::Builder::new().name("aclsim-kernel".into()), || worker.run())?);
            Ok(())
        });
        let pool = builder.build().ok()?;
        Some(Helpers { pool, threads })
    }

    fn run_beside_caller(&self, count: usize, job: &(dyn Fn() + Sync)) {
        // SAFETY: helpers use the reference only under the offer's read lock, and `withdraw`, which runs below even
        // after a panic, removes it under the write lock.
        let erased = unsafe { std::mem::transmute::<&(dyn Fn() + Sync), &'static (dyn Fn() + Sync)>(job) };
        let offer = Arc::new(Offer { job: RwLock::new(Some(erased)), panic: Mutex::new(None) });
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            for _ in 0..count {
                let offer = Arc::clone(&offer);
                self.pool.spawn(move || offer.join());
            }
            job();
        }));
        offer.withdraw();
        if let Some(payload) = outcome.err().or_else(|| offer.panic.lock().ok()?.take()) {
            panic::resume_unwind(payload);
        }
    }
}

/// Leak checkers count the stacks of threads that outlive `main`. Helpers with work in hand are left alone.
pub fn dismiss_idle_helpers() {
    if OWNER.load(Relaxed) != std::process::id() {
        return;
    }
    let idle = HELPERS.try_lock().ok().and_then(|mut current| current.take_if(|it| Arc::strong_count(it) == 1));
    if let Some(Helpers { pool, threads }) = idle.and_then(Arc::into_inner) {
        drop(pool);
        threads.into_iter().for_each(|thread| drop(thread.join()));
        // Rayon's queues leave a record of each thread behind a tagged pointer, which looks lost until it is unlinked.
        crossbeam_epoch::default_collector().register().pin().flush();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicU8;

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
