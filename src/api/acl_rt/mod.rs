//! `acl/acl_rt.h`: the runtime.

mod callback;
mod capability;
mod context;
mod copy;
mod device;
mod errors;
mod event;
mod graph;
mod graph_branches;
mod graph_building;
mod graph_details;
mod memory;
mod options;
mod pointer;
mod process;
mod stream;
mod stream_attributes;
mod versions;
mod virtual_memory;

pub use callback::*;
pub use capability::*;
pub use context::*;
pub use copy::*;
pub use device::*;
pub use errors::*;
pub use event::*;
pub use graph::*;
pub use graph_branches::*;
pub use graph_building::*;
pub use graph_details::*;
pub use memory::*;
pub use options::*;
pub use pointer::*;
pub use process::*;
pub use stream::*;
pub use stream_attributes::*;
pub use versions::*;
pub use virtual_memory::*;

use crate::base::status::ACL_ERROR_INVALID_PARAM;
use crate::base::{Error, Result};

/// For the arguments that the card reserves.
fn must_be_zero(name: &str, value: u64) -> Result<()> {
    match value {
        0 => Ok(()),
        _ => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("{name} is {value:#x}; it must be 0"))),
    }
}

/// For a pointer that is only looked up.
fn address(name: &str, pointer: *const std::ffi::c_void) -> Result<usize> {
    match pointer.addr() {
        0 => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("{name} is null; it must be an address"))),
        address => Ok(address),
    }
}
