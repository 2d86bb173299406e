//! Communicators, and the operations in which their ranks exchange data.
//!
//! Ranks only ever send each other letters, which go over a socket or straight into a mailbox of this process. So
//! threads and processes are judged by the same code.
//!
//! An operation is three tasks. The first posts an offer to each peer: its arguments, its line and its data. The second
//! is a wait like that for an event, whose gate opens once the peers' offers are in or cannot come. The third writes
//! the result, or faults.

mod agreement;
mod buffers;
mod captured;
mod cycles;
mod exchanges;
mod failures;
mod groups;
mod joining;
mod link;
mod meeting;
mod members;
mod mesh;
mod messages;
mod operation;
mod reduce;
mod requests;
mod watch;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

pub(super) use buffers::Buffers;
pub(super) use captured::{KeptRequests, Reservations};
pub(super) use exchanges::ExchangeId;
pub use joining::{Meeting, Origin};
pub use members::{Limits, Membership};
pub use operation::{Operation, Piece};
pub use reduce::{Combination, Reducer};

use super::handles::HandleKind;
use super::{State, Table};
use crate::base::Site;
use messages::{Address, Key, Letter, Place};

pub(super) struct Collectives {
    pub handles: Table<Address>,
    meshes: BTreeMap<Key, mesh::Mesh>,
    /// This process's ranks. One outlives its handle while it has operations under way.
    members: BTreeMap<Address, members::Member>,
    /// How many communicators each rank has made from the same description.
    generations: BTreeMap<(Key, usize), u64>,
    exchanges: BTreeMap<ExchangeId, exchanges::Exchange>,
    /// Those that wait for offers, and those whose gate does not know yet what it comes after.
    posted: BTreeSet<ExchangeId>,
    unordered: BTreeSet<ExchangeId>,
    /// Gates that open once this process's last words are on their way.
    opening: Vec<exchanges::Opening>,
    /// Letters for ranks of this process.
    inbox: VecDeque<(Address, Letter)>,
    /// The open group of each thread.
    groups: BTreeMap<i32, groups::Group>,
    /// Describing a site is slow.
    places: HashMap<Site, Place>,
    /// The operation that the only thread which can move waits for, with the progress at which that was so.
    pub held_host: Option<(u64, ExchangeId)>,
    last_id: u64,
    /// Whether something has happened that a waiting thread has to look at.
    has_news: bool,
    is_watched: bool,
}

impl Default for Collectives {
    fn default() -> Collectives {
        let (meshes, members, generations, exchanges, posted, unordered) = Default::default();
        let (opening, inbox, groups, places) = Default::default();
        Collectives {
            handles: Table::new(HandleKind::Communicator),
            meshes,
            members,
            generations,
            exchanges,
            posted,
            unordered,
            opening,
            inbox,
            groups,
            places,
            held_host: None,
            last_id: 0,
            has_news: false,
            is_watched: false,
        }
    }
}

impl Collectives {
    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }
}

impl State {
    /// The running call with its stack. Ranks tend to call through the same wrapper, whose line alone says little.
    fn site_with_stack(&self) -> Site {
        if self.config.checks { self.observer.trace_back(self.site) } else { self.site }
    }

    /// It is worked out ahead of need, since a rank that has died cannot be asked.
    fn place_of(&mut self, site: Site) -> Place {
        if !self.config.checks {
            return Place::default();
        }
        self.collectives.places.entry(site).or_insert_with(|| Place::of(self.observer.describe(site))).clone()
    }
}
