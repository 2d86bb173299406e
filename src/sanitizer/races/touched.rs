//! The bytes that one stream's indexed tasks have touched. They are listed only when somebody asks.

use std::collections::VecDeque;
use std::sync::Arc;

use super::shelf::{Shelf, Use, Window};
use crate::base::{Access, Footprint, Listing, TaskId, Ticket};

/// Past either of these, the oldest task is let go.
const MOST_TASKS: usize = 1024;
const MOST_INDEX_BYTES: usize = 64 << 20;
/// A task with more indices than this is not worth listing on the off chance, and counts as maybe touching everything.
const MOST_INDEX_BYTES_TO_LIST: usize = 2 << 10;

#[derive(Default)]
pub struct Touched {
    unlisted: VecDeque<(TaskId, Arc<dyn Listing>)>,
    index_bytes: usize,
    pub listed: Shelf,
    /// Whole operands, of which nobody knows any more which bytes were touched.
    pub unknown: Shelf,
}

/// The bytes of an access, with neighbours joined; `None` if they are not known.
pub fn pieces(listing: &dyn Listing, access: &Access) -> Option<Vec<Footprint>> {
    let mut pieces = Vec::new();
    listing.list(access, &mut |piece| pieces.push(piece)).then_some(())?;
    pieces.sort_unstable();
    pieces.dedup_by(|next, kept| next == kept || kept.absorb(next));
    Some(pieces)
}

impl Touched {
    /// `asked` is as for [`Shelf::add`].
    pub fn add(&mut self, task: TaskId, listing: Arc<dyn Listing>, asked: Window, is_doubted: bool) {
        self.index_bytes += listing.index_bytes();
        self.unlisted.push_back((task, listing));
        while self.unlisted.len() > MOST_TASKS || (self.index_bytes > MOST_INDEX_BYTES && self.unlisted.len() > 1) {
            self.file_oldest(asked, is_doubted || self.unlisted[0].1.index_bytes() <= MOST_INDEX_BYTES_TO_LIST);
        }
    }

    pub fn list_through(&mut self, ticket: Ticket, asked: Window) {
        while self.unlisted.front().is_some_and(|(task, _)| task.ticket <= ticket) {
            self.file_oldest(asked, true);
        }
    }

    /// Lets go of the tasks up to the start of `asked`.
    pub fn forget(&mut self, asked: Window) {
        self.list_through(asked.after, asked);
    }

    fn file_oldest(&mut self, asked: Window, is_worth_listing: bool) {
        let Some((task, listing)) = self.unlisted.pop_front() else { return };
        self.index_bytes -= listing.index_bytes();
        for access in listing.accesses().iter().filter(|_| task.ticket > asked.after) {
            let whole = Arc::new(Use { task, access: access.clone() });
            match is_worth_listing.then(|| pieces(&*listing, access)).flatten() {
                Some(pieces) => pieces.iter().for_each(|piece| self.listed.add(piece, whole.clone(), asked)),
                None => self.unknown.add(&access.bytes, whole, asked),
            }
        }
    }
}
