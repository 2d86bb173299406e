//! `acl/acl_rt.h`: the runtime.

mod access;
mod batch;
mod builtin;
mod callback;
mod capability;
mod context;
mod copy;
mod device;
mod device_id;
mod errors;
mod event;
mod graph;
mod graph_branches;
mod graph_building;
mod graph_details;
mod host_memory;
mod keys;
mod malloc_config;
mod memory;
mod notify;
mod options;
mod pointer;
mod process;
mod shareable;
mod shared_event;
mod shared_memory;
mod stream;
mod stream_attributes;
mod value;
mod versions;
mod virtual_memory;

pub use access::*;
pub use batch::*;
pub use builtin::*;
pub use callback::*;
pub use capability::*;
pub use context::*;
pub use copy::*;
pub use device::*;
pub use device_id::*;
pub use errors::*;
pub use event::*;
pub use graph::*;
pub use graph_branches::*;
pub use graph_building::*;
pub use graph_details::*;
pub use host_memory::*;
pub use malloc_config::*;
pub use memory::*;
pub use notify::*;
pub use options::*;
pub use pointer::*;
pub use process::*;
pub use shareable::*;
pub use shared_event::*;
pub use shared_memory::*;
pub use stream::*;
pub use stream_attributes::*;
pub use value::*;
pub use versions::*;
pub use virtual_memory::*;

use std::ffi::{c_char, c_void};

use crate::base::status::*;
use crate::base::{Error, Products, Result};
use crate::boundary::Call;

/// For what only some products can do.
fn only_on(call: &Call, products: Products) -> Result<()> {
    if !products.contains(call.soc().generation()) {
        let (product, allowed) = (call.soc().product.name, products.names().join(", "));
        let message = format!("the product is {product}; this needs one of {allowed}");
        return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
    }
    Ok(())
}

/// For an argument that is 0 or one flag. Says whether it is the flag.
fn has_flag(name: &str, value: u64, flag: u64) -> Result<bool> {
    if value != 0 && value != flag {
        return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, format!("{name} is {value:#x}; it must be 0 or {flag}")));
    }
    Ok(value == flag)
}

fn positive(name: &str, value: usize, status: Status) -> Result<usize> {
    match value {
        0 => Err(Error::new(status, format!("{name} is 0; it must be positive"))),
        _ => Ok(value),
    }
}

/// For the arguments that the card reserves.
fn must_be_zero(name: &str, value: u64) -> Result<()> {
    match value {
        0 => Ok(()),
        _ => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("{name} is {value:#x}; it must be 0"))),
    }
}

/// For a pointer that is only looked up.
fn address(name: &str, pointer: *const c_void) -> Result<usize> {
    match pointer.addr() {
        0 => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("{name} is null; it must be an address"))),
        address => Ok(address),
    }
}

/// For an argument that the vendor checks only below its first layer, where the status is another.
fn as_invalid_parameter(error: Error) -> Error {
    error.with_status(ACL_ERROR_RT_PARAM_INVALID)
}

fn padded<const N: usize>(text: &[u8]) -> [c_char; N] {
    std::array::from_fn(|at| text.get(at).map_or(0, |&byte| byte as c_char))
}
