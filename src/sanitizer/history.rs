//! One stream's accesses that the host has not waited for.

use crate::base::{Access, Footprint, IntervalMap, TaskId, Ticket};

/// A handful of launches between synchronisations is the usual case, and a list is cheaper for that than a tree.
const MOST_RECENT: usize = 32;

pub struct Use {
    pub task: TaskId,
    pub access: Access,
}

#[derive(Default)]
pub struct History {
    recent: Vec<Use>,
    /// Only the last use of the same bytes in the same way is kept, so a loop of launches stays flat.
    older: IntervalMap<Use>,
    newest: Ticket,
    /// Uses up to this ticket no longer count, though they may still be stored.
    forgotten: Ticket,
    /// The size of `older` after its last sweep.
    swept_size: usize,
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.newest <= self.forgotten
    }

    pub fn add(&mut self, task: TaskId, accesses: &[Access]) {
        if self.recent.len() >= MOST_RECENT {
            self.file_recent();
        }
        self.recent.extend(accesses.iter().map(|access| Use { task, access: access.clone() }));
        self.newest = task.ticket;
    }

    fn file_recent(&mut self) {
        for new in self.recent.drain(..).filter(|new| new.task.ticket > self.forgotten) {
            let uses = self.older.values_mut(new.access.bytes.extent().into());
            uses.retain(|old| old.access.writes != new.access.writes || old.access.bytes != new.access.bytes);
            uses.push(new);
        }
        if self.older.range_count() > 2 * self.swept_size + MOST_RECENT {
            self.older.retain(|old| old.task.ticket > self.forgotten);
            self.swept_size = self.older.range_count();
        }
    }

    /// Makes an empty history ready for another stream, whose waiting tasks may have older tickets.
    pub fn restart(&mut self) {
        (self.newest, self.forgotten) = (0, 0);
    }

    pub fn forget_through(&mut self, ticket: Ticket) {
        self.forgotten = self.forgotten.max(ticket);
        if self.is_empty() {
            self.recent.clear();
            (self.older, self.swept_size) = (IntervalMap::default(), 0);
        }
    }

    /// The last use that shares a byte with `bytes`, where either side writes, and that `is_ordered` does not excuse.
    pub fn last_conflict(&self, bytes: &Footprint, writes: bool, is_ordered: impl Fn(Ticket) -> bool) -> Option<&Use> {
        if self.is_empty() || is_ordered(self.newest) {
            return None;
        }
        let conflicts = |other: &&Use| {
            (writes || other.access.writes)
                && other.task.ticket > self.forgotten
                && !is_ordered(other.task.ticket)
                && bytes.overlaps(&other.access.bytes)
        };
        let older = || self.older.overlapping(bytes.extent()).filter(conflicts).max_by_key(|other| other.task.ticket);
        self.recent.iter().rev().find(conflicts).or_else(older)
    }
}
