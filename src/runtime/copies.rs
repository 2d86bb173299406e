//! Copies and fills as the program asks for them, at once or on a stream.

use super::memory::{Buffer, Direction, Shape, Transfer, Transfers};
use super::queue::Action;
use super::{Handle, Session, Timeout};
use crate::base::status::*;
use crate::base::{Accesses, Error, Finding, Kind, Result};

impl Session {
    /// Copies at once and waits for no stream, not even the default one.
    pub fn copy_now(&mut self, to: Buffer, from: Buffer, shape: Shape) -> Result<()> {
        self.check_capture_modes()?;
        let transfers = self.plan_copy(to, from, shape)?;
        self.transfer_now(transfers)
    }

    /// The same for rows, which the card copies at once only between the host and a device.
    pub fn copy_rows_now(&mut self, to: Buffer, from: Buffer, shape: Shape, claimed: Direction) -> Result<()> {
        if claimed == Direction::DeviceToDevice {
            let message = "kind is ACL_MEMCPY_DEVICE_TO_DEVICE; only aclrtMemcpy2dAsync copies rows that way";
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        let transfers = self.plan_copy(to, from, shape)?;
        if let Some(actual @ (Direction::HostToHost | Direction::DeviceToDevice)) = direction(&transfers, claimed)? {
            let message = format!("dst and src say {actual:?}; one must be host memory and the other device memory");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        self.check_capture_modes()?;
        self.transfer_now(transfers)
    }

    pub fn fill_now(&mut self, to: Buffer, byte: u8, count: usize) -> Result<()> {
        self.check_capture_modes()?;
        let transfers = self.plan_fill(to, byte, count)?;
        self.transfer_now(transfers)
    }

    /// `check` may refuse the direction that the addresses have.
    pub fn copy_on_stream(
        &mut self,
        [to, from]: [Buffer; 2],
        shape: Shape,
        claimed: Direction,
        stream: Handle,
        check: impl FnOnce(Direction) -> Result<()>,
    ) -> Result<()> {
        let id = self.stream_id(stream)?;
        let mut transfers = self.plan_copy(to, from, shape)?;
        direction(&transfers, claimed)?.map(check).transpose()?;
        if to.is_same_as(from) {
            return Ok(());
        }
        if claimed == Direction::StagedToDevice {
            self.open_stream(stream)?;
            transfers.iter_mut().try_for_each(|transfer| self.keep_source(transfer))?;
        } else if let Some(name) = transfers.first().and_then(Transfer::pageable_end) {
            self.check_pageable_copy(id, name)?;
            if claimed == Direction::DeviceToDevice {
                // The card takes the program's word, and lets the device loose on the host's address.
                let message = format!("{name} is pageable host memory, but kind is ACL_MEMCPY_DEVICE_TO_DEVICE");
                let site = self.site;
                self.report(site, &Finding::new(Kind::HostMemoryAsDevice, message));
            }
            // The device cannot reach pageable memory, so the card too waits for the stream and copies at once.
            self.synchronize_stream(stream, Timeout::NONE)?;
            return self.transfer_now(transfers);
        }
        self.transfer_on_stream(transfers, stream)
    }

    pub fn fill_on_stream(&mut self, to: Buffer, byte: u8, count: usize, stream: Handle) -> Result<()> {
        self.open_stream(stream)?;
        let transfers = self.plan_fill(to, byte, count)?;
        self.transfer_on_stream(transfers, stream)
    }

    fn transfer_on_stream(&mut self, transfers: Transfers, stream: Handle) -> Result<()> {
        transfers.into_iter().try_for_each(|transfer| {
            // Queueing may release the lock, and the stream may be gone after that.
            let (id, accesses) = (self.open_stream(stream)?, self.accesses_of(&transfer)?);
            self.enqueue(id, accesses, Action::Transfer(transfer))
        })
    }

    fn transfer_now(&mut self, transfers: Transfers) -> Result<()> {
        transfers.iter().try_for_each(|transfer| {
            let accesses = self.accesses_of(transfer)?;
            transfer.announce_host_bytes();
            if self.config.checks {
                transfer.track_writes();
            }
            self.access_now(&accesses, || {
                transfer.run_now();
                Ok(())
            })
        })
    }

    fn keep_source(&mut self, transfer: &mut Transfer) -> Result<()> {
        transfer.announce_host_bytes();
        let mut reads = transfer.accesses();
        reads.retain(|access| !access.writes);
        self.access_now(&reads, || transfer.keep_source())
    }

    fn access_now(&mut self, accesses: &Accesses, work: impl FnOnce() -> Result<()>) -> Result<()> {
        self.announce_access(accesses);
        self.run_wanted_tasks();
        let result = self.run_claimed(accesses, work);
        self.announce_progress();
        self.ensure_worker();
        self.note_host_access(accesses);
        result
    }
}

/// `None` if nothing of the copy lies inside its allocations.
fn direction(transfers: &Transfers, claimed: Direction) -> Result<Option<Direction>> {
    transfers.first().map(|transfer| transfer.direction(claimed)).transpose()
}
