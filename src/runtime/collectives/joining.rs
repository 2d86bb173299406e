//! Making communicators.

use std::io;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::agreement::ranks_in_words;
use super::link::{self, Link};
use super::meeting::{self, Arrival};
use super::members::{Limits, Member};
use super::mesh::{Mesh, Route};
use super::messages::{Address, Join, Key, WORLD, key_of};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result};
use crate::os::Unforked;
use crate::runtime::{Handle, NO_SITE, Session};
use aclsim_protocol::process::Process;

/// How long ranks that have failed to meet stay, to tell those that are still on their way.
const COURTESY: Duration = Duration::from_secs(2);
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub enum Origin {
    /// The ranks wait for each other. The process that made the information has to live until they have met.
    RootInfo(Option<Process>),
    /// No rank waits for another before its first operation.
    RankTable,
}

/// One rank's view of a communicator to be.
pub struct Meeting {
    pub origin: Origin,
    /// The same for all ranks, as is the folder for temporary files.
    pub key: u64,
    pub base: PathBuf,
    pub size: usize,
    pub rank: usize,
    /// The current device, by the number that it has in every process.
    pub card: usize,
    pub name: String,
    pub limits: Limits,
}

/// A rank that has yet to wait for the others.
pub struct Joined {
    handle: Handle,
    key: Key,
    root: Option<Process>,
}

impl Session {
    pub fn join(&mut self, meeting: Meeting) -> Result<Handle> {
        let Meeting { origin, key, base, size, rank, card, name, limits } = meeting;
        let (device, waits_for_all) = (self.current_device()?, matches!(origin, Origin::RootInfo(_)));
        let generation = self.collectives.generations.get(&(key, rank)).copied().unwrap_or(0);
        let address = Address { mesh: key_of(&(key, generation)), group: WORLD, seat: rank };
        // Two ranks of this communicator on one device are a finding for both.
        self.collectives.check_name(&name, device, Some(address.mesh))?;
        if waits_for_all && generation > 0 {
            let (site, message) = (self.site, "rootInfo has made a communicator before; the manual pairs it with one");
            self.report(site, &Finding::new(Kind::Undocumented, message));
        }
        if !self.collectives.meshes.contains_key(&address.mesh) {
            self.open_mesh(address.mesh, Mesh::new(size, waits_for_all), &base)?;
        }
        let site = self.site_with_stack();
        let place = self.place_of(site);
        self.collectives.admit(address.mesh, Join { rank, size, card, place }, Route::Here);
        let is_alone = !self.collectives.members.keys().any(|other| other.mesh == address.mesh);
        let result = match self.collectives.meshes[&address.mesh].trouble.as_ref().filter(|_| !is_alone) {
            Some(story) => Err(story.finding(rank).refuse(status_of(story.kind))),
            None => self.add_member(address, Member::new(name, (0..size).collect(), rank, device, limits)),
        };
        self.stir();
        match (result?, origin) {
            (handle, Origin::RootInfo(root)) => self.wait_unless_grouped(Joined { handle, key, root }).map(|()| handle),
            (handle, Origin::RankTable) => {
                self.collectives.generations.insert((key, rank), generation + 1);
                Ok(handle)
            }
        }
    }

    /// One communicator with a rank on each of the devices, all in this process.
    pub fn join_all(&mut self, key: u64, name: &str, devices: &[usize], limits: Limits) -> Result<Vec<Handle>> {
        let (size, site) = (devices.len(), self.site_with_stack());
        let place = self.place_of(site);
        self.collectives.meshes.insert(key, Mesh::new(size, false));
        let join = |(rank, &device): (usize, &usize)| {
            self.collectives.admit(key, Join { rank, size, card: device, place: place.clone() }, Route::Here);
            let member = Member::new(name.to_owned(), (0..size).collect(), rank, device, limits);
            self.add_member(Address { mesh: key, group: WORLD, seat: rank }, member)
        };
        devices.iter().enumerate().map(join).collect()
    }

    /// A communicator of some `ranks` of `parent`, which has the caller's among them. It waits for nobody.
    pub fn split(&mut self, parent: Handle, ranks: &[usize], name: String, limits: Limits) -> Result<Handle> {
        let (from, member) = self.collectives.member(parent)?;
        let (seats, device): (Vec<_>, _) = (ranks.iter().map(|&rank| member.seats[rank]).collect(), member.device);
        let rank = seats.iter().position(|&seat| seat == from.seat).expect("the caller has looked");
        self.collectives.check_name(&name, device, None)?;
        if from.group != WORLD {
            let (site, message) = (self.site, "comm is itself a sub-communicator; the manual splits only global ones");
            self.report(site, &Finding::new(Kind::Undocumented, message));
        }
        let key = key_of(&(from.mesh, &name, &seats));
        let generation = self.collectives.generations.entry((key, from.seat)).or_default();
        *generation += 1;
        let address = Address { group: key_of(&(key, *generation)), ..from };
        self.add_member(address, Member::new(name, seats, rank, device, limits))
    }

