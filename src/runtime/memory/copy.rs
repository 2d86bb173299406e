//! Checking the two ends of a copy or a fill.

use std::ffi::c_void;
use std::ops::Range;

use smallvec::SmallVec;

use super::mapping::check_host_pages;
use super::region::Pool;
use super::transfer::{Rows, Shape, Source, Transfer};
use crate::base::status::*;
use crate::base::{Accesses, Error, Finding, Kind, Result};
use crate::runtime::{Session, State};

/// One end of a copy as the program names it.
#[derive(Clone, Copy)]
pub struct Buffer {
    name: &'static str,
    address: usize,
    pitch: usize,
    /// Whether it is pageable memory that has been found usable.
    is_probed: bool,
}

impl Buffer {
    /// `pitch` is the distance between rows, and at least their width.
    ///
    /// # Safety
    /// Unless `pointer` is null or in memory of this library, the rows that the call names must be the caller's to read
    /// or write until it returns.
    pub unsafe fn new(name: &'static str, pointer: *const c_void, pitch: usize) -> Buffer {
        Buffer { name, address: pointer.expose_provenance(), pitch, is_probed: false }
    }

    pub fn check_not_null(self) -> Result<()> {
        match self.address {
            0 => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("{} is null; it must point to memory", self.name))),
            _ => Ok(()),
        }
    }

    pub(in crate::runtime) fn address(self) -> usize {
        self.address
    }

    pub fn is_same_as(self, other: Buffer) -> bool {
        (self.address, self.pitch) == (other.address, other.pitch)
    }
}

/// The direction that the program claims for a copy. The addresses decide, unless one is of pageable memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    HostToHost,
    HostToDevice,
    /// An upload whose source is read when it is queued.
    StagedToDevice,
    DeviceToHost,
    DeviceToDevice,
    Any,
}

fn refuse(finding: Finding) -> Error {
    finding.refuse(ACL_ERROR_RT_PARAM_INVALID)
}

impl Transfer {
    fn pools(&self) -> [Option<Pool>; 2] {
        [self.source().and_then(Rows::pool), self.to.pool()]
    }

    /// The name of an end in pageable memory, if there is one.
    pub(in crate::runtime) fn pageable_end(&self) -> Option<&'static str> {
        [&self.to].into_iter().chain(self.source()).find(|rows| rows.region.is_none()).map(|rows| rows.name)
    }

    /// The direction of the addresses. The card corrects a wrong claim only where it knows both.
    pub(in crate::runtime) fn direction(&self, claimed: Direction) -> Result<Direction> {
        let actual = match self.pools().map(|pool| matches!(pool, Some(Pool::Device(_)))) {
            [false, false] => Direction::HostToHost,
            [false, true] => Direction::HostToDevice,
            [true, false] => Direction::DeviceToHost,
            [true, true] => Direction::DeviceToDevice,
        };
        let is_allowed = match claimed {
            Direction::StagedToDevice => actual == Direction::HostToDevice,
            Direction::DeviceToDevice if actual != Direction::HostToHost => true,
            _ => self.pageable_end().is_none() || [actual, Direction::Any].contains(&claimed),
        };
        if !is_allowed {
            let message = format!("kind says {claimed:?}; here it must match the addresses, which say {actual:?}");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        Ok(actual)
    }
}

/// What a call has to do: one transfer, or with `--keep-going` those that stay inside their allocations.
pub type Transfers = SmallVec<[Transfer; 1]>;

/// A part of a call's rows: its first row, its first column and its shape.
type Piece = (usize, usize, Shape);

/// Asking the kernel about fewer pageable bytes is over too soon to hold up other threads.
const FEWEST_SLOW_BYTES: usize = 1 << 20;

impl Session {
    /// Finding out whether pageable memory can be used faults it in, which can take as long as the copy.
    fn probe(&mut self, end: Buffer, shape: Shape, writes: bool) -> Buffer {
        let addresses = end.address..end.address.saturating_add(shape.span(end.pitch));
        let is_slow = addresses.len() >= FEWEST_SLOW_BYTES && self.memory.chunk_at(end.address).is_none();
        Buffer { is_probed: is_slow && self.unlocked(|| check_host_pages(addresses, writes)), ..end }
    }

    /// It may release the lock.
    pub(in crate::runtime) fn plan_copy(&mut self, to: Buffer, from: Buffer, shape: Shape) -> Result<Transfers> {
        let (to, from) = (self.probe(to, shape, true), self.probe(from, shape, false));
        self.plan_probed_copy(to, from, shape)
    }
}

impl Buffer {
    fn at(self, (row, column, _): Piece) -> Buffer {
        Buffer { address: self.address + row * self.pitch + column, ..self }
    }
}

