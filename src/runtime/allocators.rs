//! The allocators that a program describes and registers for its streams. Only offline models would call them.

use std::collections::BTreeMap;

use super::handles::HandleKind;
use super::{Handle, State, Table};
use crate::base::status::*;
use crate::base::{Error, Result};

/// Addresses, of which 0 is one that has not been set.
#[derive(Clone, Copy, Default)]
pub struct Allocator {
    pub object: usize,
    pub allocate: usize,
    pub free: usize,
    pub allocate_near: usize,
    pub address_of: usize,
}

pub struct Allocators {
    pub descriptions: Table<Allocator>,
    /// By stream: the description, and what it held when it was registered.
    pub registered: BTreeMap<Handle, (Handle, Allocator)>,
}

impl Default for Allocators {
    fn default() -> Allocators {
        Allocators { descriptions: Table::new(HandleKind::AllocatorDesc), registered: BTreeMap::new() }
    }
}

impl State {
    pub fn register_allocator(&mut self, stream: Handle, description: Handle) -> Result<()> {
        self.stream_handles.get("stream", stream)?;
        let allocator = *self.allocators.descriptions.get("allocatorDesc", description)?;
        let needed = [
            ("aclrtAllocatorSetObjToDesc", allocator.object),
            ("aclrtAllocatorSetAllocFuncToDesc", allocator.allocate),
            ("aclrtAllocatorSetFreeFuncToDesc", allocator.free),
            ("aclrtAllocatorSetGetAddrFromBlockFuncToDesc", allocator.address_of),
        ];
        if let Some((setter, _)) = needed.iter().find(|&&(_, address)| address == 0) {
            return Err(Error::new(
                ACL_ERROR_INVALID_PARAM,
                format!("allocatorDesc is incomplete; call {setter} first"),
            ));
        }
        self.allocators.registered.insert(stream, (description, allocator));
        Ok(())
    }

    pub fn allocator_of(&self, stream: Handle) -> Result<(Handle, Allocator)> {
        self.allocators.registered.get(&stream).copied().ok_or_else(|| {
            let message = format!("stream ({stream:#x}) has no allocator; call aclrtAllocatorRegister first");
            Error::new(ACL_ERROR_INVALID_PARAM, message)
        })
    }
}
