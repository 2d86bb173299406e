//! Copies and fills as the program asks for them, at once or on a stream.

use super::memory::{Buffer, Direction, Pool, Shape, Transfer};
use super::queue::Action;
use super::{Handle, Session, Timeout};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Record, Result};
use crate::os::tsan;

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
        let (accesses, after, state) = (transfer.accesses(), self.caller_order(), &mut **self);
        state.observer.observe(&Record::HostAccess { site: state.site, accesses: &accesses, after: &after });
        if state.config.checks {
            transfer.track_writes();
            state.memory.pinned.stop_watching(&transfer.to.footprint());
        }
        for (rows, writes) in transfer.source().map(|rows| (rows, false)).into_iter().chain([(&transfer.to, true)]) {
            if !matches!(rows.pool(), Some(Pool::Device(_))) {
                tsan::touch(rows.footprint().runs(), writes);
            }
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
