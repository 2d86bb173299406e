//! What is known of the contents of one pinned allocation.
//!
//! Hashing and copying them takes as long as the buffer is large. So a call only posts such work, under the runtime's
//! lock and hence in the order of the calls, and whoever opens the ledger next does it without that lock.

mod sources;
mod unseen;

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};

pub(super) use sources::{Change, Editor, SourceKey, Upload};

use super::bytes::Span;
use crate::base::{Footprint, StreamId, lock};

type Chore = Box<dyn FnOnce(&mut Book, Span) + Send>;

#[derive(Default)]
pub(super) struct Ledger {
    chores: Mutex<VecDeque<Chore>>,
    book: Mutex<Book>,
}

#[derive(Default)]
pub(super) struct Book {
    pub sources: sources::Sources,
    pub unseen: unseen::Unseen,
}

impl Ledger {
    pub fn post(&self, chore: impl FnOnce(&mut Book, Span) + Send + 'static) {
        lock(&self.chores).push_back(Box::new(chore));
    }

    /// Does all that has been posted. `memory` is the allocation.
    pub fn open(&self, memory: Span) -> MutexGuard<'_, Book> {
        let mut book = lock(&self.book);
        let chores = std::mem::take(&mut *lock(&self.chores));
        chores.into_iter().for_each(|chore| chore(&mut book, memory));
        book
    }
}

impl Book {
    /// From now on downloads show at once, and the sources of uploads are not watched.
    pub fn bypass(&mut self, memory: Span) {
        self.sources.stop_watching();
        self.unseen.bypass(memory);
    }

    /// Lets the host see a download. Uploads from its bytes are meant to send them.
    pub fn publish(&mut self, memory: Span, stream: StreamId, bytes: &Footprint) {
        self.sources.rewrite(memory, bytes, || self.unseen.show(memory, bytes));
        self.unseen.remove(memory, stream, bytes);
    }
}
