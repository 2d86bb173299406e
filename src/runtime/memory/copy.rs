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

    fn is_pageable(&self) -> bool {
        self.pools().contains(&None)
    }

    /// The direction of the addresses. The card corrects a wrong claim only where it knows both.
    fn direction(&self, claimed: Direction) -> Result<Direction> {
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

    /// The same for rows, which the card copies at once only between the host and a device.
    pub fn copy_rows_now(&mut self, to: Buffer, from: Buffer, shape: Shape, claimed: Direction) -> Result<()> {
        if claimed == Direction::DeviceToDevice {
            let message = "kind is ACL_MEMCPY_DEVICE_TO_DEVICE; only aclrtMemcpy2dAsync copies rows that way";
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        let transfer = self.plan_copy(to, from, shape)?;
        if let actual @ (Direction::HostToHost | Direction::DeviceToDevice) = transfer.direction(claimed)? {
            let message = format!("dst and src say {actual:?}; one must be host memory and the other device memory");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        self.current_context()?;
        self.transfer_now(&transfer)
    }

    pub fn fill_now(&mut self, to: Buffer, byte: u8, count: usize) -> Result<()> {
        self.current_context()?;
        let transfer = self.plan_fill(to, byte, count)?;
        self.transfer_now(&transfer)
    }

    /// `between_hosts` is the status for two ends in host memory.
    pub fn copy_on_stream(
        &mut self,
        [to, from]: [Buffer; 2],
        shape: Shape,
        claimed: Direction,
        stream: Handle,
        between_hosts: Status,
    ) -> Result<()> {
        self.stream_id(stream)?;
        let transfer = self.plan_copy(to, from, shape)?;
        if transfer.direction(claimed)? == Direction::HostToHost {
            let message = "dst and src are both host memory; an asynchronous copy needs one of them on a device";
            return Err(Error::new(between_hosts, message));
        }
        if to.is_same_as(from) {
            return Ok(());
        }
        if claimed == Direction::StagedToDevice {
            return self.upload_through_buffer(to, from, shape, stream);
        }
        if transfer.is_pageable() {
            if claimed == Direction::DeviceToDevice {
                // The card takes the program's word, and lets the device loose on the host's address.
                let (site, name) = (self.site, if transfer.to.region.is_none() { to.name } else { from.name });
                let message = format!("{name} is pageable host memory, but kind is ACL_MEMCPY_DEVICE_TO_DEVICE");
                self.report(site, &Finding::new(Kind::HostMemoryAsDevice, message));
            }
            // The device cannot reach pageable memory, so the card too waits for the stream and copies at once.
            self.synchronize_stream(stream, Timeout::NONE)?;
            return self.transfer_now(&transfer);
        }
        let id = self.open_stream(stream)?;
        self.enqueue(id, transfer.accesses(), Action::Transfer(transfer));
        Ok(())
    }

    /// Takes a copy of the source now, into pinned memory that only the queued upload keeps alive.
    fn upload_through_buffer(&mut self, to: Buffer, from: Buffer, shape: Shape, stream: Handle) -> Result<()> {
        self.open_stream(stream)?;
        let buffer = Buffer { address: self.allocate_pinned(shape.width)?, ..from };
        let upload = self.copy_now(buffer, from, shape).and_then(|()| self.plan_copy(to, buffer, shape));
        self.release_block(buffer.address);
        // The lock was released during the copy, so the stream may be gone.
        let (upload, id) = (upload?, self.open_stream(stream)?);
        self.enqueue(id, upload.accesses(), Action::Transfer(upload));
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
