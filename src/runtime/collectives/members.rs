//! This process's ranks: what the program can ask of them, and their end.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use super::link::Receipt;
use super::messages::{Address, Departure, Key, Lane, Letter, Place, Slot, WORLD};
use super::{Collectives, ExchangeId};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result, Role, StreamId, TaskId};
use crate::runtime::{Handle, Session, State};

/// How long the operations of a destroyed communicator still wait, since destroying is also how a program cancels one.
const PATIENCE_WHEN_DESTROYED: Duration = Duration::from_secs(5);
/// How long last words wait for a process that does not read, because it has been stopped.
pub const PATIENCE_WITH_SOCKETS: Duration = Duration::from_secs(5);

/// How long a rank waits for another to join, and to reach an operation.
#[derive(Clone, Copy)]
pub struct Limits {
    pub join: Duration,
    pub operation: Duration,
}

#[derive(Clone, Copy)]
pub struct Membership {
    pub rank: usize,
    pub size: usize,
}

pub struct Failure {
    pub message: String,
    /// The first task that has faulted because of it.
    pub task: Option<TaskId>,
    pub was_queried: bool,
}

pub struct Member {
    pub name: String,
    /// Of each rank.
    pub seats: Vec<usize>,
    pub rank: usize,
    pub device: usize,
    pub limits: Limits,
    /// The last number given, by lane and peer.
    pub numbers: BTreeMap<(Lane, usize), u64>,
    pub undecided: BTreeSet<ExchangeId>,
    /// Its last task on each stream.
    pub last_tasks: BTreeMap<StreamId, TaskId>,
    /// The thread that queued its first operation, if that was outside a group.
    pub first_thread: Option<i32>,
    pub failure: Option<Failure>,
    pub destroyed: Option<Place>,
}

impl Member {
    pub fn new(name: String, seats: Vec<usize>, rank: usize, device: usize, limits: Limits) -> Member {
        let (numbers, undecided, last_tasks, first_thread, failure, destroyed) = Default::default();
        Member { name, seats, rank, device, limits, numbers, undecided, last_tasks, first_thread, failure, destroyed }
    }
}

impl Collectives {
    pub(super) fn member(&self, handle: Handle) -> Result<(Address, &Member)> {
        let address = *self.handles.get("comm", handle)?;
        Ok((address, &self.members[&address]))
    }

    pub(super) fn member_mut(&mut self, address: Address) -> &mut Member {
        self.members.get_mut(&address).expect("a member stays while it has a handle or an undecided operation")
    }

    fn named(&self, name: &str, device: usize) -> Option<(Handle, Address)> {
        let mut live = self.handles.iter().map(|(handle, &address, _)| (handle, address));
        live.find(|(_, address)| self.members[address].name == name && self.members[address].device == device)
    }

    pub(super) fn check_name(&self, name: &str, device: usize, except: Option<Key>) -> Result<()> {
        if self.named(name, device).is_none_or(|(_, address)| Some(address.mesh) == except) {
            return Ok(());
        }
        let message = format!("device {device} already has a communicator named {name}; each must have its own name");
        Err(Error::new(HCCL_E_PARA, message))
    }

    /// Tells the other ranks, and takes back the offers for `slots`.
    pub(super) fn depart(&mut self, address: Address, departure: &Departure, slots: &[Slot]) {
        let Member { seats, rank, .. } = &self.members[&address];
        let (seats, rank) = (seats.clone(), *rank);
        for (peer, seat) in seats.into_iter().enumerate().filter(|&(peer, _)| peer != rank) {
            let theirs = slots.iter().filter(|slot| slot.peer == peer).map(|slot| slot.mirrored(rank)).collect();
            self.send(Address { seat, ..address }, Letter::Left(rank, departure.clone(), theirs));
        }
    }

