//! The libraries and headers that are built into the command.

pub const LIBRARY_NAME: &str = "libaclsim.so";
pub const ADAPTER_NAME: &str = "libaclsim_adapter.so";

pub static LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libaclsim.so"));
pub static ADAPTER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libaclsim_adapter.so"));
pub static HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));
