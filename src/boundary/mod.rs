//! Where C meets Rust: the guard around every export, C pointers, and the process's one simulator.

mod arguments;
pub mod c_types;
mod call_site;
mod controls;
mod crash;
mod cxx;
mod exit;
mod faults;
mod guard;
pub mod last_error;
mod machine;
mod operator;
mod pointers;
mod simulator;
mod symbols;

pub use cxx::ArrayAllocator;
pub use guard::{Call, call, create, produce};
pub use operator::{PlanReply, launch, plan};
pub use pointers::{In, Out, Text};
