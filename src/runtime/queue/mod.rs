//! The queue behind each stream.
//!
//! Whoever waits does the work: a synchronising thread runs the tasks itself, which spares a launch the cost of
//! waking a thread. Workers exist so that a host that only polls sees progress, and to run host functions.

mod abort;
mod agenda;
mod builtin;
mod callback;
mod claims;
mod compute;
mod condition;
mod exchange;
mod gates;
mod handed_on;
mod kept;
mod latch;
mod listing;
mod order;
mod prospect;
mod published;
mod reading;
mod run;
mod staging;
mod stall;
mod threads;
mod transfer;
mod turns;
mod unwritten;
mod verdicts;
mod wait;
mod words;
mod workers;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

pub(super) use builtin::{Builtin, Effect};
pub(super) use compute::Compute;
pub(super) use condition::Condition;
pub(super) use exchange::Step;
pub(super) use kept::Kept;
pub(super) use latch::SharedLatch;
pub(super) use published::PublishedRecord;
pub(super) use reading::Reading;
pub use wait::Timeout;
pub use words::WordTest;
pub(super) use words::{WORD_BYTES, Watch};

use super::memory::{Region, Transfer};
use super::{Handle, NO_SITE, State};
use crate::base::{Accesses, Clock, Error, Site, StreamId, TaskId, Ticket};

pub(super) struct Task {
    id: TaskId,
    pub accesses: Accesses,
    pub action: Action,
    /// The call, if what it finds unwritten and what it writes is worked out only when it runs.
    tracked_late: Option<Site>,
}

impl Task {
    /// It gets its identity when it is queued.
    #[inline]
    pub fn new(accesses: Accesses, action: Action) -> Box<Task> {
        Box::new(Task { id: TaskId { stream: 0, ticket: 0, site: NO_SITE }, accesses, action, tracked_late: None })
    }

    fn is_indexed(&self) -> bool {
        self.accesses.iter().any(|access| access.part.is_some())
    }
}

// Tasks are boxed whole, and launches are the common case.
#[allow(clippy::large_enum_variant)]
pub(super) enum Action {
    Compute(Compute),
    Transfer(Transfer),
    Builtin(Box<Builtin>),
    Record(Arc<Marker>),
    Wait(Arc<Marker>, Option<Passage>),
    Callback(Callback),
    Read(Vec<Region>, Reading),
    Exchange(Step),
}

/// A graph runs it at each replay.
pub type HostFunction = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone)]
pub(super) struct Callback {
    pub function: HostFunction,
    /// The `pthread_t` of the thread that must run it; `None` for a worker.
    pub subscriber: Option<u64>,
    /// Whether later work on the stream waits for it.
    pub blocks: bool,
    /// Whether the thread that queued it is the subscriber, which then knows when it has run.
    pub is_launchers_own: bool,
}

/// Filled in when a stream gets past a wait: the wait and all that it came after, but nothing that ran later.
pub(super) type Passage = Arc<OnceLock<Clock>>;

/// One record of an event. A wait may hold it before the record is queued, so each part is filled in when known.
#[derive(Default)]
pub(super) struct Marker {
    record: OnceLock<TaskId>,
    /// The record and all that it is ordered after.
    clock: OnceLock<Clock>,
    reached: OnceLock<Instant>,
    /// The streams whose next task to be ordered, and whose next task to run, is a wait for it.
    until_ordered: Mutex<Vec<StreamId>>,
    until_reached: Mutex<Vec<StreamId>>,
    /// How other processes know it, if its event is shared.
    published: OnceLock<PublishedRecord>,
}

impl Marker {
    pub fn record(&self) -> Option<TaskId> {
        self.record.get().copied()
    }

    pub fn is_ordered(&self) -> bool {
        self.clock.get().is_some()
    }

