//! `acl/acl_rt.h`: the runtime.

mod callback;
mod context;
mod copy;
mod device;
mod event;
mod memory;
mod process;
mod stream;
mod virtual_memory;

pub use callback::*;
pub use context::*;
pub use copy::*;
pub use device::*;
pub use event::*;
pub use memory::*;
pub use process::*;
pub use stream::*;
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
