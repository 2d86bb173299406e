//! What an `HcclRootInfo` holds.

use std::ffi::CStr;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::HCCL_ROOT_INFO_BYTES;
use crate::base::status::HCCL_E_PARA;
use crate::base::{Error, Result};
use aclsim_protocol::process::Process;

#[derive(Serialize, Deserialize)]
pub struct RootInfo {
    pub key: u64,
    /// The root's folder for temporary files, since the others may have another.
    pub base: PathBuf,
    process: String,
    namespace: Option<PathBuf>,
}

pub fn new_key() -> u64 {
    // A forked child has its parent's seed.
    RandomState::new().hash_one((std::process::id(), SystemTime::now()))
}

pub fn temporary_folder() -> PathBuf {
    let folder = std::path::absolute(std::env::temp_dir()).ok();
    let fits = |folder: &PathBuf| serde_json::to_vec(folder).is_ok_and(|text| text.len() < HCCL_ROOT_INFO_BYTES / 2);
    folder.filter(fits).unwrap_or_else(|| "/tmp".into())
}

/// That of process ids.
fn namespace() -> Option<PathBuf> {
    std::fs::read_link("/proc/self/ns/pid").ok()
}

impl RootInfo {
    pub fn fresh() -> [u8; HCCL_ROOT_INFO_BYTES] {
        let process = Process::current().to_string();
        let info = RootInfo { key: new_key(), base: temporary_folder(), process, namespace: namespace() };
        let mut bytes = [0; HCCL_ROOT_INFO_BYTES];
        serde_json::to_writer(&mut bytes[..], &info).expect("the folder fits");
        bytes
    }

    pub fn parse(bytes: &[u8]) -> Result<RootInfo> {
        let text = CStr::from_bytes_until_nul(bytes).unwrap_or_default();
        serde_json::from_slice(text.to_bytes()).map_err(|_| {
            Error::new(
                HCCL_E_PARA,
                "rootInfo is not from HcclGetRootInfo; it must be a copy of what that gave the root",
            )
        })
    }

    /// The process that made it, if that is another one that this one can see.
    pub fn root(&self) -> Option<Process> {
        let is_visible = self.namespace.is_some() && self.namespace == namespace();
        self.process.parse().ok().filter(|&root| is_visible && root != Process::current())
    }
}
