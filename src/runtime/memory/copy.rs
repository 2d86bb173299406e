//! Checking the two ends of a copy or a fill.

use std::ffi::c_void;

use super::transfer::{Rows, Source};
use super::{Pool, Shape, Transfer, check_host_pages};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result};
use crate::runtime::State;

/// One end of a copy as the program names it.
#[derive(Clone, Copy)]
pub struct Buffer {
    pub(in crate::runtime) name: &'static str,
    pub(in crate::runtime) address: usize,
    pub(in crate::runtime) pitch: usize,
}

impl Buffer {
    /// `pitch` is the distance between rows, and at least their width.
    ///
    /// # Safety
    /// Unless `pointer` is null or in memory of this library, the rows that the call names must be the caller's to read
    /// or write until it returns.
    pub unsafe fn new(name: &'static str, pointer: *const c_void, pitch: usize) -> Buffer {
        Buffer { name, address: pointer.expose_provenance(), pitch }
    }

    pub fn check_not_null(self) -> Result<()> {
        match self.address {
            0 => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("{} is null; it must point to memory", self.name))),
            _ => Ok(()),
        }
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

    pub(in crate::runtime) fn is_pageable(&self) -> bool {
        self.pools().contains(&None)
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
            _ => !self.is_pageable() || [actual, Direction::Any].contains(&claimed),
        };
        if !is_allowed {
            let message = format!("kind says {claimed:?}; here it must match the addresses, which say {actual:?}");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        Ok(actual)
    }
}

impl State {
    fn rows(&self, Buffer { name, address, pitch }: Buffer, shape: Shape, writes: bool) -> Result<Rows> {
        let length = (shape.height - 1).saturating_mul(pitch).saturating_add(shape.width);
        let region = self.memory.resolve(name, address, 0..length).map_err(refuse)?;
        let end = address.checked_add(length).filter(|&end| end <= isize::MAX as usize);
        let rows = end.map(|end| Rows { name, addresses: address..end, pitch, shape, region });
        let is_usable = |rows: &Rows| {
            // Holes between far rows need not be mapped.
            let row = |row| address + row * pitch..address + row * pitch + shape.width;
            rows.region.is_some()
                || check_host_pages(rows.addresses.clone(), writes)
                || (0..shape.height).all(|number| check_host_pages(row(number), writes))
        };
        rows.filter(is_usable).ok_or_else(|| {
            let usage = if writes { "writable" } else { "readable" };
            let message =
                format!("{name} ({address:#x}) is not device memory, nor {length} {usage} bytes of host memory");
            refuse(Finding::new(Kind::OutOfBounds, message))
        })
    }

    pub(in crate::runtime) fn plan_copy(&self, to: Buffer, from: Buffer, shape: Shape) -> Result<Transfer> {
        let (to, from) = (self.rows(to, shape, true)?, self.rows(from, shape, false)?);
        if let (Some(Pool::Device(target)), Some(Pool::Device(source))) = (to.pool(), from.pool())
            && !self.has_access(source, target)
        {
            self.check_access(from.name, target, source).map_err(refuse)?;
        }
        if to.addresses != from.addresses && to.footprint().overlaps(&from.footprint()) {
            let (ours, theirs) = (&to.addresses, &from.addresses);
            let message = format!("dst (at {ours:#x?}) shares bytes with src (at {theirs:#x?}); they must be apart");
            return Err(refuse(Finding::new(Kind::Overlap, message)));
        }
        Ok(Transfer { to, from: Source::Rows(from) })
    }

    pub(in crate::runtime) fn plan_fill(&self, to: Buffer, byte: u8, count: usize) -> Result<Transfer> {
        let to = self.rows(to, Shape::linear(count), true)?;
        if to.region.is_none() {
            let (name, address) = (to.name, to.addresses.start);
            let message =
                format!("{name} is at {address:#x}, in pageable host memory; it must be device or pinned memory");
            return Err(refuse(Finding::new(Kind::HostMemoryAsDevice, message)));
        }
        Ok(Transfer { to, from: Source::Fill(byte) })
    }
}
