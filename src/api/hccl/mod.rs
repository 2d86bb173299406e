//! `hccl/`: collectives.

mod collectives;
mod communicators;
mod config;
mod creation;
mod messages;
mod rank_table;
mod root_info;
mod rules;
mod settings;
mod types;
mod variable;

pub use collectives::*;
pub use communicators::*;
pub use config::*;
pub use creation::*;
pub use messages::*;
pub use types::*;
pub use variable::*;

use crate::base::Result;
use crate::base::status::HCCL_E_RUNTIME;
use crate::boundary::c_types::HcclResult;
use crate::boundary::{Call, Layer};

/// The guard of an export. What the runtime underneath refuses comes out as one status, as on the card.
#[inline(always)]
fn call(function: &'static str, body: impl FnOnce(&mut Call) -> Result<()>) -> HcclResult {
    let result = HcclResult(Layer::Collectives.call(function, body));
    if result.known().is_some() { result } else { HcclResult(HCCL_E_RUNTIME) }
}