impl State {
    fn rows(
        &self,
        Buffer { name, address, pitch, is_probed }: Buffer,
        shape: Shape,
        writes: bool,
    ) -> Result<Rows, Finding> {
        let length = shape.span(pitch);
        let region = self.memory.resolve(name, address, 0..length)?;
        let end = address.checked_add(length).filter(|&end| end <= isize::MAX as usize);
        let rows = end.map(|end| Rows { name, addresses: address..end, pitch, shape, region });
        let is_usable = |rows: &Rows| {
            // Holes between far rows need not be mapped.
            rows.region.is_some()
                || is_probed
                || check_host_pages(rows.addresses.clone(), writes)
                || rows.row_addresses().all(|row| check_host_pages(row, writes))
        };
        rows.filter(is_usable).ok_or_else(|| {
            let usage = if writes { "writable" } else { "readable" };
            let message =
                format!("{name} ({address:#x}) is not device memory, nor {length} {usage} bytes of host memory");
            Finding::new(Kind::OutOfBounds, message)
        })
    }

    /// The pieces that lie inside the allocations of all ends, if an overrun is tolerated.
    fn pieces_inside(&mut self, ends: &[Buffer], shape: Shape) -> Result<Vec<Piece>> {
        let mut windows = Vec::new();
        for end in ends {
            let addresses = end.address..end.address.saturating_add(shape.span(end.pitch));
            let Err(finding) = self.memory.resolve(end.name, end.address, 0..shape.span(end.pitch)) else {
                windows.push(0..usize::MAX);
                continue;
            };
            match self.memory.inside(addresses).filter(|_| finding.kind == Kind::OutOfBounds) {
                Some(window) => self.tolerate(finding, ACL_ERROR_RT_PARAM_INVALID).map(|()| windows.push(window))?,
                None => return Err(refuse(finding)),
            }
        }
        let mut pieces = Vec::<Piece>::new();
        for row in 0..shape.height {
            let columns = ends.iter().zip(&windows).fold(0..shape.width, |columns: Range<usize>, (end, window)| {
                let start = end.address.saturating_add(row.saturating_mul(end.pitch));
                columns.start.max(window.start.saturating_sub(start))..columns.end.min(window.end.saturating_sub(start))
            });
            match pieces.last_mut() {
                _ if columns.is_empty() => {}
                Some((_, column, last)) if (*column..*column + last.width) == columns => last.height += 1,
                _ => pieces.push((row, columns.start, Shape::linear(columns.len()))),
            }
        }
        Ok(pieces)
    }

    /// Plans all of `shape` with `plan`, or what is tolerated of it.
    fn plan_pieces<const N: usize>(
        &mut self,
        ends: [Buffer; N],
        shape: Shape,
        plan: impl Fn(&State, [Buffer; N], Shape) -> Result<Transfer, Finding>,
    ) -> Result<Transfers> {
        if let Ok(whole) = plan(self, ends, shape) {
            return Ok([whole].into());
        }
        let pieces = self.pieces_inside(&ends, shape)?.into_iter();
        pieces.map(|piece| plan(self, ends.map(|end| end.at(piece)), piece.2).map_err(refuse)).collect()
    }

    fn plan_probed_copy(&mut self, to: Buffer, from: Buffer, shape: Shape) -> Result<Transfers> {
        let transfers = self.plan_pieces([to, from], shape, |state, [to, from], shape| {
            let (to, from) = (state.rows(to, shape, true)?, state.rows(from, shape, false)?);
            if let (Some(Pool::Device(target)), Some(Pool::Device(source))) = (to.pool(), from.pool())
                && state.config.soc.product.needs_peer_access()
                && !state.has_access(source, target)
                && !to.is_granted_to(source)
                && !from.is_granted_to(target)
            {
                state.check_access(from.name, target, source)?;
            }
            Ok(Transfer { to, from: Source::Rows(from) })
        })?;
        let mut ends = transfers.iter().filter_map(|transfer| Some((&transfer.to, transfer.source()?)));
        if let Some((ours, theirs)) = ends.find(|(ours, theirs)| ours.footprint().overlaps(&theirs.footprint()))
            && ours.addresses != theirs.addresses
        {
            let (ours, theirs) = (&ours.addresses, &theirs.addresses);
            let message = format!("dst (at {ours:#x?}) shares bytes with src (at {theirs:#x?}); they must be apart");
            self.tolerate(Finding::new(Kind::Overlap, message), ACL_ERROR_RT_PARAM_INVALID)?;
        }
        Ok(transfers)
    }

    pub(in crate::runtime) fn plan_fill(&mut self, to: Buffer, byte: u8, count: usize) -> Result<Transfers> {
        self.plan_pieces([to], Shape::linear(count), |state, [to], shape| {
            let to = state.rows(to, shape, true)?;
            if to.region.is_none() {
                let (name, address) = (to.name, to.addresses.start);
                let message =
                    format!("{name} is at {address:#x}, in pageable host memory; it must be device or pinned memory");
                return Err(Finding::new(Kind::HostMemoryAsDevice, message));
            }
            Ok(Transfer { to, from: Source::Fill(byte) })
        })
    }

    /// What the transfer uses, for a call that is past all other refusals.
    pub(in crate::runtime) fn accesses_of(&mut self, transfer: &Transfer) -> Result<Accesses> {
        let mut accesses = transfer.accesses();
        if let Some(overlap) = self.complete_accesses(&mut accesses, transfer.regions(), |_, _| true) {
            self.tolerate(overlap, ACL_ERROR_RT_PARAM_INVALID)?;
        }
        Ok(accesses)
    }
}
