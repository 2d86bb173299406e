//! From a call to the tasks on its stream.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::exchanges::{Exchange, Leg};
use super::messages::{Address, Lane, Slot, Terms};
use super::operation::Part;
use super::{Buffers, ExchangeId, Operation};
use crate::base::status::*;
use crate::base::{Finding, Kind, Result, Role, Site, StreamId};
use crate::os::thread_id;
use crate::runtime::queue::{Action, Marker, Step, Task};
use crate::runtime::{Handle, Session, State};

/// A call whose arguments have passed. It holds no memory, and may be submitted later.
pub struct Request {
    pub comm: Handle,
    pub stream: Handle,
    pub operation: Operation,
    pub site: Site,
}

/// For each part of an operation, how many the rank has had with that peer in that lane.
pub(super) type Numbers = Vec<u64>;

/// A request that has its numbers and its memory.
pub(super) struct Prepared {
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
        self.submit_requests(vec![request])
    }

    /// All of the requests are posted before the first is waited for.
    pub(super) fn submit_requests(&mut self, requests: Vec<Request>) -> Result<()> {
        let mut by_stream = BTreeMap::<_, Vec<_>>::new();
        let mut at_once = Vec::new();
        for request in requests {
            let stream = self.find_stream(request.stream).map_err(|error| error.with_status(HCCL_E_RUNTIME))?;
            match self.graphs.diverts(stream) {
                true => by_stream.entry(stream).or_default().push(request),
                false => at_once.push((request, stream)),
            }
        }
        for (stream, requests) in by_stream {
            let kept = self.keep_requests(requests)?;
            self.divert_requests(stream, kept).map_err(|error| error.with_status(HCCL_E_RUNTIME))?;
        }
        let buffers = at_once.iter().map(|(request, _)| self.bind_request(request)).collect::<Result<Vec<_>>>()?;
        let mut prepared = Vec::new();
        for ((request, stream), buffers) in at_once.iter().zip(buffers) {
            let numbers = self.take_numbers(request)?;
            prepared.push(self.prepare(request, request.site, (*stream, buffers), numbers)?);
        }
        let own_site = self.site;
        Prepared::steps(&prepared).for_each(|(it, action)| self.enqueue_step(it, action));
        self.site = own_site;
        self.hasten_exchanges();
        Ok(())
    }

    /// Other ranks wait for this one, even if its host does not.
    pub(in crate::runtime) fn hasten_exchanges(&mut self) {
        self.stir();
        self.wake_worker_if_needed();
    }

    fn enqueue_step(&mut self, prepared: &Prepared, action: Action) {
        // Queueing may release the lock, and the stream may be gone or captured after that.
        let is_gone = self.streams.get(&prepared.stream).is_none_or(|stream| stream.is_retired);
        if !is_gone {
            self.note_step(prepared);
        }
        if is_gone || self.enqueue_task(prepared.stream, Task::of_exchange(action)).is_err() {
            self.drop_exchange(prepared.id);
        }
    }
}

impl Prepared {
    pub(super) fn steps(all: &[Prepared]) -> impl Iterator<Item = (&Prepared, Action)> {
        let posts = all.iter().map(|it| (it, Action::Exchange(Step::Post(it.id, it.buffers.clone()))));
        posts.chain(all.iter().flat_map(|it| {
            let collect = Action::Exchange(Step::Collect(it.id, it.buffers.clone()));
            [(it, Action::Wait(it.gate.clone(), None)), (it, collect)]
        }))
    }
}

impl State {
    pub(super) fn bind_request(&mut self, request: &Request) -> Result<Buffers> {
        let device = self.collectives.member(request.comm)?.1.device;
        let own_site = std::mem::replace(&mut self.site, request.site);
        let buffers = self.bind_buffers(&request.operation, device);
        self.site = own_site;
        buffers
    }

    pub(super) fn take_numbers(&mut self, request: &Request) -> Result<Numbers> {
        let address = self.collectives.member(request.comm)?.0;
        let member = self.collectives.member_mut(address);
        let next = |part: &Part| {
            let number = member.numbers.entry((part.lane, part.peer)).or_default();
            *number += 1;
            *number
        };
        Ok(request.operation.parts.iter().map(next).collect())
    }

    pub(super) fn prepare(
        &mut self,
        request: &Request,
        site: Site,
        (stream, buffers): (StreamId, Buffers),
        numbers: Numbers,
    ) -> Result<Prepared> {
        let (parts, place) = (&request.operation.parts, self.place_of(site));
        let address = self.collectives.member(request.comm)?.0;
        let member = self.collectives.member_mut(address);
        member.last_tasks.retain(|stream, _| self.streams.contains_key(stream));
        let collective = parts.iter().filter(|part| part.lane == Lane::Collective);
        let bytes: Vec<_> = collective.map(|part| (part.sends.offsets.len(), part.receives.offsets.len())).collect();
        let legs = parts.iter().zip(numbers).map(|(part, number)| Leg {
            slot: Slot { peer: part.peer, lane: part.lane, number },
            to: Address { seat: member.seats[part.peer], ..address },
            terms: Terms { function: site.function.to_owned(), values: part.values.clone(), bytes: bytes.clone() },
            follows_peer: part.follows_peer,
        });
        let exchange = Exchange::new(address, site, place, (stream, self.streams[&stream].last), legs.collect());
        let (gate, id) = (exchange.gate.clone(), self.collectives.add_exchange(exchange));
        Ok(Prepared { id, address, stream, site, buffers: buffers.into(), gate })
    }

    /// Comes before each of its tasks is queued.
    pub(super) fn note_step(&mut self, prepared: &Prepared) {
        self.site = prepared.site;
        let task = self.next_task(prepared.stream);
        if let Some(member) = self.collectives.members.get_mut(&prepared.address) {
            member.last_tasks.insert(task.stream, task);
        }
    }

    /// The card's first operation returns only once it has linked up with the other ranks' first ones.
    fn note_first_thread(&mut self, comm: Handle) -> Result<()> {
        let (address, member) = self.collectives.member(comm)?;
        if member.first_thread.is_some() || !member.numbers.is_empty() {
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
