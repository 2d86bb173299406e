//! Queued copies to and from pinned memory.
//!
//! The host's own loads and stores are invisible to the library. So a download stays out of sight until the host has
//! waited for it, and an upload's source is compared then with what it held when the upload was queued.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU8;

use super::transfer::{Rows, copy_bytes, staging_buffer};
use super::{Pool, Transfer};
use crate::base::{Clock, Finding, Footprint, IntervalKey, IntervalMap, Kind, Result, Role, StreamId, TaskId, Ticket};
use crate::runtime::State;

struct Upload {
    task: TaskId,
    source: Rows,
    /// `None` once there is nothing more to learn from comparing.
    digest: Cell<Option<u64>>,
}

impl Upload {
    /// Reports a change at most once.
    fn has_changed(&self) -> bool {
        let has_changed = self.digest.get().is_some_and(|digest| digest != self.source.digest());
        if has_changed {
            self.digest.set(None);
        }
        has_changed
    }

    fn accept_contents(&self) {
        self.digest.set(self.digest.get().map(|_| self.source.digest()));
    }
}

pub(in crate::runtime) struct Download {
    task: TaskId,
    /// Its place in the order in which downloads finished.
    number: u64,
    target: Rows,
    /// The rows without their padding.
    bytes: Vec<AtomicU8>,
}

impl Download {
    /// Writes the part that falls into `window`, the bytes of the addresses from `start`.
    fn write_to(&self, window: &[AtomicU8], start: usize) {
        for (number, row) in self.bytes.chunks(self.target.shape.width).enumerate() {
            let row_start = self.target.addresses.start + number * self.target.pitch;
            let (first, end) = (row_start.max(start), (row_start + row.len()).min(start + window.len()));
            if first < end {
                copy_bytes(&window[first - start..end - start], &row[first - row_start..end - row_start]);
            }
        }
    }
}

/// One stream's copies that the host has not waited for, oldest first.
#[derive(Default)]
struct Unsettled {
    uploads: VecDeque<Upload>,
    downloads: VecDeque<Arc<Download>>,
}

impl Unsettled {
    fn upload(&self, ticket: Ticket) -> Option<&Upload> {
        self.uploads.binary_search_by_key(&ticket, |upload| upload.task.ticket).ok().map(|at| &self.uploads[at])
    }
}

#[derive(Default)]
pub struct PinnedTraffic {
    streams: BTreeMap<StreamId, Unsettled>,
    /// For each range, the streams that upload from it and how often.
    upload_sources: IntervalMap<(StreamId, usize)>,
    download_targets: IntervalMap<Arc<Download>>,
    downloads_finished: u64,
}

fn key(rows: &Rows) -> IntervalKey {
    rows.addresses.clone().into()
}

fn pinned_source(transfer: &Transfer) -> Option<&Rows> {
    transfer.source().filter(|rows| rows.pool() == Some(Pool::Pinned))
}

impl PinnedTraffic {
    pub fn watch(&mut self, task: TaskId, transfer: &Transfer) {
        let Some(source) = pinned_source(transfer) else {
            return;
        };
        let users = self.upload_sources.values_mut(key(source));
        match users.iter_mut().find(|(stream, _)| *stream == task.stream) {
            Some((_, count)) => *count += 1,
            None => users.push((task.stream, 1)),
        }
        let upload = Upload { task, source: source.clone(), digest: Cell::new(Some(source.digest())) };
        self.streams.entry(task.stream).or_default().uploads.push_back(upload);
    }

    /// For bytes that a call frees or overwrites, which is a finding of its own.
    pub fn stop_watching(&mut self, bytes: &Footprint) {
        let uploads = self.uploads_from(bytes.extent());
        uploads
            .iter()
            .filter(|upload| upload.source.footprint().overlaps(bytes))
            .for_each(|upload| upload.digest.set(None));
    }

    /// Drops the copies of a stream that was destroyed without waiting.
    pub fn forget(&mut self, stream: StreamId) {
        self.take(stream, Ticket::MAX, &mut Vec::new(), &mut Vec::new());
        self.streams.remove(&stream);
    }

    fn uploads_from(&self, addresses: Range<usize>) -> Vec<&Upload> {
        let mut streams: Vec<_> =
            self.upload_sources.overlapping(addresses.clone()).map(|&(stream, _)| stream).collect();
        streams.sort_unstable();
        streams.dedup();
        let uploads = streams.iter().flat_map(|stream| &self.streams[stream].uploads);
        let overlaps = |source: &Range<usize>| source.start < addresses.end && addresses.start < source.end;
        uploads.filter(|upload| overlaps(&upload.source.addresses)).collect()
    }

