//! Copies and fills as the program asks for them, at once or on a stream.

use std::ffi::c_void;

use super::transfer::{Rows, Source};
use super::{Pool, Shape, Transfer, check_host_pages};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Record, Result};
use crate::runtime::queue::Action;
use crate::runtime::{Handle, Session, State, Timeout};

/// One end of a copy as the program names it.
#[derive(Clone, Copy)]
pub struct Buffer {
    name: &'static str,
    address: usize,
    pitch: usize,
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

/// The direction that the program claims for a copy. The addresses decide, except with pageable memory on a stream.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    HostToHost,
    HostToDevice,
    DeviceToHost,
    DeviceToDevice,
    Any,
}

fn refuse(finding: Finding) -> Error {
    finding.refuse(ACL_ERROR_RT_PARAM_INVALID)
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

    fn plan_copy(&self, to: Buffer, from: Buffer, shape: Shape) -> Result<Transfer> {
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

    fn plan_fill(&self, to: Buffer, byte: u8, count: usize) -> Result<Transfer> {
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

impl Session {
    /// Copies at once and waits for no stream, not even the default one.
    pub fn copy_now(&mut self, to: Buffer, from: Buffer, shape: Shape) -> Result<()> {
        self.current_context()?;
        let transfer = self.plan_copy(to, from, shape)?;
        self.transfer_now(&transfer)
    }

    pub fn fill_now(&mut self, to: Buffer, byte: u8, count: usize) -> Result<()> {
        self.current_context()?;
        let transfer = self.plan_fill(to, byte, count)?;
        self.transfer_now(&transfer)
    }

    pub fn copy_on_stream(
        &mut self,
        to: Buffer,
        from: Buffer,
        shape: Shape,
        claimed: Direction,
        stream: Handle,
    ) -> Result<()> {
        let id = self.open_stream(stream)?;
        let transfer = self.plan_copy(to, from, shape)?;
        let pools = [transfer.source().and_then(Rows::pool), transfer.to.pool()];
        let actual = match pools.map(|pool| matches!(pool, Some(Pool::Device(_)))) {
            [false, false] => Direction::HostToHost,
            [false, true] => Direction::HostToDevice,
            [true, false] => Direction::DeviceToHost,
            [true, true] => Direction::DeviceToDevice,
        };
        let is_pageable = pools.contains(&None);
        if is_pageable && ![actual, Direction::Any, Direction::DeviceToDevice].contains(&claimed) {
            let message =
                format!("kind says {claimed:?}; with pageable memory it must match the addresses, {actual:?}");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        if actual == Direction::HostToHost {
            let message = "dst and src are both host memory; an asynchronous copy needs one of them on a device";
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        if to.is_same_as(from) {
            return Ok(());
        }
        if is_pageable {
            // The device cannot reach pageable memory, so the card too waits for the stream and copies at once.
            self.synchronize_stream(stream, Timeout::NONE)?;
            return self.transfer_now(&transfer);
        }
        self.enqueue(id, transfer.accesses(), Action::Transfer(transfer));
        Ok(())
    }

    pub fn fill_on_stream(&mut self, to: Buffer, byte: u8, count: usize, stream: Handle) -> Result<()> {
        let id = self.open_stream(stream)?;
        let transfer = self.plan_fill(to, byte, count)?;
        self.enqueue(id, transfer.accesses(), Action::Transfer(transfer));
        Ok(())
    }

    fn transfer_now(&mut self, transfer: &Transfer) -> Result<()> {
        let (accesses, state) = (transfer.accesses(), &mut **self);
        state.observer.observe(&Record::HostAccess {
            site: state.site,
            accesses: &accesses,
            after: &state.callbacks.order(),
        });
        if state.config.checks {
            transfer.track_writes();
            state.memory.pinned.stop_watching(&transfer.to.footprint());
        }
        self.run_claimed(&accesses, || {
            transfer.write_into(transfer.to.rows());
            Ok(())
        })?;
        self.announce_progress();
        self.ensure_worker();
        Ok(())
    }
}
