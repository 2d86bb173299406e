//! Operations that a graph keeps, and how a replay queues them.

use std::collections::BTreeMap;

use super::messages::Departure;
use super::requests::{Numbers, Prepared, Request};
use crate::base::{Finding, Result, Site, StreamId};
use crate::runtime::State;
use crate::runtime::memory::Detached;
use crate::runtime::queue::Task;

/// Requests of one stream that are posted together.
pub struct KeptRequests {
    requests: Vec<Request>,
    pub memory: Vec<Detached>,
}

/// By the serial of the captured call. A replay takes them at its launch, since the host may make the communicator's
/// next call while the replay is still held back.
#[derive(Default)]
pub struct Reservations(BTreeMap<u32, Numbers>);

impl State {
    pub(super) fn keep_requests(&mut self, requests: Vec<Request>) -> Result<KeptRequests> {
        let mut memory = Vec::new();
        for request in &requests {
            memory.extend(self.bind_request(request)?.detach());
        }
        Ok(KeptRequests { requests, memory })
    }

    /// Fails if a communicator is gone or has failed.
    pub(in crate::runtime) fn check_communicators(&self, kept: &KeptRequests) -> Result<()> {
        kept.requests.iter().try_for_each(|request| self.check_usable(self.collectives.member(request.comm)?.1))
    }

    pub(in crate::runtime) fn reserve_numbers(&mut self, kept: &KeptRequests, reservations: &mut Reservations) {
        for request in &kept.requests {
            reservations.0.extend(self.take_numbers(request).ok().map(|numbers| (request.site.serial, numbers)));
        }
    }

    /// Whether its memory is still there. If not, the peers are told at once that this rank will not come.
    pub(in crate::runtime) fn check_kept_memory(&mut self, kept: &KeptRequests) -> Result<(), Finding> {
        let Some(finding) = kept.memory.iter().find_map(|memory| self.memory.attach(memory).err()) else {
            return Ok(());
        };
        for request in &kept.requests {
            if let Ok((address, _)) = self.collectives.member(request.comm) {
                let message = format!("{} was dropped: its graph has outlived its memory", request.site.function);
                let departure = Departure::Abandoned(self.place_of(request.site));
                self.collectives.give_up(address, &message, &departure);
            }
        }
        Err(finding)
    }

    pub(in crate::runtime) fn replay_requests(
        &mut self,
        kept: &KeptRequests,
        stream: StreamId,
        reservations: &mut Reservations,
    ) -> Result<()> {
        let serial = self.site.serial;
        let buffers = kept.requests.iter().map(|request| self.bind_request(request)).collect::<Result<Vec<_>>>()?;
        let mut prepared = Vec::new();
        for (request, buffers) in kept.requests.iter().zip(buffers) {
            let reserved = reservations.0.remove(&request.site.serial);
            let numbers = reserved.map_or_else(|| self.take_numbers(request), Ok)?;
            let site = Site { serial, ..request.site };
            prepared.push(self.prepare(request, site, (stream, buffers), numbers)?);
        }
        for (it, action) in Prepared::steps(&prepared) {
            self.note_step(it);
            self.submit(stream, Task::of_exchange(action));
        }
        Ok(())
    }
}