    pub fn reached_at(&self) -> Option<Instant> {
        self.reached.get().copied()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Activity {
    #[default]
    Idle,
    /// A kernel or a copy, which ends by itself.
    Working,
    /// Held by a callback that `thread` is running or has yet to run.
    Callback { thread: u64, site: Site },
}

/// What keeps a stream from running its next task, if anything.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Front {
    Empty,
    Ready,
    /// Only a worker may run it, and only when no other of its context is running.
    HostFunction {
        has_turn: bool,
    },
    /// Behind a kernel or a copy that is running.
    Busy,
    Callback {
        thread: u64,
        site: Site,
    },
    /// A wait, with the record that it is for once that is queued.
    Waiting {
        site: Site,
        record: Option<TaskId>,
    },
}

impl Front {
    fn is_for_workers(self) -> bool {
        matches!(self, Front::Ready | Front::HostFunction { has_turn: true })
    }
}

#[derive(Default)]
pub(super) struct Stream {
    pub context: Handle,
    pub device: usize,
    pub priority: u32,
    pub flags: u32,
    pub stops_on_failure: bool,
    pub saturates: bool,
    pub detects_overflow: bool,
    pub notes: super::options::StreamNotes,
    /// The latest fault that no synchronisation has returned yet.
    pub fault: Option<Error>,
    pub subscriber: Option<u64>,
    pub has_host_functions: bool,
    /// Destroyed, and kept only until its running task ends.
    pub is_retired: bool,
    pub activity: Activity,
    queue: VecDeque<Box<Task>>,
    is_on_agenda: bool,
    /// Whether a waiter is ready to take over from the worker that runs its task.
    has_relief: bool,
    /// How many tasks at the back of the queue stand behind a wait whose record is not ordered yet.
    unordered: usize,
    /// The tickets of the last task queued, the last finished, and the last that the host knows to have finished.
    pub last: Ticket,
    finished: Ticket,
    observed: Ticket,
    /// The number of its latest abort, among those of all streams.
    last_abort: u64,
    /// The last task whose run has been needed for a finding.
    wanted: Ticket,
    /// The tasks that it dropped when it was destroyed, if any of its tasks has been wanted.
    abandoned: VecDeque<Box<Task>>,
    /// What the next task to be ordered comes after, on other streams.
    ordered_after: Clock,
    /// What the finished tasks came after, on other streams.
    finished_after: Clock,
}

impl Stream {
    pub fn new(context: Handle, device: usize, priority: u32, flags: u32) -> Stream {
        Stream { context, device, priority, flags, ..Stream::default() }
    }
}

#[derive(Default)]
pub(super) struct Scheduler {
    pub streams_made: StreamId,
    pub last_ticket: Ticket,
    /// Tasks in all queues.
    queued: usize,
    /// The streams that may be able to move, in the order in which workers look at them.
    agenda: VecDeque<StreamId>,
    /// Streams whose wait has just learnt of its record, so that their tasks can be ordered.
    released: VecDeque<StreamId>,
    claims: claims::Claims,
    gates: gates::Gates,
    aborts: u64,
    indices: listing::Watched,
    /// How many queued or running tasks are tracked late.
    tracked_late: usize,
    /// Those of them that may read unwritten memory, and that nobody has tried to run yet.
    wanted: Vec<(StreamId, Ticket)>,
    /// Counts everything that could end a wait.
    progress: u64,
    sleeping_waiters: usize,
    /// The threads that wait without a time limit for something that only the program can do.
    stalled_threads: Vec<i32>,
    /// Launches that a worker has run, for the next launches to drop: memory is freed cheapest where it was allocated.
    #[expect(clippy::vec_box, reason = "the box is what is to be freed later")]
    pub spent: Vec<Box<Task>>,
    workers: workers::Workers,
    callbacks: callback::Callbacks,
    turns: turns::Turns,
}

impl State {
    pub(super) fn stream_mut(&mut self, id: StreamId) -> &mut Stream {
        self.streams.get_mut(&id).expect("a stream stays while it has a handle or a task")
    }

    pub(super) fn has_finished(&self, id: StreamId, ticket: Ticket) -> bool {
        self.streams.get(&id).is_none_or(|stream| stream.finished >= ticket)
    }
}
