//! Devices: their references, their memory capacity and peer access.

use std::collections::BTreeSet;

use super::contexts::{enter_default_context, leave_default_context};
use super::{Handle, Session, State};
use crate::base::status::*;
use crate::base::{Error, Finding, Generation, Kind, Result};

#[derive(Default)]
pub(super) struct Device {
    /// The context that `aclrtSetDevice` shares between threads, with the number of calls not yet reset.
    pub default_context: Option<(Handle, u64)>,
    pub used_bytes: u64,
    /// The devices whose memory this one may use.
    pub peers: BTreeSet<usize>,
    /// What its new streams do with a result that is not finite.
    pub saturates: bool,
}

impl State {
    pub fn device_count(&self) -> Result<usize> {
        self.config.devices.clone().map_err(|reason| Error::new(ACL_ERROR_RT_NO_DEVICE, reason))
    }

    pub fn device_id(&self, name: &str, id: i32) -> Result<usize> {
        let count = self.device_count()?;
        usize::try_from(id).ok().filter(|&id| id < count).ok_or_else(|| {
            Error::new(ACL_ERROR_RT_INVALID_DEVICEID, format!("{name} is {id}; it must be from 0 to {}", count - 1))
        })
    }

    /// What this process calls a card of the machine, if it sees it.
    pub fn device_of_card(&self, card: usize) -> Option<usize> {
        self.config.cards.iter().position(|&visible| visible == card)
    }

    pub(super) fn device(&mut self, id: usize) -> &mut Device {
        self.devices.entry(id).or_default()
    }

    pub fn set_device(&mut self, id: i32) -> Result<()> {
        let id = self.device_id("deviceId", id)?;
        let (context, references) = match self.device(id).default_context {
            Some(shared) => shared,
            None => (self.new_context(id)?, 0),
        };
        self.device(id).default_context = Some((context, references + 1));
        enter_default_context(context, id);
        Ok(())
    }

    pub fn is_device_set(&mut self, id: usize) -> bool {
        self.device(id).default_context.is_some()
    }

    /// Whether it has any context.
    pub(super) fn is_device_open(&self, id: usize) -> bool {
        self.contexts.iter().any(|(_, context, _)| context.device == id)
    }

    /// The free and the total bytes of the current device.
    pub fn memory_info(&mut self) -> Result<(u64, u64)> {
        let device = self.current_device()?;
        let total = self.capacity();
        Ok((total.saturating_sub(self.device(device).used_bytes), total))
    }

    pub fn capacity(&self) -> u64 {
        self.config.device_memory.unwrap_or(self.config.soc.memory_bytes)
    }

    pub(super) fn check_capacity(&mut self, device: usize, bytes: usize) -> Result<()> {
        let (total, used) = (self.capacity(), self.device(device).used_bytes);
        let free = total.saturating_sub(used);
        if bytes as u64 > free {
            let message = format!("size needs {bytes} bytes, but device {device} has {free} of its {total} bytes free");
            return Err(Error::new(ACL_ERROR_RT_MEMORY_ALLOCATION, message));
        }
        Ok(())
    }

    pub fn note_use_of_peers(&mut self) {
        if self.config.soc.generation() == Generation::Edge {
            let message = "the manual gives Ascend310B no peer access, though the vendor's runtime allows it";
            self.report(self.site, &Finding::new(Kind::Undocumented, message));
        }
    }

    pub fn set_peer_access(&mut self, peer: i32, enabled: bool) -> Result<()> {
        let device = self.current_device()?;
        let peer = self.device_id("peerDeviceId", peer)?;
        if peer == device {
            let message = format!("peerDeviceId is {peer}, the current device; it must be another one");
            return Err(Error::new(ACL_ERROR_INVALID_PARAM, message));
        }
        self.note_use_of_peers();
        let peers = &mut self.device(device).peers;
        let _changed = if enabled { peers.insert(peer) } else { peers.remove(&peer) };
        Ok(())
    }

    /// Whether `user` may touch the memory of `owner`.
    pub fn has_access(&self, user: usize, owner: usize) -> bool {
        user == owner || self.devices.get(&user).is_some_and(|device| device.peers.contains(&owner))
    }

    pub(super) fn check_access(&self, name: &str, user: usize, owner: usize) -> Result<(), Finding> {
        if self.has_access(user, owner) {
            return Ok(());
        }
        let message = format!(
            "{name} is memory of device {owner}, used from device {user}; that needs aclrtDeviceEnablePeerAccess"
        );
        Err(Finding::new(Kind::WrongContext, message))
    }
}

impl Session {
    /// Drops one reference to the device's default context, or all of them; the last one destroys it.
    pub fn reset_device(&mut self, id: i32, force: bool) -> Result<()> {
        let id = self.device_id("deviceId", id)?;
        let mut has_waited = false;
        loop {
            match &mut self.device(id).default_context {
                None => {
                    let message = format!("device {id} is not set; each reset needs an earlier aclrtSetDevice");
                    return Err(Error::new(ACL_ERROR_RT_CONTEXT_RELEASE_ERROR, message));
                }
                Some((_, references)) if *references > 1 && !force => {
                    *references -= 1;
                    return Ok(());
                }
                &mut Some((context, _)) if has_waited => {
                    self.device(id).default_context = None;
                    leave_default_context(context);
                    return self.remove_context(context);
                }
                // Another thread may set or reset the device during the wait, so look again after it.
                &mut Some((context, _)) => {
                    self.finish_streams(|stream| stream.context == context, force)?;
                    has_waited = true;
                }
            }
        }
    }
}
