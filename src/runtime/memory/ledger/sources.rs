//! Noticing that the host has changed the source of an upload.
//!
//! All uploads of one stream from the same bytes share one digest and one count of the changes seen, so a look costs
//! the same however many of them are queued.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::base::{Footprint, IntervalMap, Role, Site, StreamId, TaskId, Ticket};
use crate::runtime::memory::bytes::Span;

pub type SourceKey = (StreamId, Footprint);

/// A callback that may edit a source. What changes while it runs is taken for its work.
#[derive(Default)]
pub struct Editor {
    has_started: AtomicBool,
    has_returned: AtomicBool,
}

impl Editor {
    pub fn run(&self, callback: impl FnOnce()) {
        self.has_started.store(true, SeqCst);
        callback();
        self.has_returned.store(true, SeqCst);
    }
}

#[derive(Clone, Copy)]
pub struct Upload {
    pub task: TaskId,
    /// Whether a callback comes before or after it, through which the host may have waited by its own means.
    pub meets_callback: bool,
}

/// An upload whose source has changed.
pub struct Change {
    pub upload: Upload,
    pub bytes: Footprint,
    /// The call by which it had.
    pub seen_at: Option<(Role, Site)>,
}

#[derive(Default)]
struct Watch {
    /// `None` while changes cannot be told from a callback's.
    digest: Option<u64>,
    changes: u64,
    editors: Vec<Arc<Editor>>,
    /// Oldest first, each with the changes that came before it.
    uploads: VecDeque<(Upload, u64)>,
}

impl Watch {
    fn is_being_edited(&self) -> bool {
        self.editors.iter().any(|editor| editor.has_started.load(SeqCst))
    }

    fn look(&mut self, memory: Span, bytes: &Footprint) {
        let was_edited = self.editors.extract_if(.., |editor| editor.has_returned.load(SeqCst)).count() > 0;
        if self.digest.is_some() && !self.is_being_edited() {
            let digest = Some(memory.digest(bytes));
            // An editor may have started during the hashing.
            self.changes += u64::from(digest != self.digest && !was_edited && !self.is_being_edited());
            self.digest = digest;
        }
    }
}

#[derive(Default)]
pub struct Sources {
    watches: BTreeMap<SourceKey, Watch>,
    by_address: IntervalMap<SourceKey>,
    pub changes: Vec<Change>,
    is_off: bool,
}

impl Sources {
    pub fn stop_watching(&mut self) {
        *self = Sources { changes: std::mem::take(&mut self.changes), is_off: true, ..Sources::default() };
    }

    pub fn add(&mut self, memory: Span, key: &SourceKey, upload: Upload, editors: Vec<Arc<Editor>>) {
        if self.is_off {
            return;
        }
        let watch = self.watches.entry(key.clone()).or_insert_with(|| {
            self.by_address.values_mut(key.1.extent().into()).push(key.clone());
            Watch::default()
        });
        for editor in editors {
            if !watch.editors.iter().any(|other| Arc::ptr_eq(other, &editor)) {
                watch.editors.push(editor);
            }
        }
        watch.look(memory, &key.1);
        watch.uploads.push_back((upload, watch.changes));
        self.resume(memory, key);
    }

    pub fn look(&mut self, memory: Span, key: &SourceKey) {
        self.watches.get_mut(key).into_iter().for_each(|watch| watch.look(memory, &key.1));
    }

    /// The editor has not started. Without one, changes pass unnoticed until [`Sources::resume`].
    pub fn admit(&mut self, memory: Span, key: &SourceKey, editor: Option<Arc<Editor>>) {
        if let Some(watch) = self.watches.get_mut(key) {
            watch.look(memory, &key.1);
            watch.digest = watch.digest.filter(|_| editor.is_some());
            watch.editors.extend(editor);
        }
    }

    pub fn resume(&mut self, memory: Span, key: &SourceKey) {
        if let Some(watch) = self.watches.get_mut(key) {
            watch.digest.get_or_insert_with(|| memory.digest(&key.1));
        }
    }

    /// A callback has been queued behind the uploads up to `ticket`. It cannot excuse what has changed already.
    pub fn meet_callback(&mut self, memory: Span, key: &SourceKey, ticket: Ticket, callback: Site) {
        let Some(watch) = self.watches.get_mut(key) else {
            return;
        };
        let is_first = |upload: &Upload| upload.task.ticket <= ticket && !upload.meets_callback;
        if watch.uploads.iter().any(|(upload, _)| is_first(upload)) {
            watch.look(memory, &key.1);
        }
        watch.uploads.retain_mut(|(upload, before)| {
            let has_changed = is_first(upload) && *before < watch.changes;
            if has_changed {
                let (upload, seen_at) = (*upload, Some((Role::Launch, callback)));
                self.changes.push(Change { upload, bytes: key.1.clone(), seen_at });
            }
            upload.meets_callback |= upload.task.ticket <= ticket;
            !has_changed
        });
    }

    /// Ends the uploads up to `ticket`, judging them by the looks so far.
    pub fn retire(&mut self, key: &SourceKey, ticket: Ticket, seen_at: Option<(Role, Site)>) {
        let Some(watch) = self.watches.get_mut(key) else {
            return;
        };
        while let Some((upload, before)) = watch.uploads.pop_front_if(|(upload, _)| upload.task.ticket <= ticket) {
            self.changes.extend((before < watch.changes).then(|| Change { upload, bytes: key.1.clone(), seen_at }));
        }
        if watch.uploads.is_empty() {
            self.watches.remove(key);
            self.by_address.retain_at(key.1.extent().into(), |other| other != key);
        }
    }

    /// Has `write` change `bytes` for the library, which is no change by the host.
    pub fn rewrite(&mut self, memory: Span, bytes: &Footprint, write: impl FnOnce()) {
        let touched: Vec<_> =
            self.by_address.overlapping(bytes.extent()).filter(|key| key.1.overlaps(bytes)).cloned().collect();
        touched.iter().for_each(|key| self.look(memory, key));
        write();
        for key in &touched {
            if let Some(watch) = self.watches.get_mut(key).filter(|watch| !watch.is_being_edited()) {
                watch.digest = watch.digest.map(|_| memory.digest(&key.1));
            }
        }
    }
}
