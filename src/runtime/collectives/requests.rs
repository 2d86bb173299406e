//! From a call to the tasks on its stream.

use std::sync::Arc;

use super::exchanges::{Exchange, Leg};
use super::messages::{Address, Lane, Slot, Terms};
use super::{Buffers, ExchangeId, Operation};
use crate::base::status::*;
use crate::base::{Finding, Kind, Result, Role, Site, StreamId};
use crate::os::thread_id;
use crate::runtime::queue::{Action, Marker, Step};
use crate::runtime::{Handle, Session, State};

/// A call whose arguments have passed. It holds no memory, and may be submitted later.
pub struct Request {
    pub comm: Handle,
    pub stream: Handle,
    pub operation: Operation,
    pub site: Site,
}

/// A request that has its numbers and its memory.
struct Prepared {
    id: ExchangeId,
    address: Address,
    stream: StreamId,
    site: Site,
    buffers: Arc<Buffers>,
    gate: Arc<Marker>,
}

impl Session {
    pub fn communicate(&mut self, comm: Handle, stream: Handle, operation: Operation) -> Result<()> {
        let (_, member) = self.collectives.member(comm)?;
        let (rank, device) = (member.rank, member.device);
        self.check_usable(member)?;
        let id = self.open_stream(stream).map_err(|error| error.with_status(HCCL_E_RUNTIME))?;
        let other = self.streams[&id].device;
        if other != device {
            let message = format!("comm is of device {device} and stream of device {other}; they must be the same");
            let mut finding = Finding::new(Kind::WrongContext, message);
            finding.related.extend(self.collectives.handles.created(comm).map(|site| (Role::Creation, site)));
            return Err(finding.refuse(HCCL_E_RUNTIME));
        }
        self.check_buffers(&operation, rank, device)?;
        let request = Request { comm, stream, operation, site: self.site_with_stack() };
        let Some(request) = self.defer(request) else { return Ok(()) };
        self.note_first_thread(comm)?;
        self.submit(&[request])
    }

    /// All of the requests are posted before the first is waited for.
    pub(super) fn submit(&mut self, requests: &[Request]) -> Result<()> {
        let own_site = self.site;
        let bound: Result<Vec<_>> = requests.iter().map(|request| self.bind_request(request)).collect();
        self.site = own_site;
        let prepared = requests.iter().zip(bound?).map(|(request, bound)| self.prepare(request, bound));
        let prepared: Vec<Prepared> = prepared.collect();
        for it in &prepared {
            self.enqueue_step(it, Action::Exchange(Step::Post(it.id, it.buffers.clone())));
        }
        for it in &prepared {
            self.enqueue_step(it, Action::Wait(it.gate.clone(), None));
            self.enqueue_step(it, Action::Exchange(Step::Collect(it.id, it.buffers.clone())));
        }
        self.site = own_site;
        self.stir();
        // Other ranks wait for this one, even if its host does not.
        self.wake_worker_if_needed();
        Ok(())
    }

    fn enqueue_step(&mut self, prepared: &Prepared, action: Action) {
        // Queueing may release the lock, and the stream may be gone after that.
        if self.streams.get(&prepared.stream).is_none_or(|stream| stream.is_retired) {
            return self.drop_exchange(prepared.id);
        }
        self.site = prepared.site;
        let task = self.next_task(prepared.stream);
        if let Some(member) = self.collectives.members.get_mut(&prepared.address) {
            member.last_tasks.insert(task.stream, task);
        }
        self.enqueue_exchange(prepared.stream, action);
    }
}

impl State {
    fn bind_request(&mut self, request: &Request) -> Result<(Address, StreamId, Buffers)> {
        self.site = request.site;
        let (address, device) = self.collectives.member(request.comm).map(|(address, it)| (address, it.device))?;
        let stream = self.find_stream(request.stream).map_err(|error| error.with_status(HCCL_E_RUNTIME))?;
        Ok((address, stream, self.bind_buffers(&request.operation, device)?))
    }

    fn prepare(&mut self, request: &Request, (address, stream, buffers): (Address, StreamId, Buffers)) -> Prepared {
        let (site, parts, place) = (request.site, &request.operation.parts, self.place_of(request.site));
        let member = self.collectives.members.get_mut(&address).expect("it has just been found");
        member.last_tasks.retain(|stream, _| self.streams.contains_key(stream));
        let collective = parts.iter().filter(|part| part.lane == Lane::Collective);
        let bytes: Vec<_> = collective.map(|part| (part.sends.offsets.len(), part.receives.offsets.len())).collect();
        let legs = parts.iter().map(|part| {
            let number = member.numbers.entry((part.lane, part.peer)).or_default();
            *number += 1;
            Leg {
                slot: Slot { peer: part.peer, lane: part.lane, number: *number },
                to: Address { seat: member.seats[part.peer], ..address },
                terms: Terms { function: site.function.to_owned(), values: part.values.clone(), bytes: bytes.clone() },
                follows_peer: part.follows_peer,
            }
        });
        let exchange = Exchange::new(address, site, place, (stream, self.streams[&stream].last), legs.collect());
        let gate = exchange.gate.clone();
        Prepared { id: self.collectives.add_exchange(exchange), address, stream, site, buffers: buffers.into(), gate }
    }

    /// The card's first operation returns only once it has linked up with the other ranks' first ones.
    fn note_first_thread(&mut self, comm: Handle) -> Result<()> {
        let (address, member) = self.collectives.member(comm)?;
        if !member.numbers.is_empty() {
            return Ok(());
        }
        let thread = Some(thread_id());
        let earlier = self.collectives.members.iter().find(|(other, member)| {
            (other.mesh, other.group, member.first_thread) == (address.mesh, address.group, thread)
        });
        if let Some(rank) = earlier.map(|(_, member)| member.rank) {
            let message = format!(
                "this thread has also queued the first operation of rank {rank}, which on the card may wait for this \
                 one; the manual gives each rank a thread, or has the calls between HcclGroupStart and HcclGroupEnd"
            );
            self.report(self.site, &Finding::new(Kind::Undocumented, message));
        }
        self.collectives.member_mut(address).first_thread = thread;
        Ok(())
    }
}
