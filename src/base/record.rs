//! What the runtime tells its observers.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use smallvec::SmallVec;

use super::{Clock, Finding, Footprint, Site, Status, StreamId, Ticket};
use aclsim_protocol::report;

/// Bytes of device or pinned memory that a call or a task uses.
#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    /// The argument that names them.
    pub name: &'static str,
    pub bytes: Footprint,
    pub writes: bool,
    /// Where their allocation was made.
    pub allocation: Site,
    /// Present if indices decide which of the bytes are touched.
    pub part: Option<Part>,
}

/// An operand that is used in part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// Among the plan's operands.
    pub position: u32,
    /// The address of its first element.
    pub origin: usize,
}

/// What an indexed task touched, to be asked for as long as the lock is held.
pub trait Listing: Send + Sync {
    /// Those that are in part.
    fn accesses(&self) -> &[Access];

    /// The size of the indices, which it may have to keep a copy of.
    fn index_bytes(&self) -> usize;

    /// False if the indices are not known.
    fn list(&self, access: &Access, visit: &mut dyn FnMut(Footprint)) -> bool;
}

impl Access {
    /// Physical memory has addresses of its own from here on, which all of its mappings share.
    pub const FIRST_PHYSICAL: usize = 1 << 62;
    /// The name of a value write's word. It counts as only read, since other signals and a polling host may use it too.
    pub const SIGNAL: &str = "the signal at devAddr";

    pub fn changes_bytes(&self) -> bool {
        self.writes || self.name == Access::SIGNAL
    }
}

pub type Accesses = SmallVec<[Access; 4]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TaskId {
    pub stream: StreamId,
    pub ticket: Ticket,
    /// The call that queued it.
    pub site: Site,
}

pub enum Record<'a> {
    /// A call of the C API has returned. Sent only while a trace is being written.
    Called {
        site: Site,
        thread: i32,
        span: Range<Instant>,
        status: Status,
    },
    /// A task was queued, ordered after `after` and after all that the host has observed.
    ///
    /// Behind a wait for an event that is not recorded yet, `after` is `None` and `Ordered` follows later.
    Queued {
        task: TaskId,
        accesses: &'a [Access],
        after: Option<&'a Clock>,
    },
    Ordered {
        task: TaskId,
        accesses: &'a [Access],
        after: &'a Clock,
    },
    /// A callback has its place. From now on it may tell the host, unseen, that the work before it has finished.
    CallbackOrdered {
        task: TaskId,
        after: &'a Clock,
    },
    /// A task has run; a wait names the record that released it. Sent only while a trace is being written.
    Ran {
        task: TaskId,
        span: Range<Instant>,
        released_by: Option<(TaskId, Instant)>,
    },
    /// An indexed task has run, or never will. Not sent for one that the host observes at once.
    Touched {
        task: TaskId,
        listing: &'a Arc<dyn Listing>,
    },
    /// A graph is launched. Its tasks have this call's serial.
    Replayed {
        site: Site,
    },
    /// The host now knows that the stream has finished everything up to the ticket.
    Observed {
        stream: StreamId,
        ticket: Ticket,
    },
    /// Nothing more will be heard of the stream.
    StreamGone {
        stream: StreamId,
    },
    /// A synchronous copy or fill. Inside a stream callback, it is also ordered after `after`.
    HostAccess {
        site: Site,
        accesses: &'a [Access],
        after: &'a Clock,
        /// The last ticket of a stream that is not held back by that callback.
        last_unheld: &'a dyn Fn(StreamId) -> Ticket,
    },
    Freed {
        site: Site,
        bytes: Range<usize>,
        pinned: bool,
        after: &'a Clock,
    },
    /// The runtime found a mistake itself, `count` times at one site.
    Found {
        site: Site,
        finding: &'a Finding,
        count: u64,
    },
    Injected {
        site: Site,
        status: Status,
    },
}

/// Watches the runtime. It changes no result and no status.
pub trait Observer: Send {
    fn observe(&mut self, record: &Record);

    /// The tasks that it has come to wait for, since only their run shows whether there is a race.
    fn take_wanted(&mut self) -> Vec<(StreamId, Ticket)>;

    /// Gives the call that this thread is in its stack, for a finding that may come later.
    fn trace_back(&self, site: Site) -> Site;

    /// The call as a report shows it, which is also how another process can. It is slow.
    fn describe(&self, site: Site) -> report::Site;
}