    /// Moves out the stream's copies up to the ticket.
    fn take(
        &mut self,
        stream: StreamId,
        ticket: Ticket,
        uploads: &mut Vec<Upload>,
        downloads: &mut Vec<Arc<Download>>,
    ) {
        let Some(unsettled) = self.streams.get_mut(&stream) else {
            return;
        };
        while let Some(upload) = unsettled.uploads.pop_front_if(|upload| upload.task.ticket <= ticket) {
            self.upload_sources.retain_at(key(&upload.source), |(user, count)| {
                *count -= usize::from(*user == stream);
                *count > 0
            });
            uploads.push(upload);
        }
        while let Some(download) = unsettled.downloads.pop_front_if(|download| download.task.ticket <= ticket) {
            self.download_targets.retain_at(key(&download.target), |other| other.number != download.number);
            downloads.push(download);
        }
    }

    /// The staged downloads that lie over the transfer's source, oldest first.
    pub(in crate::runtime) fn start_upload(
        &self,
        task: TaskId,
        transfer: &Transfer,
        follows_callback: bool,
    ) -> Vec<Arc<Download>> {
        let Some(source) = pinned_source(transfer) else {
            return Vec::new();
        };
        // A callback ordered before the upload may have filled its source after it was queued.
        if follows_callback {
            let upload = self.streams.get(&task.stream).and_then(|unsettled| unsettled.upload(task.ticket));
            upload.inspect(|upload| upload.accept_contents());
        }
        let mut unpublished: Vec<_> = self.download_targets.overlapping(source.addresses.clone()).cloned().collect();
        unpublished.sort_unstable_by_key(|download| download.number);
        unpublished
    }

    /// `last_lookout` is the stream's last task at which the host could see an earlier download.
    pub(in crate::runtime) fn stage(&mut self, task: TaskId, target: Rows, bytes: Vec<AtomicU8>, last_lookout: Ticket) {
        self.downloads_finished += 1;
        let download = Arc::new(Download { task, number: self.downloads_finished, target, bytes });
        let (target, queue) = (&download.target, &mut self.streams.entry(task.stream).or_default().downloads);
        // A download that this one covers before anybody can look is dropped, so that a loop of them stays flat.
        let is_covered =
            |old: &mut Arc<Download>| old.task.ticket > last_lookout && old.target.footprint() == target.footprint();
        queue.pop_back_if(is_covered);
        // Uploads only need the newest bytes of each range.
        let staged = self.download_targets.values_mut(key(target));
        staged.retain(|old| old.target.footprint() != target.footprint());
        staged.push(download.clone());
        queue.push_back(download);
    }
}

impl State {
    /// The host, or a callback, now knows that all of `clock` has finished.
    pub(in crate::runtime) fn settle_pinned(&mut self, clock: &Clock) {
        let (traffic, mut uploads, mut downloads) = (&mut self.memory.pinned, Vec::new(), Vec::new());
        if traffic.streams.is_empty() {
            return;
        }
        clock.entries().for_each(|(stream, ticket)| traffic.take(stream, ticket, &mut uploads, &mut downloads));
        let mut changed: Vec<_> = uploads.iter().filter(|upload| upload.has_changed()).map(changed_source).collect();
        downloads.sort_unstable_by_key(|download| download.number);
        for download in downloads {
            // Later uploads from these bytes are meant to send the download.
            let later = traffic.uploads_from(download.target.addresses.clone());
            changed.extend(later.iter().copied().filter(|upload| upload.has_changed()).map(changed_source));
            download.write_to(download.target.bytes(), download.target.addresses.start);
            later.iter().for_each(|upload| upload.accept_contents());
        }
        for (upload, mut finding) in changed {
            finding.related.extend((self.site.address != 0).then_some((Role::Synchronization, self.site)));
            self.report(upload.site, &finding);
        }
    }
}

fn changed_source(upload: &Upload) -> (TaskId, Finding) {
    let (addresses, stream) = (&upload.source.addresses, upload.task.stream);
    let message = format!(
        "src ({} pinned bytes at {:#x}) changed between this upload on stream {stream} and the wait for it",
        addresses.len(),
        addresses.start
    );
    let mut finding = Finding::new(Kind::HostBufferInFlight, message);
    finding.related.extend(upload.source.region.as_ref().map(|region| (Role::Allocation, region.allocation())));
    (upload.task, finding)
}

impl Transfer {
    /// The source's rows, without their padding.
    pub(in crate::runtime) fn download(&self) -> Result<Vec<AtomicU8>> {
        let bytes = staging_buffer(self.to.shape.width * self.to.shape.height)?;
        self.write_into(bytes.chunks(self.to.shape.width));
        Ok(bytes)
    }

    /// The device sees the downloads that the host does not see yet.
    pub(in crate::runtime) fn upload(&self, unpublished: &[Arc<Download>]) -> Result<()> {
        let Some(source) = self.source().filter(|_| !unpublished.is_empty()) else {
            self.write_into(self.to.rows());
            return Ok(());
        };
        let bytes = staging_buffer(source.addresses.len())?;
        copy_bytes(&bytes, source.bytes());
        unpublished.iter().for_each(|download| download.write_to(&bytes, source.addresses.start));
        self.to.rows().zip(source.rows_of(&bytes)).for_each(|(to, from)| copy_bytes(to, from));
        Ok(())
    }
}