    /// Removes a destroyed member that has nothing left to do, and its mesh with the last. Returns the receipts for its
    /// farewell.
    pub(super) fn remove_if_done(&mut self, address: Address) -> Vec<Receipt> {
        let Some(member) = self.members.get(&address).filter(|member| member.undecided.is_empty()) else {
            return Vec::new();
        };
        let Some(place) = member.destroyed.clone() else { return Vec::new() };
        self.depart(address, &Departure::Destroyed(place), &[]);
        self.members.remove(&address);
        let mesh = self.meshes.get_mut(&address.mesh).expect("a member keeps its mesh");
        let receipts = mesh.receipts().collect();
        // What the world's ranks have said on leaving also explains their absence from its parts.
        if address.group != WORLD {
            mesh.mailboxes.remove(&address);
        }
        if !self.members.keys().any(|other| other.mesh == address.mesh) {
            mesh.close_door();
            self.meshes.remove(&address.mesh);
        }
        receipts
    }
}

impl State {
    pub(super) fn add_member(&mut self, address: Address, member: Member) -> Result<Handle> {
        let handle = self.collectives.handles.insert(address, self.site)?;
        self.collectives.members.insert(address, member);
        Ok(handle)
    }

    pub fn membership(&self, handle: Handle) -> Result<Membership> {
        self.collectives.member(handle).map(|(_, member)| Membership { rank: member.rank, size: member.seats.len() })
    }

    pub fn communicator_name(&self, handle: Handle) -> Result<&str> {
        self.collectives.member(handle).map(|(_, member)| &*member.name)
    }

    pub fn find_communicator(&mut self, name: &str) -> Result<Option<Handle>> {
        let device = self.current_device()?;
        Ok(self.collectives.named(name, device).map(|(handle, _)| handle))
    }

    pub fn has_communicator_failed(&mut self, handle: Handle) -> Result<bool> {
        let (address, _) = self.collectives.member(handle)?;
        let failure = self.collectives.member_mut(address).failure.as_mut();
        Ok(failure.map(|failure| failure.was_queried = true).is_some())
    }

    /// A failure refuses calls only once the program has had word of it, so that no status depends on timing.
    pub(super) fn check_usable(&self, member: &Member) -> Result<()> {
        let is_known = |failure: &&Failure| {
            failure.was_queried || failure.task.is_some_and(|task| self.has_observed(task.stream, task.ticket))
        };
        member.failure.as_ref().filter(is_known).map_or(Ok(()), |failure| {
            Err(Error::new(HCCL_E_REMOTE, format!("comm has failed and can only be destroyed: {}", failure.message)))
        })
    }
}

impl Session {
    pub fn destroy_communicator(&mut self, handle: Handle) -> Result<()> {
        let site = self.site;
        let address = self.collectives.handles.remove("comm", handle, site)?;
        let member = &self.collectives.members[&address];
        let unawaited = member.last_tasks.values().find(|task| !self.has_observed(task.stream, task.ticket));
        if let Some(&task) = unawaited.filter(|_| member.failure.is_none()) {
            let message = format!(
                "this call frees the communicator's buffers while {} on stream {} may still be using them",
                task.site.function, task.stream
            );
            let finding = Finding::new(Kind::FreeInFlight, message).with(Role::OtherAccess, task.site);
            self.report(site, &finding.into_warning());
        }
        let site = self.site_with_stack();
        let place = self.place_of(site);
        let member = self.collectives.member_mut(address);
        member.destroyed = Some(place);
        member.limits.join = member.limits.join.min(PATIENCE_WHEN_DESTROYED);
        member.limits.operation = member.limits.operation.min(PATIENCE_WHEN_DESTROYED);
        let receipts = self.collectives.remove_if_done(address);
        self.stir();
        self.await_receipts(&receipts);
        Ok(())
    }

    /// At exit.
    pub fn leave_communicators(&mut self) {
        for address in Vec::from_iter(self.collectives.members.keys().copied()) {
            self.collectives.depart(address, &Departure::Exited, &[]);
        }
        // The ranks of this process end together.
        self.collectives.inbox.clear();
        self.collectives.meshes.values_mut().for_each(|mesh| mesh.close_door());
        let receipts = self.collectives.receipts();
        self.await_receipts(&receipts);
    }

    pub(super) fn await_receipts(&mut self, receipts: &[Receipt]) {
        let start = Instant::now();
        while !receipts.iter().all(Receipt::has_come) && start.elapsed() < PATIENCE_WITH_SOCKETS {
            self.await_progress(Some(Duration::from_micros(200)));
        }
    }
}
