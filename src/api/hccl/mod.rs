//! `hccl/hccl.h`: collectives.

mod config;

pub use config::*;
