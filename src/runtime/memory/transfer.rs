//! Moving bytes: a copy or a fill of one or more rows, with both ends checked.

use std::ops::Range;
use std::sync::Arc;

use super::blocks::out_of_host_memory;
use super::bytes::{copy_bytes, fill_bytes};
use super::region::{Pool, Region};
use super::zeroed::Zeroed;
use crate::base::{Access, Accesses, Bytes, Footprint, Result, StreamId};
use crate::os::tsan;

/// A copy hands on at most this many unwritten ranges of its source.
const MOST_GAPS: usize = 4096;

/// `height` rows of `width` bytes; neither is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub fn linear(count: usize) -> Shape {
        Shape { width: count, height: 1 }
    }

    /// From the first byte of the first row to the end of the last.
    pub(super) fn span(self, pitch: usize) -> usize {
        (self.height - 1).saturating_mul(pitch).saturating_add(self.width)
    }
}

/// One end of a transfer.
pub(super) struct Rows {
    pub name: &'static str,
    /// From the first byte of the first row to the end of the last.
    pub addresses: Range<usize>,
    pub pitch: usize,
    pub shape: Shape,
    /// `None` for the program's own pageable memory, which is valid only until the call returns.
    pub region: Option<Region>,
}

impl Rows {
    pub fn pool(&self) -> Option<Pool> {
        self.region.as_ref().map(|region| region.pool)
    }

    pub fn is_granted_to(&self, device: usize) -> bool {
        self.region.as_ref().is_some_and(|region| region.is_granted_to(device))
    }

    pub fn footprint(&self) -> Footprint {
        Footprint::strided(self.addresses.start, self.shape.width, [(self.shape.height, self.pitch)])
    }

    fn pinned(&self) -> Option<(&Region, Footprint)> {
        self.region.as_ref().filter(|region| region.pool == Pool::Pinned).map(|region| (region, self.footprint()))
    }

    fn on_device(&self) -> Option<&Region> {
        self.region.as_ref().filter(|region| region.pool != Pool::Pinned)
    }

    pub fn row_addresses(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (first, pitch, width) = (self.addresses.start, self.pitch, self.shape.width);
        (0..self.shape.height).map(move |row| first + row * pitch..first + row * pitch + width)
    }

    fn rows(&self) -> impl Iterator<Item = Bytes<'_>> {
        let (first, bytes) = (self.addresses.start, self.region.as_ref().map(Region::bytes));
        self.row_addresses().map(move |row| match bytes {
            Some(bytes) => &bytes[row.start - first..row.end - first],
            // SAFETY: rows without a region come from a `Buffer`, whose maker vouches for them, and are never queued.
            None => unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(row.start), row.len()) },
        })
    }
}

pub(super) enum Source {
    Rows(Rows),
    Fill(u8),
    /// What a source of one row held when the copy was queued.
    Kept(Arc<Zeroed>),
}

pub struct Transfer {
    pub(super) to: Rows,
    pub(super) from: Source,
}

impl Transfer {
    pub(super) fn source(&self) -> Option<&Rows> {
        if let Source::Rows(rows) = &self.from { Some(rows) } else { None }
    }

    pub fn pinned_source(&self) -> Option<(&Region, Footprint)> {
        self.source()?.pinned()
    }

    pub fn pinned_target(&self) -> Option<(&Region, Footprint)> {
        self.to.pinned()
    }

    /// The ends that are in the library's memory, the source first, each with whether it is written.
    fn ends(&self) -> impl Iterator<Item = (&Rows, &Region, bool)> {
        let ends = self.source().map(|rows| (rows, false)).into_iter().chain([(&self.to, true)]);
        ends.filter_map(|(rows, writes)| Some((rows, rows.region.as_ref()?, writes)))
    }

    pub(super) fn regions(&self) -> impl Iterator<Item = &Region> {
        self.ends().map(|(_, region, _)| region)
    }

    pub fn accesses(&self) -> Accesses {
        let access = |(rows, region, writes): (&Rows, &Region, bool)| Access {
            part: None,
            name: rows.name,
            bytes: rows.footprint(),
            writes,
            allocation: region.allocation(),
        };
        self.ends().map(access).collect()
    }

