//! The plain data that every layer shares.
#![forbid(unsafe_code)]

mod clock;
mod error;
mod footprint;
mod intervals;
mod layout;
mod lock;
mod plan;
mod record;
mod scalar;
mod site;
pub mod status;
mod view;

pub use clock::{Clock, StreamId, Ticket};
pub use error::{Error, Finding, Result};
pub use footprint::Footprint;
pub use intervals::{IntervalKey, IntervalMap};
pub use layout::{Descriptor, Dims, Layout, Operand, dense_strides};
pub use lock::{lock, try_lock_within};
pub use plan::{Kernel, Launch, Outcome, Plan, Tuning, Work};
pub use record::{Access, Accesses, Observer, Record, TaskId};
pub use scalar::Scalar;
pub use site::{Role, Site};
pub use status::Status;
pub use view::{Bytes, View};

pub use aclsim_protocol::data_type::DataType;
pub use aclsim_protocol::format::Format;
pub use aclsim_protocol::generation::Generation;
pub use aclsim_protocol::kind::Kind;
pub use aclsim_protocol::product::{PRODUCTS, Soc};
pub use aclsim_protocol::settings::Isa;
