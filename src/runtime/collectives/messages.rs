//! What ranks tell each other.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{Finding, Kind};
use aclsim_protocol::report::{self, SHOWN_FRAMES};

/// A name that all ranks work out alike.
pub type Key = u64;
pub type Payload = Arc<Vec<u8>>;

/// The group of all the ranks that have met.
pub const WORLD: Key = 0;

pub fn key_of(parts: &impl Serialize) -> Key {
    xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(parts).expect("plain data serialises"))
}

/// One rank of one communicator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Address {
    pub mesh: Key,
    pub group: Key,
    /// Its rank in the mesh's [`WORLD`].
    pub seat: usize,
}

/// A described call. It stays text until a finding needs it, and is empty with the checks off.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place(String);

impl Place {
    pub fn of(mut site: report::Site) -> Place {
        site.frames.truncate(SHOWN_FRAMES);
        Place(serde_json::to_string(&site).expect("plain data serialises"))
    }
}

/// Collectives are matched by their number, and so are the messages from one rank to another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Lane {
    Collective,
    Send,
    Receive,
}

/// One rank's dealing with one peer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot {
    pub peer: usize,
    pub lane: Lane,
    /// From 1.
    pub number: u64,
}

impl Slot {
    /// What the peer calls this slot of `rank`.
    pub fn mirrored(self, rank: usize) -> Slot {
        let lane = match self.lane {
            Lane::Collective => Lane::Collective,
            Lane::Send => Lane::Receive,
            Lane::Receive => Lane::Send,
        };
        Slot { peer: rank, lane, ..self }
    }

    pub fn title(self, rank: usize, communicator: &str) -> String {
        let Slot { peer, lane, number } = self;
        match lane {
            Lane::Collective => format!("collective {number} of {communicator}"),
            Lane::Send => format!("message {number} from rank {rank} to rank {peer} of {communicator}"),
            Lane::Receive => format!("message {number} from rank {peer} to rank {rank} of {communicator}"),
        }
    }
}

/// What the ranks must agree on.
#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub function: String,
    /// Arguments by name.
    pub values: Vec<(String, String)>,
    /// Of a collective, the bytes that go to each rank and come from it.
    pub bytes: Vec<(usize, usize)>,
}

#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub terms: Terms,
    pub place: Place,
    #[serde(skip)]
    pub payload: Payload,
}

/// A mistake that several ranks have a part in, worded so that each can report it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Story {
    pub kind: Kind,
    pub message: String,
    /// By rank.
    pub calls: BTreeSet<(usize, Place)>,
}

impl Story {
    pub fn finding(&self, reporter: usize) -> Finding {
        let mut finding = Finding::new(self.kind, format!("rank {reporter} fails because {}", self.message));
        finding.described.extend(self.calls.iter().filter_map(|(rank, Place(text))| {
            Some(report::Site { role: format!("rank-{rank}"), ..serde_json::from_str(text).ok()? })
        }));
        finding
    }
}

/// Why a rank takes no further part.
#[derive(Clone, Serialize, Deserialize)]
pub enum Departure {
    Destroyed(Place),
    Exited,
    /// Its stream has dropped this operation.
    Abandoned(Place),
    Failed(Story),
}

/// A waiting operation on a probe's way.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hop {
    pub address: Address,
    pub exchange: u64,
    /// The rank of this process that the hop before waits for, which may be of another communicator.
    pub awaited: Address,
    pub rank: usize,
    pub place: Place,
    /// Whom it waits for, in words.
    pub wait: String,
}

#[derive(Serialize, Deserialize)]
pub enum Letter {
    /// Each slot is in the addressee's terms.
    Offer(Slot, Offer),
    /// The rank takes back its offers for the slots.
    Left(usize, Departure, Vec<Slot>),
    /// The last of the hops waits for the addressee's offer.
    Probe(Slot, Vec<Hop>),
    /// The hops are part of a cycle, and the last is the addressee's.
    Verdict(Story, Vec<Hop>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Join {
    pub rank: usize,
    pub size: usize,
    /// The device, by the number that it has in every process.
    pub card: usize,
    pub place: Place,
}

/// Between two processes of one mesh.
#[derive(Serialize, Deserialize)]
pub enum Message {
    Join(Join),
    /// The sender knows of every rank.
    Ready,
    /// The ranks cannot form a communicator.
    Trouble(Story),
    Letter(Address, Letter),
}

impl Message {
    pub fn payload(&mut self) -> Option<&mut Payload> {
        match self {
            Message::Letter(_, Letter::Offer(_, offer)) => Some(&mut offer.payload),
            _ => None,
        }
    }
}