    /// Tells ThreadSanitizer that the calling thread uses the ends that are in host memory.
    pub fn announce_host_bytes(&self) {
        let ends = self.source().map(|rows| (rows, false)).into_iter().chain([(&self.to, true)]);
        ends.filter(|(rows, _)| rows.on_device().is_none())
            .for_each(|(rows, writes)| tsan::touch(rows.row_addresses(), writes));
    }

    /// The target counts as written, but for what a copy on the device takes from memory that is not.
    pub fn track_writes(&self) {
        let Some(target) = self.to.on_device() else {
            return;
        };
        let mut handed_on = Vec::new();
        if let Some((from, source)) = self.source().and_then(|rows| Some((rows, rows.on_device()?)))
            && source.first_unwritten(&from.footprint()).is_some()
        {
            for (from, to) in from.row_addresses().zip(self.to.row_addresses()) {
                let moved = |gap: Range<usize>| gap.start - from.start + to.start..gap.end - from.start + to.start;
                handed_on.extend(source.gaps(from.clone(), MOST_GAPS - handed_on.len()).into_iter().map(moved));
                if handed_on.len() == MOST_GAPS {
                    break;
                }
            }
        }
        target.mark_written(&self.to.footprint());
        handed_on.into_iter().for_each(|gap| target.mark_unwritten(gap));
    }

    /// Takes a copy of the source, which has one row, so that the program may change it at once.
    pub fn keep_source(&mut self) -> Result<()> {
        let width = self.to.shape.width;
        let kept = Zeroed::new(width).map_err(|error| out_of_host_memory(width, &error))?;
        self.write_into([kept.bytes()].into_iter());
        self.from = Source::Kept(Arc::new(kept));
        Ok(())
    }

    /// Writes the source into `rows`, which have its shape.
    fn write_into<'a>(&self, rows: impl Iterator<Item = Bytes<'a>>) {
        match &self.from {
            Source::Rows(from) => rows.zip(from.rows()).for_each(|(to, from)| copy_bytes(to, from)),
            Source::Fill(byte) => rows.for_each(|row| fill_bytes(row, *byte)),
            Source::Kept(kept) => rows.for_each(|row| copy_bytes(row, kept.bytes())),
        }
    }

    fn write(&self) {
        if let Some(region) = self.to.region.as_ref().filter(|_| !matches!(self.from, Source::Fill(0))) {
            region.expect_write(&self.to.footprint());
        }
        match (&self.from, &self.to.region) {
            (Source::Fill(byte), Some(region)) => region.fill(*byte),
            _ => self.write_into(self.to.rows()),
        }
    }

    /// Runs it for a synchronous call.
    pub fn run_now(&self) {
        let Some((region, bytes)) = self.pinned_target() else {
            return self.write();
        };
        // Overwriting the source of an upload in this way is a finding of its own.
        let (ledger, memory) = region.ledger();
        ledger.open(memory).sources.rewrite(memory, &bytes, || self.write());
    }

    /// Runs it as a task. Says whether it has staged pinned bytes that were not waiting to be shown before.
    pub fn run_on(&self, stream: StreamId) -> Result<bool> {
        if let Some((region, bytes)) = self.pinned_target() {
            let (ledger, memory) = region.ledger();
            let staged = ledger.open(memory).unseen.stage(memory, stream, bytes, |shadow| {
                self.write_into(self.to.row_addresses().map(|row| shadow.at(row)));
            });
            return staged.map_err(|error| out_of_host_memory(memory.bytes.len(), &error));
        }
        if let Some((from, (region, _))) = self.source().zip(self.pinned_source()) {
            // The device sees the downloads that the host does not see yet.
            let (ledger, memory) = region.ledger();
            let book = ledger.open(memory);
            if book.unseen.touches(from.addresses.clone()) {
                from.row_addresses().zip(self.to.rows()).for_each(|(from, to)| book.unseen.read(memory, from, to));
                return Ok(false);
            }
        }
        self.write();
        Ok(false)
    }
}
