//! One stream's accesses that the host has not waited for.

use std::sync::Arc;

use super::shelf::{Hit, Shelf, Use, Window};
use crate::base::{Access, Footprint, TaskId, Ticket};

/// A handful of launches between synchronisations is the usual case, and a list is cheaper for that than a tree.
const MOST_RECENT: usize = 32;
const KEPT_RECENT: usize = 8;
/// A list that nobody searches may grow this long, which spares a program with one stream the tree.
const MOST_UNSEARCHED: usize = 8192;

#[derive(Default)]
pub struct History {
    recent: Vec<Use>,
    /// The older uses of all of their bytes, and those of only some.
    older: Option<Box<[Shelf; 2]>>,
    pub newest: Ticket,
    pub newest_partial: Ticket,
    /// Uses up to this ticket no longer count, though they may still be stored.
    pub forgotten: Ticket,
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.newest <= self.forgotten
    }

    /// `asked` is as for [`Shelf::add`].
    pub fn add(&mut self, task: TaskId, accesses: &[Access], asked: Window) {
        for access in accesses {
            self.recent.push(Use { task, access: access.clone() });
            if access.part.is_some() {
                self.newest_partial = task.ticket;
            }
        }
        self.newest = task.ticket;
        if self.recent.len() > MOST_UNSEARCHED {
            self.tidy(asked);
        }
    }

    /// Makes searches quick. `asked` is as for [`Shelf::add`].
    pub fn tidy(&mut self, asked: Window) {
        if self.recent.len() > MOST_RECENT {
            let shelves = self.older.get_or_insert_default();
            for old in self.recent.drain(..self.recent.len() - KEPT_RECENT).filter(|old| old.task.ticket > asked.after)
            {
                let old = Arc::new(old);
                shelves[usize::from(old.access.part.is_some())].add(&old.access.bytes, old.clone(), asked);
            }
        }
    }

    /// Keeps its buffer, for this stream or another.
    pub fn clear(&mut self) {
        self.recent.clear();
        (self.older, self.newest, self.newest_partial, self.forgotten) = (None, 0, 0, 0);
    }

    /// The tickets that still count after `ordered`.
    pub fn window(&self, ordered: Ticket) -> Window {
        Window { after: self.forgotten.max(ordered), through: self.newest }
    }

    /// Those that count now, and all later ones.
    pub fn window_to_come(&self) -> Window {
        Window { after: self.forgotten, through: Ticket::MAX }
    }

    fn recent_conflict(&self, bytes: &Footprint, writes: bool, window: Window, is_partial: bool) -> Option<Hit<'_>> {
        let mut uses = self.recent.iter().rev().take_while(|other| other.task.ticket > window.after);
        let found = uses.find(|Use { task, access }| {
            (writes || access.writes)
                && access.part.is_some() == is_partial
                && window.holds(task.ticket)
                && bytes.overlaps(&access.bytes)
        });
        found.map(|other| (&other.access.bytes, other))
    }

    /// The last use, of all its bytes or of only some, that shares a byte with `bytes` where either side writes.
    pub fn last_conflict(&self, bytes: &Footprint, writes: bool, window: Window, is_partial: bool) -> Option<Hit<'_>> {
        let older = || self.older.as_ref()?[usize::from(is_partial)].last_conflict(bytes, writes, window);
        self.recent_conflict(bytes, writes, window, is_partial).or_else(older)
    }

    pub fn has_conflict(&self, access: &Access, window: Window) -> bool {
        let Access { bytes, writes, .. } = access;
        let mut shelves = self.older.iter().flat_map(|shelves| shelves.iter());
        [false, true].into_iter().any(|is_partial| self.recent_conflict(bytes, *writes, window, is_partial).is_some())
            || shelves.any(|shelf| shelf.conflicts(bytes, *writes, window).next().is_some())
    }

    /// Each with whether it is written.
    pub fn footprints(&self) -> impl Iterator<Item = (&Footprint, bool)> {
        let older = self.older.iter().flat_map(|shelves| shelves.iter()).flat_map(Shelf::footprints);
        self.recent.iter().map(|Use { access, .. }| (&access.bytes, access.writes)).chain(older)
    }
}
