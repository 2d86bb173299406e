//! Happens-before between stream tasks.

use smallvec::SmallVec;

/// A stream's number, never reused.
pub type StreamId = u64;

/// A task's place in the order in which all tasks were queued, counted from 1.
pub type Ticket = u64;

/// For each stream, the last of its tasks that is known to have finished. Absent streams have none.
#[derive(Debug, Default)]
pub struct Clock {
    /// By rising stream.
    entries: SmallVec<[(StreamId, Ticket); 2]>,
    length_when_shed: usize,
}

impl Clone for Clock {
    fn clone(&self) -> Clock {
        Clock { entries: SmallVec::from_slice(&self.entries), ..*self }
    }
}

impl Clock {
    /// 0 if none.
    pub fn last(&self, stream: StreamId) -> Ticket {
        self.position(stream).map_or(0, |at| self.entries[at].1)
    }

    pub fn covers(&self, stream: StreamId, ticket: Ticket) -> bool {
        self.position(stream).is_ok_and(|at| self.entries[at].1 >= ticket)
    }

    pub fn advance(&mut self, stream: StreamId, ticket: Ticket) {
        match self.position(stream) {
            Ok(at) => self.entries[at].1 = self.entries[at].1.max(ticket),
            Err(at) => self.entries.insert(at, (stream, ticket)),
        }
    }

    /// Mostly the two have the same streams, so each is first looked for right after the one before.
    #[inline]
    pub fn join(&mut self, other: &Clock) {
        if !other.entries.is_empty() {
            self.merge(other);
        }
    }

    fn merge(&mut self, other: &Clock) {
        let (mut ours, mut missing) = (&mut self.entries[..], SmallVec::<[_; 4]>::new());
        for &(stream, ticket) in &other.entries {
            if ours.first().is_some_and(|&(first, _)| first < stream) {
                let before = ours.partition_point(|&(other, _)| other < stream);
                ours = &mut ours[before..];
            }
            if ours.first().is_some_and(|&(first, _)| first == stream) {
                ours[0].1 = ours[0].1.max(ticket);
                ours = &mut ours[1..];
            } else {
                missing.push((stream, ticket));
            }
        }
        match missing[..] {
            [] => {}
            [(stream, ticket)] => self.advance(stream, ticket),
            _ => {
                self.entries.extend_from_slice(&missing);
                // The stable sort merges the two runs in one pass.
                self.entries.sort();
            }
        }
    }

    /// Looks at the entries only when their number has doubled, so that it costs no more than adding them did.
    pub fn shed_if_grown(&mut self, mut is_needless: impl FnMut(StreamId, Ticket) -> bool) {
        if self.entries.len() > 2 * self.length_when_shed {
            self.entries.retain(|&mut (stream, ticket)| !is_needless(stream, ticket));
            self.length_when_shed = self.entries.len();
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (StreamId, Ticket)> + '_ {
        self.entries.iter().copied()
    }

    fn position(&self, stream: StreamId) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&stream, |&(stream, _)| stream)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_join_has_the_later_ticket_of_each_stream() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let (mut clocks, mut expected) = ([Clock::default(), Clock::default()], BTreeMap::new());
            for _ in 0..rng.usize(..24) {
                let (stream, ticket) = (rng.u64(..12), rng.u64(1..100));
                clocks[rng.usize(..2)].advance(stream, ticket);
                expected.entry(stream).and_modify(|last: &mut u64| *last = ticket.max(*last)).or_insert(ticket);
            }
            let [mut joined, other] = clocks;
            joined.join(&other);
            assert!(joined.entries().eq(expected));
        }
    }
}
