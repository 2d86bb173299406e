//! The plain data that every layer shares.
#![forbid(unsafe_code)]

mod card;
mod clock;
mod element;
mod error;
mod footprint;
mod intervals;
mod launch;
mod layout;
mod lock;
pub mod parameter;
mod plan;
mod record;
mod restride;
mod site;
pub mod status;
mod view;

pub use card::{A2, Card, NEWER, P310B, P310P, P910, P950, Products};
pub use clock::{Clock, StreamId, Ticket};
pub use element::Element;
pub use error::{Error, Finding, Result};
pub use footprint::Footprint;
pub use intervals::IntervalMap;
pub use launch::{Bound, Done, InSlot, Kernel, Launch, OutSlot, Tuning};
pub use layout::{Descriptor, Dims, Layout, Storage, broadcast_dims, dense_strides};
pub use lock::{lock, try_lock_within};
pub use parameter::*;
pub use plan::{Operands, Plan, Reuse, Use, Work};
pub use record::{Access, Accesses, Listing, Observer, Part, Record, TaskId};
pub use restride::Restride;
pub use site::{ADAPTER_LIBRARY, BACKWARD, Role, Site, StackId};
pub use status::Status;
pub use view::{Bytes, View, ViewMut};

pub use aclsim_protocol::data_type::DataType;
pub use aclsim_protocol::format::Format;
pub use aclsim_protocol::generation::Generation;
pub use aclsim_protocol::kind::Kind;
pub use aclsim_protocol::product::{PRODUCTS, Soc};
pub use aclsim_protocol::settings::Isa;
