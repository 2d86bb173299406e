//! The vendor's status codes, one file per header.

mod acl;
mod aclnn;
mod graph_engine;
mod hccl;
mod runtime;

pub use acl::*;
pub use aclnn::*;
pub use graph_engine::*;
pub use hccl::*;
pub use runtime::*;

/// `aclError` and `aclnnStatus`.
pub type Status = i32;
