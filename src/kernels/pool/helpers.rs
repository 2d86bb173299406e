//! The threads that join a job if they come in time.
//!
//! The pools of rayon and its kin make a caller wait for a helper that is still asleep, or serving another stream, and
//! their helpers fall asleep between the kernels of one model.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError, RwLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::base::{lock, try_lock_within};
use crate::os::{self, linger_until};

/// How long the process waits for the board when it exits.
const PATIENCE: Duration = Duration::from_millis(100);

/// It gets the number of its seat, which is 0 for the caller.
type Job<'a> = &'a (dyn Fn(usize) + Sync);

/// A job that helpers may join until the caller withdraws it.
struct Offer {
    job: RwLock<Option<Job<'static>>>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

struct Board {
    /// An entry for each helper that is wanted.
    seats: Vec<(Arc<Offer>, usize)>,
    threads: Vec<JoinHandle<()>>,
    working: usize,
    asleep: usize,
    is_dismissed: bool,
}

static BOARD: Mutex<Board> =
    Mutex::new(Board { seats: Vec::new(), threads: Vec::new(), working: 0, asleep: 0, is_dismissed: false });
static CALL: Condvar = Condvar::new();
/// Counts the offers, for helpers to watch without the lock.
static OFFERS: AtomicUsize = AtomicUsize::new(0);
/// The process that owns the helpers: a forked child inherits their handles but not the threads.
static OWNER: AtomicU32 = AtomicU32::new(0);

/// Runs `job`, and lets up to `count` helpers of a pool of `pool_size` run it too. A panic of theirs resumes here.
pub fn run_beside_caller(count: usize, pool_size: usize, job: Job) {
    // SAFETY: helpers use the reference only under the offer's read lock, and `withdraw`, which runs below even after a
    // panic, removes it under the write lock.
    let erased = unsafe { std::mem::transmute::<Job, Job<'static>>(job) };
    let offer = Arc::new(Offer { job: RwLock::new(Some(erased)), panic: Mutex::new(None) });
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        post(&offer, count, pool_size);
        job(0);
    }));
    withdraw(&offer);
    if let Some(payload) = outcome.err().or_else(|| lock(&offer.panic).take()) {
        panic::resume_unwind(payload);
    }
}

fn post(offer: &Arc<Offer>, count: usize, pool_size: usize) {
    let mut board = lock(&BOARD);
    board.seats.extend((1..=count).map(|seat| (offer.clone(), seat)));
    while board.threads.len() < pool_size.min(board.working + board.seats.len()) && !board.is_dismissed {
        // If the system refuses a thread, the caller does more of the job.
        let Ok(thread) = os::spawn(thread::Builder::new().name("aclsim-kernel".into()), help) else { break };
        board.threads.push(thread);
        OWNER.store(std::process::id(), Relaxed);
    }
    let looking = board.threads.len().saturating_sub(board.working + board.asleep);
    let to_wake = board.seats.len().saturating_sub(looking).min(board.asleep);
    drop(board);
    OFFERS.fetch_add(1, Relaxed);
    (0..to_wake).for_each(|_| CALL.notify_one());
}

/// Waits for the helpers that have joined.
fn withdraw(offer: &Arc<Offer>) {
    lock(&BOARD).seats.retain(|(other, _)| !Arc::ptr_eq(other, offer));
    linger_until(|| offer.job.try_write().is_ok());
    *offer.job.write().unwrap_or_else(PoisonError::into_inner) = None;
}

fn help() {
    let (mut board, mut is_tired) = (lock(&BOARD), false);
    while !board.is_dismissed {
        if let Some((offer, seat)) = board.seats.pop() {
            board.working += 1;
            drop(board);
            offer.join(seat);
            (board, is_tired) = (lock(&BOARD), false);
            board.working -= 1;
        } else if is_tired {
            board.asleep += 1;
            (board, is_tired) = (CALL.wait(board).unwrap_or_else(PoisonError::into_inner), false);
            board.asleep -= 1;
        } else {
            let seen = OFFERS.load(Relaxed);
            drop(board);
            is_tired = !linger_until(|| OFFERS.load(Relaxed) != seen);
            board = lock(&BOARD);
        }
    }
}

impl Offer {
    fn join(&self, seat: usize) {
        let guard = self.job.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(job) = *guard
            && let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| job(seat)))
        {
            *lock(&self.panic) = Some(payload);
        }
    }
}

/// Leak checkers count the stacks of threads that outlive `main`. While there is work in hand, all are left alone.
pub fn dismiss_idle_helpers() {
    if OWNER.load(Relaxed) != std::process::id() {
        return;
    }
    let Some(mut board) = try_lock_within(&BOARD, PATIENCE).filter(|board| board.working == 0) else { return };
    let threads = std::mem::take(&mut board.threads);
    board.is_dismissed = true;
    drop(board);
    CALL.notify_all();
    threads.into_iter().for_each(|thread| drop(thread.join()));
}
