//! The ranks that have met, and the way to each. A communicator shares its mesh with those that are split from it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::Collectives;
use super::agreement::conflict_among;
use super::link::{Link, LinkId, Receipt};
use super::meeting::{Door, tidy};
use super::messages::{Address, Departure, Join, Key, Letter, Message, Offer, Place, Slot, Story};
use crate::base::{Clock, Kind};

#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Absent,
    Here,
    Linked(LinkId),
    /// Its process has hung up.
    Ended,
}

/// What has come for one rank of this process, which may not have made that communicator yet.
#[derive(Default)]
pub struct Mailbox {
    pub offers: BTreeMap<Slot, Offer>,
    /// What the operations of ranks in this process come after.
    pub clocks: BTreeMap<Slot, Clock>,
    /// By rank, as is the next.
    pub departures: BTreeMap<usize, Departure>,
    pub last_calls: BTreeMap<usize, Place>,
}

#[derive(Default)]
pub struct Mesh {
    /// By seat.
    pub routes: Vec<Route>,
    pub joins: Vec<(Join, Route)>,
    pub links: BTreeMap<LinkId, Link>,
    pub door: Option<Door>,
    /// Where it has had a door.
    pub folder: Option<PathBuf>,
    /// Whether making the communicator waits until every process has said that it is ready.
    pub waits_for_all: bool,
    pub ready: BTreeSet<LinkId>,
    pub trouble: Option<Story>,
    pub mailboxes: BTreeMap<Address, Mailbox>,
    /// Letters for absent ranks.
    held: Vec<(Address, Letter)>,
}

impl Mesh {
    pub fn new(size: usize, waits_for_all: bool) -> Mesh {
        Mesh { routes: vec![Route::Absent; size], waits_for_all, ..Mesh::default() }
    }

    pub fn is_complete(&self) -> bool {
        !self.routes.contains(&Route::Absent)
    }

    pub fn is_ready(&self) -> bool {
        (0..self.routes.len()).all(|seat| self.has_answered(seat))
    }

    /// Whether the rank has done its part so far. None can be ready while another is absent.
    pub fn has_answered(&self, seat: usize) -> bool {
        match self.routes[seat] {
            Route::Absent => false,
            Route::Linked(link) => self.ready.contains(&link) || !self.is_complete(),
            Route::Here | Route::Ended => true,
        }
    }

    pub fn receipts(&self) -> impl Iterator<Item = Receipt> {
        self.links.values().map(Link::receipt)
    }

    pub fn calls(&self) -> BTreeSet<(usize, Place)> {
        self.joins.iter().map(|(join, _)| (join.rank, join.place.clone())).collect()
    }

    fn broadcast(&mut self, message: impl Fn() -> Message) {
        self.links.values_mut().for_each(|link| link.send(message()));
    }

    pub fn add_link(&mut self, id: LinkId, mut link: Link) {
        let ours = self.joins.iter().filter(|(_, route)| *route == Route::Here);
        ours.for_each(|(join, _)| link.send(Message::Join(join.clone())));
        self.trouble.iter().for_each(|story| link.send(Message::Trouble(story.clone())));
        self.links.insert(id, link);
    }

    pub fn spoil(&mut self, story: Story) {
        if self.trouble.is_none() {
            self.broadcast(|| Message::Trouble(story.clone()));
            self.trouble = Some(story);
        }
    }

    pub fn lose(&mut self, message: String) {
        self.spoil(Story { kind: Kind::RankLost, message, calls: self.calls() });
    }

    pub fn end_link(&mut self, link: LinkId) {
        self.links.remove(&link);
        if self.waits_for_all && !self.ready.contains(&link) {
            let seat = self.routes.iter().position(|route| *route == Route::Linked(link));
            self.lose(
                seat.map_or("a rank".to_owned(), |seat| format!("rank {seat}"))
                    + " has died or left while the ranks were meeting",
            );
        }
        self.routes.iter_mut().filter(|route| **route == Route::Linked(link)).for_each(|route| *route = Route::Ended);
    }

    pub fn close_door(&mut self) {
        match self.door.take() {
            Some(door) => drop(door),
            None => self.folder.iter().for_each(|folder| tidy(folder)),
        }
    }
}

impl Collectives {
    /// Gives a rank of this process or another its seat.
    pub(super) fn admit(&mut self, key: Key, join: Join, route: Route) {
        let Some(mesh) = self.meshes.get_mut(&key) else { return };
        self.has_news = true;
        if route == Route::Here {
            mesh.broadcast(|| Message::Join(join.clone()));
        }
        let seat = join.rank;
        mesh.joins.push((join, route));
        if let Some(message) = conflict_among(mesh.joins.iter().map(|(join, _)| join)) {
            mesh.spoil(Story { kind: Kind::CollectiveMismatch, message, calls: mesh.calls() });
        }
        let Some(place) = mesh.routes.get_mut(seat).filter(|_| mesh.trouble.is_none()) else { return };
        *place = route;
        if mesh.is_complete() {
            mesh.broadcast(|| Message::Ready);
            mesh.door = None;
        }
        mesh.mailboxes.retain(|address, _| address.seat != seat || route == Route::Here);
        std::mem::take(&mut mesh.held).into_iter().for_each(|(to, letter)| self.send(to, letter));
    }

    pub(super) fn send(&mut self, to: Address, letter: Letter) {
        let Some(mesh) = self.meshes.get_mut(&to.mesh) else { return };
        match mesh.routes.get(to.seat) {
            Some(Route::Here) => self.inbox.push_back((to, letter)),
            Some(Route::Linked(link)) => {
                mesh.links.get_mut(link).expect("a route ends with its link").send(Message::Letter(to, letter))
            }
            Some(Route::Absent) if !matches!(letter, Letter::Probe(..)) => mesh.held.push((to, letter)),
            _ => {}
        }
    }

    /// `None` is the end of the link.
    pub(super) fn hear(&mut self, key: Key, link: LinkId, message: Option<Message>) {
        let Some(mesh) = self.meshes.get_mut(&key).filter(|mesh| mesh.links.contains_key(&link)) else { return };
        self.has_news |= !matches!(message, Some(Message::Letter(..)));
        match message {
            None => mesh.end_link(link),
            Some(Message::Join(join)) => self.admit(key, join, Route::Linked(link)),
            Some(Message::Ready) => drop(mesh.ready.insert(link)),
            Some(Message::Trouble(story)) => mesh.spoil(story),
            Some(Message::Letter(to, letter)) => self.inbox.push_back((to, letter)),
        }
    }

    pub(super) fn route(&self, address: Address) -> Route {
        self.meshes.get(&address.mesh).and_then(|mesh| mesh.routes.get(address.seat)).map_or(Route::Ended, |it| *it)
    }

    pub(super) fn mailbox(&self, address: Address) -> Option<&Mailbox> {
        self.meshes.get(&address.mesh)?.mailboxes.get(&address)
    }

    pub(super) fn mailbox_mut(&mut self, address: Address) -> Option<&mut Mailbox> {
        Some(self.meshes.get_mut(&address.mesh)?.mailboxes.entry(address).or_default())
    }

    /// For all that has been sent so far.
    pub(super) fn receipts(&self) -> Vec<Receipt> {
        self.meshes.values().flat_map(Mesh::receipts).collect()
    }
}
