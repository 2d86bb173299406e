//! The exports: one file or folder per header.
//!
//! Their safety contract is that of C: each pointer argument is null or points to what the prototype says.
#![allow(non_snake_case, non_camel_case_types, clippy::missing_safety_doc, clippy::too_many_arguments)]

mod acl_base_rt;
mod acl_meta;
mod acl_op_compiler;
mod acl_rt;
mod acl_rt_allocator;
mod aclnn_base;
// No unit test calls an operator, and without their exports no code is generated for them.
#[cfg(not(test))]
mod aclnnop;
mod aclsim;
mod hccl;
mod queries;

pub use acl_base_rt::*;
pub use acl_meta::*;
pub use acl_op_compiler::*;
pub use acl_rt::*;
pub use acl_rt_allocator::*;
pub use aclnn_base::*;
#[cfg(not(test))]
pub use aclnnop::*;
pub use aclsim::*;
pub use hccl::*;
pub use queries::*;
