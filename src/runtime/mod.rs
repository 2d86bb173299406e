//! The simulated card: devices, contexts, streams, events, memory and executors.
//!
//! One lock guards all bookkeeping, which gives the calls of all threads a single order. It is released while a
//! kernel, a copy or a callback runs.

mod allocators;
mod batches;
mod bell;
mod binding;
mod builtin;
mod callbacks;
mod collectives;
mod contexts;
mod copies;
mod descriptors;
mod devices;
mod event;
mod events;
mod executors;
mod graphs;
mod handles;
mod late_waits;
mod leaks;
mod lifecycle;
mod memory;
mod notifies;
mod options;
mod overlaps;
mod queue;
mod reuse;
mod shared_events;
mod streams;

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::sync::{LockResult, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

pub use allocators::Allocator;
pub use batches::BatchedCopy;
pub use builtin::{Distribution, Draw, Parameter, Reduction};
pub use collectives::{Combination, Limits, Meeting, Membership, Operation, Origin, Piece, Reducer};
pub use descriptors::{Descriptors, Tensor};
pub use event::EventKind;
pub use graphs::{CaptureMode, Comparison, ConditionKind, MOST_LABELS};
pub use handles::{Handle, Table, is_handle};
pub use memory::{Buffer, Direction, GIANT_PAGE, GRANULARITY, Grantee, Key, Shape, Sort, check_host_pages};
pub use queue::{HostFunction, Timeout, WordTest};

use crate::base::{Finding, Observer, Record, Result, Site, Soc, Status, StreamId, Tuning, try_lock_within};
use bell::Bell;

/// The simulated machine.
#[derive(Clone, Debug)]
pub struct Config {
    pub soc: Soc,
    pub tuning: Tuning,
    /// The number of visible devices, or why there is none.
    pub devices: Result<usize, String>,
    /// For each of them, its number among the machine's cards.
    pub cards: Vec<usize>,
    /// `None` takes the SoC's own capacity.
    pub device_memory: Option<u64>,
    /// Whether to look for the mistakes that the card lets pass.
    pub checks: bool,
    /// Whether such a mistake is only reported, where it would otherwise be refused.
    pub keep_going: bool,
    /// Whether observers want to know when things ran.
    pub timed: bool,
}

pub struct Runtime {
    state: Mutex<State>,
    /// Signalled when a task has finished or a callback is due.
    progress: Bell,
    /// Where idle workers wait.
    work: Bell,
}

pub struct State {
    pub config: Config,
    /// The call that holds the lock.
    pub site: Site,
    pub observer: Box<dyn Observer>,
    pub descriptors: descriptors::Descriptors,
    pub options: options::Options,
    lifecycle: lifecycle::Lifecycle,
    devices: BTreeMap<usize, devices::Device>,
    contexts: Table<contexts::Context>,
    stream_handles: Table<StreamId>,
    streams: BTreeMap<StreamId, Box<queue::Stream>>,
    events: Table<event::Event>,
    kept_events: late_waits::KeptEvents,
    /// For each device, how many of its hardware events are taken.
    hardware_events: BTreeMap<usize, usize>,
    subscribers: callbacks::Subscribers,
    notifies: notifies::Notifies,
    pub allocators: allocators::Allocators,
    executors: Table<executors::Executor>,
    past_calls: reuse::PastCalls,
    graphs: graphs::Graphs,
    memory: memory::Memory,
    scheduler: queue::Scheduler,
    collectives: collectives::Collectives,
}

/// Some ten microseconds in all.
const LOCK_ATTEMPTS: u32 = 64;

/// Stands for the library's own work, which no call of the program asked for.
const NO_SITE: Site = Site::new(0, "");

impl Runtime {
    pub fn new(config: Config, observer: Box<dyn Observer>) -> Runtime {
        use handles::HandleKind;
        let state = State {
            config,
            site: NO_SITE,
            observer,
            descriptors: Default::default(),
            options: Default::default(),
            lifecycle: Default::default(),
            devices: BTreeMap::new(),
            contexts: Table::new(HandleKind::Context),
            stream_handles: Table::new(HandleKind::Stream),
            streams: BTreeMap::new(),
            events: Table::new(HandleKind::Event),
            kept_events: Default::default(),
            hardware_events: BTreeMap::new(),
            subscribers: BTreeMap::new(),
            notifies: Default::default(),
            allocators: Default::default(),
            executors: Table::new(HandleKind::Executor),
            past_calls: Default::default(),
            graphs: Default::default(),
            memory: Default::default(),
            scheduler: Default::default(),
            collectives: Default::default(),
        };
        Runtime { state: Mutex::new(state), progress: Bell::default(), work: Bell::default() }
    }

    pub fn lock(&'static self, site: Site) -> Session {
        let mut session = Session { runtime: self, guard: None };
        session.resume(self.acquire(), site);
        session
    }

    /// Most holders let go within a microsecond or two, long before a sleeper could be woken.
    #[inline]
    fn acquire(&self) -> LockResult<MutexGuard<'_, State>> {
        for attempt in 0..LOCK_ATTEMPTS {
            match self.state.try_lock() {
                Err(TryLockError::WouldBlock) => (0..4 + attempt / 4).for_each(|_| std::hint::spin_loop()),
                Err(TryLockError::Poisoned(poisoned)) => return Err(poisoned),
                Ok(guard) => return Ok(guard),
            }
        }
        self.state.lock()
    }

    /// For exit and crashes, where the lock's holder may never let go.
    pub fn lock_within(&'static self, patience: Duration) -> Option<Session> {
        try_lock_within(&self.state, patience).map(|guard| Session { runtime: self, guard: Some(guard) })
    }
}

impl State {
    pub fn report(&mut self, site: Site, finding: &Finding) {
        self.observer.observe(&Record::Found { site, finding, count: 1 });
    }

    /// For a mistake that a card lets pass. On `Ok` it has been reported, and the call goes on to do all of its work
    /// that lies inside its allocations; otherwise the call is refused with `status`.
    pub fn tolerate(&mut self, mut finding: Finding, status: Status) -> Result<()> {
        if self.config.keep_going {
            self.report(self.site, &finding);
            return Ok(());
        }
        finding.message += "; a card lets this pass, and so does --keep-going (ACLSIM_KEEP_GOING=1)";
        Err(finding.refuse(status))
    }
}

/// The locked state, with the means to unlock it for a while. Whatever was looked up before that may be gone after.
pub struct Session {
    runtime: &'static Runtime,
    guard: Option<MutexGuard<'static, State>>,
}

impl Session {
    fn unlocked<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let site = self.site;
        self.guard = None;
        let result = work();
        self.resume(self.runtime.acquire(), site);
        result
    }

    /// A panic in one call is reported by that call and must not stop all others, so poisoning is ignored.
    fn resume(&mut self, guard: LockResult<MutexGuard<'static, State>>, site: Site) {
        self.guard.insert(guard.unwrap_or_else(PoisonError::into_inner)).site = site;
    }
}

impl Deref for Session {
    type Target = State;

    fn deref(&self) -> &State {
        self.guard.as_ref().expect("a session holds the lock between its methods")
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut State {
        self.guard.as_mut().expect("a session holds the lock between its methods")
    }
}
