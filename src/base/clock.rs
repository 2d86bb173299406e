//! Happens-before between stream tasks.

use smallvec::SmallVec;

/// A stream's number, never reused.
pub type StreamId = u64;

/// A task's place in the order in which all tasks were queued, counted from 1.
pub type Ticket = u64;

/// For each stream, the last of its tasks that is known to have finished. Absent streams have none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clock(SmallVec<[(StreamId, Ticket); 2]>);

impl Clock {
    pub fn covers(&self, stream: StreamId, ticket: Ticket) -> bool {
        self.position(stream).is_ok_and(|at| self.0[at].1 >= ticket)
    }

    pub fn advance(&mut self, stream: StreamId, ticket: Ticket) {
        match self.position(stream) {
            Ok(at) => self.0[at].1 = self.0[at].1.max(ticket),
            Err(at) => self.0.insert(at, (stream, ticket)),
        }
    }

    pub fn join(&mut self, other: &Clock) {
        other.entries().for_each(|(stream, ticket)| self.advance(stream, ticket));
    }

    pub fn retain(&mut self, mut keep: impl FnMut(StreamId, Ticket) -> bool) {
        self.0.retain(|&mut (stream, ticket)| keep(stream, ticket));
    }

    pub fn entries(&self) -> impl Iterator<Item = (StreamId, Ticket)> + '_ {
        self.0.iter().copied()
    }

    fn position(&self, stream: StreamId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&stream, |&(stream, _)| stream)
    }
}
