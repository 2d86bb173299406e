//! Who besides its own device may use a mapping of physical memory.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::blocks::{BlockState, Memory, out_of_host_memory};
use super::physical::Placement;
use super::region::Region;
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result};
use crate::runtime::State;

#[derive(Clone, Copy)]
pub enum Grantee {
    Host,
    /// By its number in the machine, which the runtime hands to the driver as it is.
    Card(usize),
}

impl Placement {
    fn is_granted_to(&self, device: usize) -> bool {
        self.pages.device == device || self.granted.load(Relaxed) >> device & 1 == 1
    }
}

impl Region {
    /// Whether it is mapped memory that the device has been given access to.
    pub fn is_granted_to(&self, device: usize) -> bool {
        !self.placements.is_empty() && self.placements.iter().all(|placement| placement.is_granted_to(device))
    }

    /// Whether it is device memory that the host can load and store too.
    pub fn is_open_to_host(&self) -> bool {
        self.storage.is_window() || self.placements.iter().any(|placement| placement.is_open_to_host.load(Relaxed))
    }
}

impl Memory {
    /// The mappings that the addresses touch, all of which must be mapped.
    fn mappings(&self, address: usize, size: usize) -> Result<Box<[Arc<Placement>]>> {
        let found = match self.block_at(address).map(|(_, block)| &block.state) {
            Some(BlockState::Reserved(_, placements)) => {
                placements.covering("virPtr", address..address.saturating_add(size)).map_err(|it| it.message)
            }
            _ => Err(format!("virPtr is {address:#x}; it must be an address that aclrtMapMem has mapped")),
        };
        found.map_err(|message| Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message))
    }

    fn open_to_host(&self, placement: &Placement) -> Result<()> {
        let (addresses, (file, offsets)) = (placement.addresses.clone(), placement.pages.bytes());
        let chunk = self.chunk_at(addresses.start).expect("a reservation is in a chunk");
        chunk.mapping.show(addresses, &file, offsets.start).map_err(|it| out_of_host_memory(offsets.len(), &it))?;
        placement.is_open_to_host.store(true, Relaxed);
        placement.pages.count_as_written();
        Ok(())
    }

    /// For a mapping that is being removed.
    pub(super) fn close_to_host(&self, placement: &Placement) {
        if let Some(chunk) =
            self.chunk_at(placement.addresses.start).filter(|_| placement.is_open_to_host.load(Relaxed))
        {
            // SAFETY: the library reaches device memory at other addresses.
            unsafe { chunk.mapping.close(placement.addresses.clone()) };
        }
    }
}

impl State {
    fn open_device_of(&self, card: usize) -> Result<usize> {
        self.device_of_card(card).filter(|&device| self.is_device_open(device)).ok_or_else(|| {
            let cards = self.config.cards.iter().enumerate().filter(|&(device, _)| self.is_device_open(device));
            let cards: Vec<_> = cards.map(|(_, card)| card).collect();
            let message = format!(
                "location.id is {card}; it must be a card that this process has opened, one of {cards:?}, whatever \
                 ASCEND_RT_VISIBLE_DEVICES calls it (see aclrtGetLogicDevIdByUserDevId)"
            );
            Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message)
        })
    }

    /// Lets each of them read and write.
    pub fn grant_access(&mut self, address: usize, size: usize, grantees: &[Grantee]) -> Result<()> {
        let mappings = self.memory.mappings(address, size)?;
        let whole = mappings[0].addresses.start..mappings[mappings.len() - 1].addresses.end;
        if (address, size) != (whole.start, whole.len()) {
            let message = format!("virPtr is {address:#x} and size {size}; they must be a whole mapping, {whole:#x?}");
            return Err(Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message));
        }
        let (mut devices, mut has_host) = (0u64, false);
        for grantee in grantees {
            match *grantee {
                Grantee::Host => has_host = true,
                Grantee::Card(card) => devices |= 1 << self.open_device_of(card)?,
            }
        }
        if mappings.len() > 1 {
            let message = format!("size spans {} mappings, and the manual asks for a call for each", mappings.len());
            self.report(self.site, &Finding::new(Kind::Undocumented, message));
        }
        mappings.iter().try_for_each(|placement| {
            placement.granted.fetch_or(devices, Relaxed);
            if has_host { self.memory.open_to_host(placement) } else { Ok(()) }
        })
    }

    pub fn has_been_granted(&self, address: usize, grantee: Grantee) -> Result<bool> {
        let placement = &self.memory.mappings(address, 1)?[0];
        Ok(match grantee {
            Grantee::Host => placement.is_open_to_host.load(Relaxed),
            Grantee::Card(card) => self.device_of_card(card).is_some_and(|device| placement.is_granted_to(device)),
        })
    }
}