    fn open_mesh(&mut self, key: Key, mesh: Mesh, base: &Path) -> Result<()> {
        let (folder, needs_others) = (meeting::folder_in(base), mesh.routes.len() > 1);
        self.collectives.meshes.insert(key, mesh);
        if needs_others && let Err(error) = self.enter(key, &folder) {
            self.collectives.meshes.remove(&key);
            let message = format!("the ranks cannot meet in {} (TMPDIR chooses the place): {error}", folder.display());
            return Err(Error::new(HCCL_E_SYSCALL, message));
        }
        Ok(())
    }

    fn enter(&mut self, key: Key, folder: &Path) -> io::Result<()> {
        let Arrival { door, others, has_found_remains } = meeting::enter(folder, key)?;
        others.into_iter().try_for_each(|socket| self.connect(key, socket))?;
        let (runtime, listener) = (self.runtime, door.listener.clone());
        link::spawn(move || {
            while let Ok(socket) = listener.accept().map(|(socket, _)| Unforked::new(socket)) {
                let mut session = runtime.lock(NO_SITE);
                let door = session.collectives.meshes.get(&key).and_then(|mesh| mesh.door.as_ref());
                if door.is_some_and(|door| Arc::ptr_eq(&door.listener, &listener)) {
                    // If this fails, the other process sees the connection end.
                    let _ = session.connect(key, socket);
                }
            }
        })?;
        let mesh = self.collectives.meshes.get_mut(&key).expect("the caller has made it");
        (mesh.door, mesh.folder) = (Some(door), Some(folder.to_owned()));
        // A rank table's key is the same in every run, so there the remains may be of an earlier one.
        if has_found_remains && mesh.waits_for_all {
            mesh.lose("a rank has died while the ranks were meeting".to_owned());
        }
        Ok(())
    }

    fn connect(&mut self, key: Key, socket: Unforked<UnixStream>) -> io::Result<()> {
        let (runtime, id) = (self.runtime, self.collectives.new_id());
        let heard = move |message| {
            let mut session = runtime.lock(NO_SITE);
            session.collectives.hear(key, id, message);
            session.stir();
        };
        let link = Link::open(socket, heard, move || runtime.lock(NO_SITE).stir())?;
        self.collectives.meshes.get_mut(&key).expect("the caller has found it").add_link(id, link);
        Ok(())
    }

    /// A rank that fails here loses its handle.
    pub(super) fn wait_for_others(&mut self, Joined { handle, key, root }: Joined) -> Result<()> {
        let (start, mut troubled_since) = (Instant::now(), None);
        let failure = loop {
            let (address, &Member { limits, .. }) = self.collectives.member(handle)?;
            let mesh = self.collectives.meshes.get_mut(&address.mesh).expect("a member keeps its mesh");
            if let Some(story) = &mesh.trouble {
                let have_all_come = mesh.joins.iter().all(|(join, _)| join.size <= mesh.joins.len());
                let has_stayed = troubled_since.get_or_insert_with(Instant::now).elapsed() > COURTESY;
                if have_all_come || has_stayed || start.elapsed() > limits.join {
                    break Some(story.finding(address.seat).refuse(status_of(story.kind)));
                }
            } else if mesh.is_ready() {
                *self.collectives.generations.entry((key, address.seat)).or_default() += 1;
                break None;
            } else if !mesh.is_complete() && root.is_some_and(|root| !root.is_alive()) {
                mesh.lose("the process that called HcclGetRootInfo has ended".to_owned());
            } else if start.elapsed() > limits.join {
                let is_late = |&seat: &usize| !mesh.has_answered(seat);
                let late = ranks_in_words(&(0..mesh.routes.len()).filter(is_late).collect::<Vec<_>>());
                mesh.lose(format!("{late} did not join within {:?}", limits.join));
            }
            self.await_progress(Some(BETWEEN_LOOKS));
        };
        let receipts = self.collectives.receipts();
        self.await_receipts(&receipts);
        failure.map_or(Ok(()), |error| self.destroy_communicator(handle).and(Err(error)))
    }
}

fn status_of(kind: Kind) -> Status {
    if kind == Kind::RankLost { HCCL_E_TIMEOUT } else { HCCL_E_PARA }
}
