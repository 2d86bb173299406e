//! Work that calls have posted to ledgers, and must see done before they return.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Clock, Finding, Kind, Role, Site, StreamId, Ticket};
use crate::os::posix_thread;
use crate::runtime::memory::bytes::Span;
use crate::runtime::memory::ledger::{Book, Change};
use crate::runtime::memory::region::Region;

struct Debt {
    region: Region,
    /// The first download that it publishes, if any.
    download: Option<(StreamId, Ticket)>,
}

/// By thread.
#[derive(Default)]
pub struct Debts(BTreeMap<u64, Vec<Debt>>);

/// The ledgers that a thread has to open.
pub struct Errand(Vec<Region>);

impl Debts {
    pub(super) fn post(&mut self, region: &Region, chore: impl FnOnce(&mut Book, Span) + Send + 'static) {
        self.post_for(None, region, chore);
    }

    pub(super) fn post_for(
        &mut self,
        download: Option<(StreamId, Ticket)>,
        region: &Region,
        chore: impl FnOnce(&mut Book, Span) + Send + 'static,
    ) {
        region.ledger().0.post(chore);
        let (ours, stream) = (self.0.entry(posix_thread()).or_default(), download.map(|(stream, _)| stream));
        let is_covered = |last: &Debt| {
            Arc::ptr_eq(&last.region.storage, &region.storage) && last.download.map(|(stream, _)| stream) == stream
        };
        if !ours.last().is_some_and(is_covered) {
            ours.push(Debt { region: region.clone(), download });
        }
    }

    /// This thread too has waited for `clock`, so it too must wait for the downloads that others are publishing.
    pub(super) fn share(&mut self, clock: &Clock) {
        let others = self.0.iter().filter(|&(&thread, _)| thread != posix_thread()).flat_map(|(_, debts)| debts);
        let awaited = others.filter(|debt| debt.download.is_some_and(|(stream, ticket)| clock.covers(stream, ticket)));
        for region in awaited.map(|debt| debt.region.clone()).collect::<Vec<_>>() {
            self.post(&region, |_, _| ());
        }
    }

    pub fn has_ours(&self) -> bool {
        !self.0.is_empty() && self.0.contains_key(&posix_thread())
    }

    /// This thread's debts, which stay until [`Debts::clear_ours`].
    pub fn ours(&self) -> Errand {
        Errand(self.0.get(&posix_thread()).into_iter().flatten().map(|debt| debt.region.clone()).collect())
    }

    pub fn clear_ours(&mut self) {
        self.0.remove(&posix_thread());
    }
}

impl Errand {
    /// To be run without the runtime's lock. Returns what it found, each with the call to blame.
    pub fn run(self) -> Vec<(Site, Finding)> {
        let findings_in = |region: Region| {
            let (ledger, memory) = region.ledger();
            let changes = std::mem::take(&mut ledger.open(memory).sources.changes);
            changes.into_iter().map(move |change| (change.upload.task.site, explain(&change, region.allocation())))
        };
        self.0.into_iter().flat_map(findings_in).collect()
    }
}

fn explain(Change { upload, bytes, seen_at }: &Change, allocation: Site) -> Finding {
    let (addresses, stream) = (bytes.extent(), upload.task.stream);
    let mut message = format!(
        "src ({} pinned bytes at {:#x}) changed between this upload on stream {stream} and the wait for it",
        addresses.len(),
        addresses.start
    );
    if upload.meets_callback {
        message += "; that is safe only if the host has agreed on it with a callback, which aclsim cannot see";
    }
    let mut finding = Finding::new(Kind::HostBufferInFlight, message).with(Role::Allocation, allocation);
    finding.related.extend(*seen_at);
    if upload.meets_callback { finding.into_warning() } else { finding }
}
