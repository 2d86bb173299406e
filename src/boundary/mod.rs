//! Where C meets Rust: the guard around every export, C pointers, and the process's one simulator.

pub mod adapter;
mod arguments;
pub mod c_types;
mod call;
mod call_site;
mod controls;
mod crash;
mod cxx;
mod environment;
mod exit;
mod faults;
mod fork;
mod guard;
mod host_pages;
pub mod last_error;
mod layer;
mod machine;
mod operator;
mod pointers;
mod preload;
mod simulator;
mod startup;
mod symbols;

pub use arguments::Required;
pub use call::Call;
pub use cxx::ArrayAllocator;
pub use guard::runtime::{call, produce};
pub use layer::Layer;
pub use operator::{PlanReply, launch, plan};
pub use pointers::{In, Out, Text};
